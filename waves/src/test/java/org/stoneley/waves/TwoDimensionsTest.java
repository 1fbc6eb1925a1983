package org.stoneley.waves;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.DoubleUnaryOperator;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.stoneley.base.Listener;
import org.stoneley.base.Vec3;
import org.stoneley.compute.internal.backends.Backends;
import org.stoneley.earth.internal.Material;
import org.stoneley.formats.BadInputException;
import org.stoneley.propagation.Source;
import org.stoneley.propagation.TimeAxis;
import org.stoneley.propagation.Wavelet;
import org.stoneley.propagation.internal.devices.Needed;
import org.stoneley.propagation.internal.verify.WholeSpace;
import org.stoneley.waves.internal.input.CaseFile;

/** A 2D source is a line of 3D ones, so its field is the integral of theirs along y. */
class TwoDimensionsTest {
  private static final double INTERVAL = 0.008;
  private static final Wavelet RICKER = new Wavelet.Ricker(8, 0.16);
  private static final String WAVELET =
      "wavelet = { type = 'ricker', frequency = 8, delay = 0.16 }";
  private static final String TIME = "time = { duration = 0.6, sample_interval = 0.008 }\n";
  private static final String OPEN = "domain = { x = [0, 500], z = [0, 400], top = 'absorbing' }\n";

  private static final String WATER =
      TIME
          + """
          domain = { x = [0, 500], z = [0, 400] }
          model.layers = [{ vp = 1500, density = 1000 }]
          sources = [{ type = 'pressure', position = [103, 157], amplitude = 3, %s }]
          receivers = [{ name = 'FAR', position = [431, 92] }]
          """
              .formatted(WAVELET);

  private static final String SLOPE =
      TIME
          + OPEN
          + """
          model.layers = [
            { vp = 1500, density = 1000 },
            { top = { point = [250, 120], normal = [0.3, 1] }, vp = 2400, vs = 1300, density = 2000, epsilon = 0.1 },
            { top = { point = [250, 300], normal = [-0.2, 1] }, vp = 3400, vs = 1900, density = 2300 },
          ]
          sources = [{ type = 'force', position = [103, 207], force = [1e7, 2e7, -1e7], %s }]
          receivers = [
            { name = 'WET', position = [380, 50], record = 'velocity' },
            { name = 'DRY', position = [400, 200] },
          ]
          """
              .formatted(WAVELET);

  @TempDir Path directory;

  @ParameterizedTest
  @ValueSource(strings = {"fd", "kspace", "sem"})
  void aLineInWaterHasItsGhostItsNearFieldAndItsAcceleration(String method) {
    String more =
        "}, { name = 'NEAR', position = [125, 170] }, { name = 'A', position = [431, 92], record = 'acceleration' }]";
    Seismograms traces = run(WATER.replace("92] }]", "92] " + more), method);
    assertThat(traces.names()).containsExactly("FAR.p", "NEAR.p", "A.ax", "A.az");
    assertThat(misfit(traces, "FAR.p", t -> pressure(431, 92, t))).isLessThan(0.01);
    assertThat(misfit(traces, "NEAR.p", t -> pressure(125, 170, t))).isLessThan(0.01);
    // Euler's equation, with the gradient taken over one metre.
    assertThat(
            misfit(traces, "A.ax", t -> (pressure(430.5, 92, t) - pressure(431.5, 92, t)) / 1000))
        .isLessThan(0.01);
  }

  private static double pressure(double x, double z, double time) {
    return 3
        * (line(Math.hypot(x - 103, z - 157) / 1500, time)
            - line(Math.hypot(x - 103, z + 157) / 1500, time));
  }

  /** The integral along y of w(t - R/c) / R, with R = r cosh u. */
  static double line(double travelTime, double time) {
    double step = 0.005;
    return 2
        * step
        * IntStream.range(0, 1000)
            .mapToDouble(n -> RICKER.at(time - travelTime * Math.cosh((n + 0.5) * step)))
            .sum();
  }

  @ParameterizedTest
  @ValueSource(strings = {"fd", "sem"})
  void aLineOfMomentsAndForcesInLossyRockIsTheSumOfItsPoints(String method) {
    Seismograms traces =
        run(
            TIME
                + OPEN
                + """
                model = { reference_frequency = 8, layers = [{ vp = 2400, vs = 1300, density = 2000, qp = 40, qs = 20 }] }
                sources = [
                  { type = 'moment', position = [103, 157], moment = { xx = 3e8, yy = 9e8, zz = -2e8, xy = 4e8, xz = 1e8, yz = -3e8 }, %1$s },
                  { type = 'force', position = [103, 157], force = [1e7, 2e7, -1e7], %1$s },
                ]
                receivers = [{ name = 'R', position = [361, 292] }]
                """
                    .formatted(WAVELET),
            method);
    var space =
        new WholeSpace(new Material(2400, 1300, 2000, 40, 20), 8, TimeAxis.of(0.6, INTERVAL));
    for (int axis = 0; axis < 3; axis++) {
      double[] sum = new double[76];
      for (int y = -1500; y <= 1500; y += 50) {
        var at = new Vec3(103, y, 157);
        for (Source point :
            List.of(
                new Source.Moment(at, RICKER, 3e8, 9e8, -2e8, 4e8, 1e8, -3e8),
                new Source.Force(at, RICKER, new Vec3(1e7, 2e7, -1e7)))) {
          double[] part = space.velocity(point, new Vec3(361, 0, 292), axis);
          IntStream.range(0, sum.length).forEach(n -> sum[n] += 50 * part[n]);
        }
      }
      String name = "R.v" + "xyz".charAt(axis);
      assertThat(misfit(traces, name, t -> sum[(int) Math.round(t / INTERVAL)]))
          .as(name)
          .isLessThan(0.01);
    }
  }

  /** SH waves in VTI are those of an isotropic solid, stretched along x. */
  @ParameterizedTest
  @ValueSource(strings = {"fd", "sem"})
  void shWavesInVtiHaveEllipticalFronts(String method) {
    Seismograms traces =
        run(
            TIME
                + OPEN
                + """
                model.grid = { origin = [0, 0], spacing = [9, 9], vp = 2400, vs = 1200, density = 2000, gamma = 0.22 }
                sources = [{ type = 'force', position = [103, 157], force = [0, 1e7, 0], %s }]
                receivers = [{ name = 'R', position = [403, 292], record = 'displacement' }]
                """
                    .formatted(WAVELET),
            method);
    double scale = 1e7 / (4 * Math.PI * 2000 * 1200 * 1440);
    double travelTime = Math.hypot(300 / 1440.0, 135 / 1200.0);
    assertThat(misfit(traces, "R.uy", t -> scale * line(travelTime, t))).isLessThan(0.01);
  }

  /** An isotropic sand and a VTI shale in equal, fine layers are one VTI solid (Backus 1962). */
  @Test
  void vtiUnderAFreeSurfaceIsTheFineLayersThatItStandsFor() {
    double[] p = {2000.0 * 2200 * 2200, 2000.0 * 3000 * 3000};
    double[] s = {2000.0 * 1000 * 1000, 2000.0 * 1700 * 1700};
    double c = 2 / (1 / p[0] + 1 / p[1]);
    double l = 2 / (1 / s[0] + 1 / s[1]);
    // With eta = 1, F is A - 2L.
    double[] level = {p[0], 2000.0 * 3500 * 3500};
    double[] oblique = {level[0] - 2 * s[0], level[1] - 2 * s[1]};
    double f = c * (oblique[0] / p[0] + oblique[1] / p[1]) / 2;
    double a = f * f / c;
    for (int n = 0; n < 2; n++) {
      a += (level[n] - oblique[n] * oblique[n] / p[n]) / 2;
    }
    String vti =
        "{ density = 2000, vph = %s, vpv = %s, vsh = %s, vsv = %s, eta = %s }"
            .formatted(
                Math.sqrt(a / 2000),
                Math.sqrt(c / 2000),
                Math.sqrt((1000.0 * 1000 + 2000 * 2000) / 2),
                Math.sqrt(l / 2000),
                f / (a - 2 * l));
    StringBuilder fine = new StringBuilder();
    for (int n = 0; n < 100; n++) {
      fine.append(
          "{ top = %s, density = 2000, %s },"
              .formatted(
                  n,
                  n % 2 == 0
                      ? "vp = 2200, vs = 1000"
                      : "vph = 3500, vpv = 3000, vsh = 2000, vsv = 1700"));
    }
    String shot =
        TIME
            + """
            domain = { x = [0, 400], z = [0, 250] }
            model.layers = [%%s { top = 100, vp = 3000, vs = 1700, density = 2000 }]
            sources = [{ type = 'force', position = [50, 60], force = [1e7, 1e7, 1e7], %s }]
            receivers = [{ position = [350, 130] }]
            solver = { spacing = 8, order = 6 }
            """
                .formatted(WAVELET);
    Seismograms layered = run(shot.formatted(fine), "fd");
    assertThat(Misfit.of(run(shot.formatted(vti + ","), "fd"), layered).worst()).isLessThan(0.02);
  }

  @Test
  void ranksAndAReusedPropagatorGiveTheSameBitsOverASlopingSeabed() {
    Simulation simulation =
        Simulation.of(Case.parse(SLOPE, directory))
            .spacing(14)
            .order(4)
            .threads(1)
            .listener(Listener.SILENT);
    Seismograms traces = simulation.run();
    assertThat(traces.names())
        .containsExactly("WET.vx", "WET.vy", "WET.vz", "DRY.vx", "DRY.vy", "DRY.vz");
    assertThat(traces.trace("WET.vy")).containsOnly(0);
    assertThat(traces.trace("DRY.vy")).isNotEqualTo(traces.trace("WET.vy"));
    assertThat(simulation.threads(2).ranks(2).run().toArray()).isDeepEqualTo(traces.toArray());
    try (Propagator waves = Propagator.open(simulation.threads(2).ranks(2))) {
      float[][] first = waves.forward(waves.shots().getFirst()).toArray();
      assertThat(waves.forward(waves.shots().getFirst()).toArray()).isDeepEqualTo(first);
      assertThat(first).isDeepEqualTo(traces.toArray());
    }
  }

  @Test
  void aThrustInThePlaneMakesNoShWaves() {
    String thrust =
        SLOPE
            .replace("'force'", "'moment'")
            .replace(
                "force = [1e7, 2e7, -1e7]",
                "moment = { strike = 90, dip = 45, rake = 90, magnitude = 2 }");
    assertThat(CaseFile.parse(thrust, "thrust", directory).problem().motionAxes())
        .containsExactly(0, 2);
  }

  @Test
  void openClGivesTheSameBits() {
    var _ = Needed.library(() -> Backends.devices("opencl"));
    Simulation simulation = Simulation.of(Case.parse(WATER, directory)).verify(false).threads(1);
    assertThat(simulation.backend("opencl").device(0).run().toArray())
        .isDeepEqualTo(simulation.backend("cpu").run().toArray());
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "[431, 92] | [431, 0, 92] | Give two numbers, [x, z]: the domain has no y",
        "z = [0, 400] | y = [0, 9], z = [0, 400] | Give three numbers, [x, y, z]: the domain has a y",
        "z = [0, 400] | y = [0, 0], z = [0, 400] | or remove y for a 2D case",
        "[431, 92] | [531, 92] | [531, 92] is outside the domain",
        "[431, 92] | { x = 431, y = 0, depth = 92 } | the case is 2D",
        "position = [431, 92] | file = 'three.csv' | there is a column y, and the case is 2D",
        "amplitude = 3 | force = [0, 1, 0] | SH waves, which need a solid"
      })
  void whatDoesNotFitTheDimensionsIsRefusedByName(String from, String to, String message)
      throws IOException {
    Files.writeString(directory.resolve("three.csv"), "x,y,z\n431,0,92\n");
    String edited = WATER.replace(from, to);
    String toml = to.startsWith("force") ? edited.replace("'pressure'", "'force'") : edited;
    assertThatThrownBy(() -> Case.parse(toml, directory))
        .isInstanceOf(BadInputException.class)
        .hasMessageContaining(message);
  }

  private Seismograms run(String toml, String method) {
    return Simulation.of(Case.parse(toml, directory))
        .method(Method.named(method))
        .tolerance(0.01)
        .threads(1)
        .run();
  }

  static double misfit(Seismograms traces, String name, DoubleUnaryOperator exact) {
    float[] trace = traces.trace(name);
    double miss = 0;
    double size = 0;
    for (int n = 0; n < trace.length; n++) {
      double value = exact.applyAsDouble(n * INTERVAL);
      miss += (trace[n] - value) * (trace[n] - value);
      size += value * value;
    }
    return Math.sqrt(miss / size);
  }
}
