package org.stoneley.propagation.internal.sem;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.stoneley.base.Plane;
import org.stoneley.base.SplineSurface;
import org.stoneley.base.Vec3;
import org.stoneley.compute.internal.Backend;
import org.stoneley.compute.internal.backends.Backends;
import org.stoneley.earth.internal.EarthModel;
import org.stoneley.earth.internal.LayeredModel;
import org.stoneley.earth.internal.Material;
import org.stoneley.propagation.Domain;
import org.stoneley.propagation.Receiver;
import org.stoneley.propagation.Source;
import org.stoneley.propagation.TimeAxis;
import org.stoneley.propagation.Wavelet;
import org.stoneley.propagation.internal.method.Accuracy;
import org.stoneley.propagation.internal.method.Refinement;
import org.stoneley.propagation.internal.method.Scheme;
import org.stoneley.propagation.internal.method.Solver;
import org.stoneley.propagation.internal.problem.Problem;
import org.stoneley.propagation.internal.verify.SchemeTrial;

/** Ground on which a PML, a sampled CFL limit or an even mesh goes wrong. */
class HardGroundTest {
  private static final Vec3 FORCE = new Vec3(1, 0, 1);

  @Test
  @Tag("long")
  void soilOnRockInAThinBoxLosesItsEnergy() {
    EarthModel model =
        new LayeredModel(
            List.of(Material.lossless(700, 300, 1800), Material.lossless(2500, 1400, 2400)),
            List.of(Plane.atDepth(60)));
    Source source = new Source.Force(new Vec3(50, 10, 10), new Wavelet.Ricker(1.5, 1), FORCE);
    double[] energies =
        energies(
            Rig.problem(Rig.box(600, 20, 150, true), model, 40, source, new Vec3(550, 10, 0)),
            Rig.fixed(100, 4, 8));
    double late = most(energies, 0.75, 1);
    assertThat(late)
        .isLessThan(most(energies, 0.25, 0.5))
        .isLessThan(1e-4 * most(energies, 0, 0.25));
  }

  /** Mogi (1958): the surface over an explosion moves by {@code (1 - ν) M r / (π (λ + 2μ) R³)}. */
  @Test
  void anExplosionLeavesMogisOffset() {
    Material rock = Material.lossless(2000 * Math.sqrt(3), 2000, 2500);
    Vec3 from = new Vec3(100, 100, 800);
    Vec3 at = new Vec3(1100, 100, 0);
    Problem problem =
        new Problem(
            Rig.box(1200, 200, 900, true),
            new TimeAxis(0.5, 61),
            Rig.uniform(rock),
            1,
            List.of(
                new Source.Moment(from, new Wavelet.Step(0.25, 1.5), 1e15, 1e15, 1e15, 0, 0, 0)),
            List.of(new Receiver("GNSS", at, Receiver.Recording.DISPLACEMENT)));
    Vec3 way = at.minus(from);
    Vec3 mogi = way.times(0.75e15 / (Math.PI * 3e10 * Math.pow(way.length(), 3)));
    float[][] traces = Rig.run(problem, Accuracy.of(0.03));
    for (int n = 20; n <= 60; n++) {
      Vec3 offset = new Vec3(traces[0][n], traces[1][n], traces[2][n]);
      assertThat(offset.minus(mogi).length()).isLessThan(0.03 * mogi.length());
    }
  }

  /** The peak lies inside an element, so the corners say nothing of it. */
  @Test
  void theStepIsStableUnderASteepPeak() {
    SplineSurface peak =
        SplineSurface.of(
            -200,
            -200,
            20,
            20,
            61,
            61,
            (x, y) -> -300 * Math.exp(-(Math.pow(x - 400, 2) + Math.pow(y - 400, 2)) / 12_000));
    Domain domain = new Domain(new Vec3(0, 0, -300), new Vec3(800, 800, 400), true, peak);
    Source source = new Source.Force(new Vec3(100, 400, 300), new Wavelet.Ricker(1.5, 1), FORCE);
    double[] energies =
        energies(
            Rig.problem(domain, Rig.uniform(Rig.ROCK), 6, source, new Vec3(400, 400, -290)),
            Rig.fixed(270, 4, 8));
    assertThat(most(energies, 0.8, 1)).isLessThan(1e-2 * most(energies, 0, 0.5));
  }

  @Test
  void aGriddedSeabedIsTheLayersHalfwayBetweenItsSamples() {
    EarthModel layers = new LayeredModel(List.of(Rig.WATER, Rig.ROCK), List.of(Plane.atDepth(110)));
    // The deepest sample differs by a little, so the grid is meshed as a grid.
    EarthModel graded =
        new LayeredModel(
            List.of(Rig.WATER, Rig.ROCK, Material.lossless(3001, 1700, 2300)),
            List.of(Plane.atDepth(110), Plane.atDepth(190)));
    Problem exact = sea(layers, true);
    float[][] gridded =
        Rig.run(sea(Rig.sampled(graded, new Vec3(20, 20, 20), 1, 11), true), Rig.fixed(100, 4, 12));
    assertThat(Rig.misfit(exact, gridded, Rig.run(exact, Rig.fixed(100, 4, 12)))).isLessThan(0.01);
  }

  /** A seabed that dips by 70 degrees, as a grid, against the same one laid level. */
  @Test
  void aSteepSeabedGivesTheLevelWavesTurned() {
    double dip = Math.toRadians(70);
    Vec3 down = new Vec3(-Math.sin(dip), 0, Math.cos(dip));
    Vec3 along = new Vec3(Math.cos(dip), 0, Math.sin(dip));
    Vec3 centre = new Vec3(150, 0, 110);
    Problem level =
        sea(new LayeredModel(List.of(Rig.WATER, Rig.ROCK), List.of(Plane.atDepth(110))), false);
    Vec3[] places =
        List.of(level.start(), level.receivers().getFirst().position()).stream()
            .map(at ->
                centre
                    .plus(along.times(at.x() - 150))
                    .plus(down.times(at.z() - 110))
                    .plus(new Vec3(0, at.y(), 0)))
            .toArray(Vec3[]::new);
    EarthModel steep =
        new LayeredModel(List.of(Rig.WATER, Rig.ROCK), List.of(new Plane(centre, down)));
    Problem turned =
        Rig.problem(
            new Domain(new Vec3(0, 0, -50), new Vec3(300, 100, 260), false),
            Rig.sampled(steep, new Vec3(1, 1, 1), 301, 221),
            0.7,
            new Source.Pressure(places[0], Rig.WAVELET, 1),
            places[1]);
    float[][] pressure = {Rig.run(level, Rig.fixed(70, 4, 12))[0]};
    assertThat(Rig.misfit(turned, Rig.run(turned, Accuracy.of(0.03)), pressure)).isLessThan(0.03);
  }

  @Test
  void aReceiverBesideItsSourceHasTheClosedForm() {
    Problem problem = beside();
    assertThat(SchemeTrial.misfit(problem, Rig.run(problem, Accuracy.of(0.03)), Rig.exact(problem)))
        .isLessThan(0.03);
  }

  @Test
  void eachStepOfRefinementChangesTheDegreeAndTheError() {
    Problem problem = sea(Rig.uniform(Rig.WATER), true);
    List<Scheme> plans =
        IntStream.rangeClosed(-1, 1)
            .mapToObj(n ->
                SpectralElements.plan(
                    problem, Accuracy.of(0.03).with(new Refinement(Math.pow(Refinement.STEP, n)))))
            .toList();
    for (int n = 1; n < plans.size(); n++) {
      assertThat(plans.get(n).order()).isEqualTo(plans.get(n - 1).order() + 1);
      assertThat(plans.get(n).errors().total()).isLessThan(plans.get(n - 1).errors().total() / 2);
    }
  }

  /** The energy of compression in a shell of sound stays the same until it reaches a side. */
  @Test
  void theEnergyIsSteadyWhileWavesTravel() {
    Source source = new Source.Pressure(new Vec3(900, 900, 900), Rig.WAVELET, 1);
    Problem problem =
        Rig.problem(
            Rig.box(1800, 1800, 1800, false),
            Rig.uniform(Rig.WATER),
            0.55,
            source,
            new Vec3(1, 1, 1));
    double[] energies = energies(problem, Rig.fixed(120, 4, 4));
    assertThat(most(energies, 0.9, 1)).isCloseTo(most(energies, 0.75, 0.85), withinPercentage(2));
  }

  private static Problem beside() {
    return Rig.problem(
        Rig.box(200, 100, 100, false),
        Rig.uniform(Rig.WATER),
        0.6,
        new Source.Pressure(new Vec3(50, 50, 50), Rig.WAVELET, 1),
        new Vec3(62, 50, 50),
        new Vec3(190, 50, 50));
  }

  private static Problem sea(EarthModel model, boolean freeTop) {
    return Rig.problem(
        Rig.box(300, 100, 200, freeTop),
        model,
        0.7,
        new Source.Pressure(new Vec3(30, 50, 40), Rig.WAVELET, 1),
        new Vec3(270, 60, 105),
        new Vec3(270, 60, 111));
  }

  /** The energy after every few steps. */
  private static double[] energies(Problem problem, Accuracy accuracy) {
    Scheme scheme = SpectralElements.plan(problem, accuracy);
    int batch = Math.clamp(scheme.steps() / 40, 1, Solver.MAX_BATCH);
    double[] energies = new double[scheme.steps() / batch];
    float[][] raw = new float[scheme.channels()][scheme.steps()];
    try (Backend cpu = Backends.open("cpu", 1);
        Solver solver = scheme.start(cpu)) {
      for (int n = 0; n < energies.length; n++) {
        solver.advance(n * batch, batch, raw);
        energies[n] = solver.energy();
      }
    }
    return energies;
  }

  /** The largest value between two fractions of a series. */
  private static double most(double[] values, double from, double to) {
    return Arrays.stream(values, (int) (from * values.length), (int) (to * values.length))
        .max()
        .orElseThrow();
  }
}
