package org.stoneley.waves.internal.fd;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import java.util.Arrays;
import java.util.List;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.stoneley.base.Plane;
import org.stoneley.base.Vec3;
import org.stoneley.compute.internal.Backend;
import org.stoneley.compute.internal.backends.Backends;
import org.stoneley.earth.internal.LayeredModel;
import org.stoneley.earth.internal.Material;
import org.stoneley.propagation.Domain;
import org.stoneley.propagation.Receiver;
import org.stoneley.propagation.Receiver.Recording;
import org.stoneley.propagation.Source;
import org.stoneley.propagation.TimeAxis;
import org.stoneley.propagation.Wavelet;
import org.stoneley.propagation.internal.fd.FiniteDifferences;
import org.stoneley.propagation.internal.fd.Scene;
import org.stoneley.propagation.internal.method.Accuracy;
import org.stoneley.propagation.internal.problem.Problem;
import org.stoneley.propagation.internal.verify.ExactCase;
import org.stoneley.propagation.internal.verify.SchemeTrial;

/** Nothing is scaled or shifted, so each misfit holds amplitude, sign and time. */
class ClosedFormTest {
  static List<ExactCase> cases() {
    return ExactCase.all();
  }

  @ParameterizedTest(name = "{index}")
  @MethodSource("cases")
  void aPlannedRunMeetsItsTolerance(ExactCase exact) {
    assertThat(misfit(exact, Accuracy.of(0.01))).as(exact.name()).isLessThan(0.01);
  }

  @Test
  void aDippingInterfaceReflectsFromWhereItLies() {
    var plane = new Plane(new Vec3(250, 150, 283.7), new Vec3(0.36, -0.48, 0.8));
    assertThat(misfit(ExactCase.densityJump("dipping", plane), Accuracy.of(0.03))).isLessThan(0.03);
  }

  @Test
  void pressureIsTheDelayedWaveletOverDistance() {
    var water = new LayeredModel(List.of(Scene.Rocks.WATER), List.of());
    Problem problem =
        Scene.problem(water, 0.7, new Source.Pressure(Scene.SHALLOW, Scene.WAVELET, 7), Scene.DEEP);
    double r = Scene.DEEP.minus(Scene.SHALLOW).length();
    double ghost =
        Scene.DEEP.minus(Scene.SHALLOW).plus(new Vec3(0, 0, 2 * Scene.SHALLOW.z())).length();
    double[] exact = new double[problem.sampling().count()];
    Arrays.setAll(
        exact,
        n ->
            7 * Scene.WAVELET.at(0.01 * n - r / 1500) / r
                - 7 * Scene.WAVELET.at(0.01 * n - ghost / 1500) / ghost);
    assertThat(Scene.misfit(Scene.run(problem, Accuracy.of(0.002))[0], exact)).isLessThan(0.002);
  }

  @ParameterizedTest
  @CsvSource({"4, 24, 12", "6, 24, 12"})
  void theErrorFallsAsTheOrderPromises(int order, double coarse, double fine) {
    ExactCase exact = ExactCase.underSurface("water", Scene.Rocks.WATER);
    double ratio =
        misfit(exact, Scene.fixed(1e-4, coarse, order))
            / misfit(exact, Scene.fixed(1e-4, fine, order));
    assertThat(Math.log(ratio) / Math.log(coarse / fine)).isBetween(order - 0.4, order + 1.5);
  }

  @Test
  void aRayleighWaveMatchesLambsProblem() {
    double vs = 1000;
    double r = 900;
    Problem problem =
        halfSpace(
            Material.lossless(Math.sqrt(3) * vs, vs, 2000),
            Scene.WAVELET,
            r,
            new TimeAxis(0.01, 151));
    double[] exact = new double[problem.sampling().count()];
    // Pekeris's step response, integrated by parts and in s = √(γ - τ), which is not singular.
    double gamma = Math.sqrt(3 + Math.sqrt(3)) / 2;
    double ds = Math.sqrt(gamma - 1 / Math.sqrt(3)) / 2000;
    for (int n = 0; n < exact.length; n++) {
      exact[n] = 12 * Scene.WAVELET.at(0.01 * n - gamma * r / vs);
      for (int i = 0; i < 2000; i++) {
        double s = (i + 0.5) * ds;
        double t = 0.01 * n - (gamma - s * s) * r / vs;
        double rate = (Scene.WAVELET.at(t + 1e-5) - Scene.WAVELET.at(t - 1e-5)) / 2e-5;
        exact[n] += pekeris(gamma - s * s, gamma) * rate * 2 * s * ds * r / vs;
      }
      exact[n] *= 1e9 / (32 * Math.PI * 2000 * vs * vs * r);
    }
    assertThat(Scene.misfit(CheckedRun.traces(problem, 0.02)[2], exact)).isLessThan(0.02);
  }

  /** The surface's sag before the Rayleigh wave, at τ = vs t / r, for Poisson's ratio 1/4. */
  private static double pekeris(double tau, double gamma) {
    double root = Math.sqrt(3);
    double rayleigh = Math.sqrt((3 * root + 5) / (gamma * gamma - tau * tau));
    return tau > 1
        ? 12 - 2 * rayleigh
        : 6
            - Math.sqrt(3 / (tau * tau - 0.25))
            - rayleigh
            + Math.sqrt((3 * root - 5) / (tau * tau - (3 - root) / 4));
  }

  @Test
  void aSteadyLoadLeavesBoussinesqsDent() {
    Material rock = Material.lossless(2000, 1000, 2000);
    Problem problem = halfSpace(rock, new Wavelet.Step(0.04, 0.25), 300, new TimeAxis(0.01, 101));
    double poisson = 1.0 / 3;
    double exact = 1e9 * (1 - poisson) / (2 * Math.PI * 2e9 * 300);
    assertThat((double) Scene.run(problem, Accuracy.of(0.03))[2][100])
        .isCloseTo(exact, withinPercentage(1));
  }

  @Test
  void aDentIsBoussinesqsAFractionOfAWavelengthFromTheLoadToo() {
    Material rock = Material.lossless(2000, 1000, 2000);
    Problem problem = halfSpace(rock, new Wavelet.Step(0.04, 0.25), 40, new TimeAxis(0.01, 81));
    float[][] traces = Scene.run(problem, Accuracy.of(0.03));
    assertThat((double) traces[2][80])
        .isCloseTo(1e9 * 2 / 3 / (2 * Math.PI * 2e9 * 40), withinPercentage(1));
    assertThat((double) traces[0][80])
        .isCloseTo(-1e9 / 3 / (4 * Math.PI * 2e9 * 40), withinPercentage(3));
  }

  @Test
  void anExplosionsLastingBulgeIsMogisAndStays() {
    Material rock = Material.lossless(Math.sqrt(3) * 2000, 2000, 2500);
    var problem =
        new Problem(
            new Domain(new Vec3(0, -500, 0), new Vec3(2000, 500, 1200), true),
            new TimeAxis(0.1, 401),
            new LayeredModel(List.of(rock), List.of()),
            1,
            List.of(
                new Source.Moment(
                    new Vec3(500, 0, 800), new Wavelet.Step(0.25, 1.5), 1e15, 1e15, 1e15, 0, 0, 0)),
            List.of(new Receiver("GNSS", new Vec3(1500, 0, 0), Recording.DISPLACEMENT)));
    float[][] traces = Scene.run(problem, Accuracy.of(0.03));
    double perMetre = 0.75 * 1e15 / (Math.PI * 3e10 * Math.pow(Math.hypot(1000, 800), 3));
    for (int sample : new int[] {100, 200, 400}) {
      assertThat((double) traces[0][sample]).isCloseTo(1000 * perMetre, withinPercentage(1));
      assertThat((double) traces[2][sample]).isCloseTo(-800 * perMetre, withinPercentage(1));
    }
  }

  @Test
  void aReceiverAFractionOfACellFromItsSourceMeetsTheTolerance() {
    var source = new Vec3(50, 60, 70);
    var problem =
        new Problem(
            new Domain(new Vec3(0, 0, 0), new Vec3(240, 120, 120), false),
            new TimeAxis(0.01, 56),
            new LayeredModel(List.of(Scene.Rocks.WATER), List.of()),
            1,
            List.of(new Source.Pressure(source, Scene.WAVELET, 1)),
            List.of(
                new Receiver("NEAR", source.plus(new Vec3(6, 0, 8)), Recording.PRESSURE),
                new Receiver("FAR", source.plus(new Vec3(180, 0, 0)), Recording.PRESSURE)));
    double[][] exact =
        DoubleStream.of(10, 180)
            .mapToObj(r ->
                IntStream.range(0, 56)
                    .mapToDouble(n -> Scene.WAVELET.at(0.01 * n - r / 1500) / r)
                    .toArray())
            .toArray(double[][]::new);
    assertThat(SchemeTrial.misfit(problem, Scene.run(problem, Accuracy.of(0.03)), exact))
        .isLessThan(0.03);
  }

  /** A vertical force on the surface, and the displacement there at a distance. */
  private static Problem halfSpace(Material rock, Wavelet wavelet, double r, TimeAxis sampling) {
    return new Problem(
        new Domain(new Vec3(-50, -50, 0), new Vec3(r + 50, 50, 200), true),
        sampling,
        new LayeredModel(List.of(rock), List.of()),
        1,
        List.of(new Source.Force(new Vec3(0, 0, 0), wavelet, new Vec3(0, 0, 1e9))),
        List.of(new Receiver("R", new Vec3(r, 0, 0), Recording.DISPLACEMENT)));
  }

  private static double misfit(ExactCase exact, Accuracy accuracy) {
    try (Backend backend = Backends.open("cpu", 0)) {
      float[][] traces =
          SchemeTrial.run(FiniteDifferences.plan(exact.problem(), accuracy), backend);
      return SchemeTrial.misfit(exact.problem(), traces, exact.reference());
    }
  }
}
