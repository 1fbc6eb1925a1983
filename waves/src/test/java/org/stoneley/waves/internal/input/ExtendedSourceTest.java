package org.stoneley.waves.internal.input;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.stoneley.base.Vec3;
import org.stoneley.formats.internal.io.RawFloats;
import org.stoneley.propagation.Source;
import org.stoneley.propagation.Wavelet;
import org.stoneley.propagation.internal.problem.InitialPressure;
import org.stoneley.waves.Case;
import org.stoneley.waves.Method;
import org.stoneley.waves.Misfit;
import org.stoneley.waves.Seismograms;
import org.stoneley.waves.Simulation;

/** Faults, transducers and initial pressure. */
class ExtendedSourceTest {
  private static final String FAULT =
      """
      [domain]
      x = [-1500, 1500]
      y = [-1000, 1500]
      z = [0, 2000]
      [time]
      duration = 2.5
      sample_interval = 0.02
      [[model.layers]]
      vp = 5000
      vs = 3000
      density = 2500
      [[sources]]
      type = "fault"
      position = [-500, 0, 1200]
      strike = 0
      dip = 60
      rake = 90
      length = 2000
      width = 1000
      hypocentre = [0.25, 0.5]
      rupture_speed = 2400
      slip = 0.5
      wavelet = { type = "step", sigma = 0.1 }
      [[receivers]]
      position = [1300, 1300, 0]
      """;

  private static final String WATER =
      """
      [domain]
      x = [-0.005, 0.005]
      y = [-0.005, 0.005]
      z = [-0.001, 0.012]
      top = "absorbing"
      [time]
      duration = 2.4e-5
      sample_interval = 1e-7
      [[model.layers]]
      vp = 1500
      density = 1000
      [[receivers]]
      name = "F"
      position = [0, 0, 0.008]
      [[sources]]
      position = [0, 0, 0]
      amplitude = 1e5
      """;
  private static final String BURST =
      "wavelet = { type = \"burst\", frequency = 5e5, cycles = 4 }\n";
  private static final String BOWL =
      WATER + BURST + "type = \"bowl\"\nfocus = [0, 0, 0.008]\ndiameter = 0.008\n";
  private static final String ARRAY =
      WATER
          + BURST
          + "type = \"array\"\ndirection = [0, 0, 1]\nalong = [1, 0, 0]\nelements = 16\npitch = 5e-4\nelement_size = [4e-4, 1e-3]\n";

  @TempDir Path directory;

  @Test
  void aFaultHasItsMomentPlaneAndRuptureTimes() {
    List<Source> points = Cases.parse(FAULT).problem().sources();
    double moment = 2500 * 9e6 * 2000 * 1000 * 0.5;
    assertThat(points.stream().mapToDouble(s -> ((Source.Moment) s).zz()).sum())
        .isCloseTo(moment * Math.sin(Math.toRadians(120)), withinPercentage(1e-9));
    for (Source point : points) {
      Vec3 from = point.position().minus(new Vec3(-500, 0, 1200));
      assertThat(from.z()).isCloseTo(from.y() * Math.sqrt(3), within(1e-9));
      assertThat(point.position().x()).isBetween(-1000.0, 1000.0);
      assertThat(((Wavelet.OfSurface) point.wavelet()).delay())
          .isCloseTo(from.length() / 2400, within(1e-12));
    }
  }

  @Test
  void theChosenPointsRadiateAsAFinelyCutFaultDoes() {
    List<Source> chosen = Cases.parse(FAULT).problem().sources();
    List<Source> fine =
        Cases.parse(Cases.edit(FAULT, "slip =", "subfaults = [120, 60]\nslip ="))
            .problem()
            .sources();
    assertThat(chosen.size()).isLessThan(300);
    for (Vec3 ray : List.of(new Vec3(-1, 0, 0), new Vec3(1, 0, 0), new Vec3(0, -0.5, -0.866))) {
      assertThat(misfit(farVelocity(chosen, ray), farVelocity(fine, ray))).isLessThan(0.005);
    }
  }

  /** The second derivative of the moment, as an S wave along a ray sees it. */
  private static double[] farVelocity(List<Source> points, Vec3 ray) {
    return IntStream.range(0, 60)
        .mapToDouble(n ->
            points.stream()
                .mapToDouble(s -> {
                  double u =
                      (n * 0.05 - 0.5 + s.position().dot(ray) / 3000 - s.wavelet().onset() - 0.58)
                          / 0.1;
                  return ((Source.Moment) s).zz() * u * Math.exp(-u * u / 2);
                })
                .sum())
        .toArray();
  }

  @Test
  void fdRunsAFaultAsItWouldEachOfItsPointsOnAnyRanks() {
    String toml =
        Cases.edit(FAULT, "slip =", "subfaults = [18, 9]\nslip =", "[0.25, 0.5]", "[0.26, 0.43]");
    StringBuilder spelled =
        new StringBuilder(toml.replaceFirst("(?s)\\[\\[sources.*(?=\\[\\[receivers)", ""));
    for (Source point : Cases.parse(toml).problem().sources()) {
      Source.Moment m = (Source.Moment) point;
      spelled.append(
          "[[sources]]\ntype = \"moment\"\nposition = [%s, %s, %s]\nmoment = { yy = %s, zz = %s, yz = %s }\nwavelet = { type = \"step\", sigma = 0.1, delay = %s }\n"
              .formatted(
                  m.position().x(),
                  m.position().y(),
                  m.position().z(),
                  m.yy(),
                  m.zz(),
                  m.yz(),
                  m.wavelet().onset() + 0.58));
    }
    Seismograms piled = fd(toml).spacing(200).order(6).run();
    assertThat(Misfit.of(piled, fd(spelled.toString()).spacing(200).order(6).run()).worst())
        .isLessThan(1e-3);
    assertThat(Misfit.of(fd(toml).spacing(200).order(6).ranks(2).run(), piled).worst()).isZero();
  }

  @Test
  void aBowlHasONeilsPressureAlongItsAxis() {
    List<Source> points =
        Cases.parse(Cases.edit(BOWL, "cycles = 4", "cycles = 40", "2.4e-5", "1e-4"))
            .problem()
            .sources();
    double k = 2 * Math.PI * 5e5 / 1500;
    double height = 0.008 - Math.sqrt(0.008 * 0.008 - 0.004 * 0.004);
    for (double z : new double[] {0.003, 0.006, 0.008, 0.012}) {
      double toRim = Math.hypot(z - height, 0.004);
      double exact =
          z == 0.008 ? k * height : Math.abs(2 / (1 - z / 0.008) * Math.sin(k * (toRim - z) / 2));
      Vec3 at = new Vec3(0, 0, z);
      assertThat(Math.hypot(pressure(points, at, 4e-5), pressure(points, at, 4.05e-5)))
          .isCloseTo(1e5 * exact, withinPercentage(0.1));
    }
  }

  @Test
  void fdGivesABowlsExactField() {
    List<Source> points = Cases.parse(BOWL).problem().sources();
    float[] trace = fd(BOWL).run().trace("F.p");
    assertThat(
            misfit(
                IntStream.range(0, trace.length).mapToDouble(n -> trace[n]).toArray(),
                IntStream.range(0, trace.length)
                    .mapToDouble(n -> pressure(points, new Vec3(0, 0, 0.008), n * 1e-7))
                    .toArray()))
        .isLessThan(0.03);
  }

  @Test
  void anArraysElementsArriveTogetherAtItsFocusOrAlongItsBeam() {
    Vec3 focus = new Vec3(0.0031, 0, 0.008);
    for (boolean focused : List.of(true, false)) {
      Map<Wavelet, List<Source>> elements =
          Cases.parse(ARRAY + (focused ? "focus" : "steer") + " = [0.0031, 0, 0.008]")
              .problem()
              .sources()
              .stream()
              .collect(Collectors.groupingBy(Source::wavelet));
      DoubleSummaryStatistics arrivals = new DoubleSummaryStatistics();
      elements.forEach((wavelet, points) -> {
        Vec3 middle =
            points.stream()
                .map(Source::position)
                .reduce(Vec3::plus)
                .orElseThrow()
                .times(1.0 / points.size());
        arrivals.accept(
            wavelet.onset()
                + (focused ? focus.minus(middle).length() : -middle.dot(focus.unit())) / 1500);
        assertThat(points.stream().mapToDouble(s -> ((Source.Pressure) s).amplitude()).sum())
            .isCloseTo(1e5 * 4e-7 / (2 * Math.PI * 1500), withinPercentage(1e-9));
      });
      assertThat(elements).hasSize(16);
      assertThat(arrivals.getMax() - arrivals.getMin()).isLessThan(1e-15);
    }
  }

  @Test
  void aGridOfInitialPressureIsTheBallThatItSamples() throws IOException {
    String ball =
        Cases.edit(WATER, "position = [0, 0, 0]", "position = [0, 0, 0.005]")
            + "type = \"initial_pressure\"\nsigma = 0.001\n";
    InitialPressure exact = Cases.parse(ball).problem().initialPressure();
    float[] values = new float[41 * 41 * 41];
    for (int n = 0; n < values.length; n++) {
      int[] at = {n / 41 / 41 - 20, n / 41 % 41 - 20, n % 41};
      values[n] = (float) (exact.at(new Vec3(at[0], at[1], at[2]).times(2.5e-4)) / 1e5);
    }
    try (OutputStream out = Files.newOutputStream(directory.resolve("p0.f32"))) {
      RawFloats.write(out, values);
    }
    String file =
        "type = \"initial_pressure\"\nfile = \"p0.f32\"\norigin = [-0.005, -0.005, 0]\nspacing = [2.5e-4, 2.5e-4, 2.5e-4]\nshape = [41, 41, 41]";
    InitialPressure grid =
        Cases.parse(Cases.edit(WATER, "position = [0, 0, 0]", file), directory)
            .problem()
            .initialPressure();
    assertThat(exact.at(new Vec3(0.001, 0, 0.005)))
        .isCloseTo(1e5 * Math.exp(-0.5), withinPercentage(1e-9));
    assertThat(grid.centre()).isEqualTo(exact.centre());
    assertThat(grid.width()).isCloseTo(0.001, withinPercentage(3));
    Vec3 between = new Vec3(3.7e-4, -9.1e-4, 0.00561);
    assertThat(grid.at(between)).isCloseTo(exact.at(between), withinPercentage(0.1));
    assertThatThrownBy(() -> fd(ball).plan())
        .hasMessageContaining("fd cannot run this case: it has an initial pressure");
  }

  @Test
  void eachTableIsOneShot() {
    CaseFile file = Cases.parse(BOWL + ARRAY.substring(ARRAY.indexOf("[[sources]]")));
    assertThat(file.shots()).hasSize(2);
    assertThat(file.onlySource(1).problem().sources())
        .isEqualTo(Cases.parse(ARRAY).problem().sources());
  }

  @Test
  void whatDoesNotFitIsRefused() {
    Cases.assertRefused(
        Cases.edit(FAULT, "0, 1200]", "0, 300]"), directory, "the fault does not fit");
    Cases.assertRefused(
        Cases.edit(FAULT, "= 2400", "= 2.4"), directory, "rupture_speed", "Give it in m/s");
    Cases.assertRefused(
        Cases.edit(FAULT, "sigma = 0.1", "sigma = 1e-4"), directory, "the limit is 1000000");
    Cases.assertRefused(Cases.edit(FAULT, "vs = 3000", ""), directory, "a fault needs a solid");
    Cases.assertRefused(
        Cases.edit(BOWL, "diameter = 0.008", "diameter = 8"), directory, "at most 0.016 m across");
    Cases.assertRefused(Cases.edit(ARRAY, "pitch = 5e-4", "pitch = 1e-4"), directory, "overlap");
    Cases.assertRefused(
        Cases.edit(ARRAY, "along = [1, 0, 0]", "along = [1, 0, 1]"), directory, "right angles");
    Cases.assertRefused(
        Cases.edit(ARRAY, "-0.001,", "0,", "absorbing", "free"), directory, "radiates nothing");
  }

  private Simulation fd(String toml) {
    return Simulation.of(Case.parse(toml, directory)).method(Method.FD).backend("cpu").threads(1);
  }

  private static double pressure(List<Source> points, Vec3 at, double time) {
    return points.stream()
        .mapToDouble(s -> {
          double r = s.position().minus(at).length();
          return ((Source.Pressure) s).amplitude() * s.wavelet().at(time - r / 1500) / r;
        })
        .sum();
  }

  private static double misfit(double[] values, double[] reference) {
    return Math.sqrt(
        IntStream.range(0, values.length)
                .mapToDouble(n -> Math.pow(values[n] - reference[n], 2))
                .sum()
            / Arrays.stream(reference).map(v -> v * v).sum());
  }
}
