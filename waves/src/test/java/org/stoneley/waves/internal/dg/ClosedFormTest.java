package org.stoneley.waves.internal.dg;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.function.DoubleUnaryOperator;
import java.util.function.ToDoubleBiFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.stoneley.base.Vec3;
import org.stoneley.formats.Outside;
import org.stoneley.propagation.Wavelet;
import org.stoneley.waves.Case;
import org.stoneley.waves.Method;
import org.stoneley.waves.Seismograms;
import org.stoneley.waves.Simulation;

/** Planned runs against exact answers, in amplitude too. */
class ClosedFormTest {
  private static final Wavelet PULSE = new Wavelet.Ricker(3, 0.4);
  private static final Vec3 SOURCE = new Vec3(170, 290, 180);
  static final Vec3 RECEIVER = new Vec3(820, 330, 270);

  static final String WATER =
      """
      version = 1
      domain = { x = [0, 1000], y = [0, 600], z = [0, 500] }
      time = { duration = 1.25, sample_interval = 0.005 }
      receivers = [
        { name = "P", position = [820, 330, 270] },
        { name = "V", position = [820, 330, 270], record = "velocity" },
        { name = "U", position = [820, 330, 270], record = "displacement" },
      ]
      [[model.layers]]
      vp = 1500
      density = 1000
      """;

  static final String PING =
      """
      [[sources]]
      type = "pressure"
      position = [170, 290, 180]
      amplitude = 2
      wavelet = { type = "ricker", frequency = 3, delay = 0.4 }
      """;

  @TempDir Path directory;

  @Test
  void aSourceAndItsGhostFitTheirClosedFormThroughTheAbsorbingLayer() {
    Simulation simulation = simulation(WATER + PING).tolerance(0.1);
    assertThat((Long) simulation.plan().details().get("absorbing_cells")).isPositive();
    Seismograms traces = simulation.run();
    assertFits(traces, "P.p", 0.03, t -> withGhost((way, r) -> 2 * PULSE.at(t - r / 1500) / r));
    assertFits(traces, "V.vx", 0.03, t -> withGhost((way, r) -> way.x() / r * flow(t, r, 0)));
    assertFits(traces, "U.ux", 0.03, t -> withGhost((way, r) -> way.x() / r * flow(t, r, 1)));
  }

  @Test
  void aForceMakesADipole() {
    String force =
        PING.replace("\"pressure\"", "\"force\"").replace("amplitude = 2", "force = [5, 0, 0]");
    Seismograms traces = simulation(WATER + force).tolerance(0.1).run();
    DoubleUnaryOperator slope = t -> (PULSE.at(t + 1e-5) - PULSE.at(t - 1e-5)) / 2e-5;
    assertFits(
        traces,
        "P.p",
        0.03,
        t ->
            withGhost((way, r) ->
                5
                    * way.x()
                    / (4 * Math.PI * r * r)
                    * (PULSE.at(t - r / 1500) / r + slope.applyAsDouble(t - r / 1500) / 1500)));
  }

  @Test
  void anInitialPressureSpreadsAsPoissonsFormulaSays() {
    String ball =
        """
        [[sources]]
        type = "initial_pressure"
        position = [500, 300, 250]
        sigma = 55
        amplitude = 3000
        """;
    Seismograms traces = simulation(WATER.replace("1.25", "0.26") + ball).tolerance(0.1).run();
    double r = RECEIVER.minus(new Vec3(500, 300, 250)).length();
    assertFits(
        traces,
        "P.p",
        0.03,
        t -> 3000 * (r - 1500 * t) / (2 * r) * Math.exp(-Math.pow((r - 1500 * t) / 55, 2) / 2));
  }

  @Test
  void theCurvedExampleIsMeshedByGmshAndRuns() throws IOException, InterruptedException {
    Path example = Path.of(System.getProperty("stoneley.root"), "examples", "sphere");
    String geometry =
        Files.readString(example.resolve("sphere.geo"))
            .replace("= 28", "= 8")
            .replace("0.13", "0.3");
    Outside.need(
        Stream.of(System.getenv("PATH").split(":", -1))
            .anyMatch(bin -> Files.isExecutable(Path.of(bin, "gmsh"))),
        "gmsh is not installed");
    Path file = Files.writeString(directory.resolve("sphere.geo"), geometry);
    assertThat(
            new ProcessBuilder("gmsh", "-3", "-v", "1", file.toString())
                .inheritIO()
                .start()
                .waitFor())
        .isZero();

    // With water in the ball too, the answer is known. A lower note suits the coarser mesh.
    String toml =
        Files.readString(example.resolve("sphere.toml"))
            .replace("vp = 1000", "vp = 1480")
            .replace("950", "1000")
            .replace("4000, delay = 0.0003", "1500, delay = 0.0008")
            .replace("0.0011", "0.002");
    Simulation simulation =
        Simulation.of(Case.parse(toml, directory)).backend("cpu").threads(1).tolerance(0.1);
    assertThat(simulation.plan().method()).isEqualTo(Method.DG);
    Wavelet ping = new Wavelet.Ricker(1500, 0.0008);
    double ghost = Math.hypot(0.75, 0.8);
    Seismograms traces = simulation.output(directory.resolve("out")).run();
    assertFits(
        traces,
        "FOCUS.p",
        0.1,
        t -> ping.at(t - 0.75 / 1480) / 0.75 - ping.at(t - ghost / 1480) / ghost);
    assertThat(directory.resolve("out").resolve("mesh.vtu")).exists();
  }

  private Simulation simulation(String toml) {
    return Simulation.of(Case.parse(toml, directory)).method(Method.DG).backend("cpu").threads(1);
  }

  /** The radial velocity around the source, or with one integral more its displacement. */
  private static double flow(double t, double r, int integrals) {
    double s = t - r / 1500 - 0.4;
    double a = Math.PI * 3;
    double bell = Math.exp(-a * a * s * s);
    double[] history = {PULSE.at(t - r / 1500), s * bell, -bell / (2 * a * a)};
    return 2 / (1000 * r) * (history[integrals] / 1500 + history[integrals + 1] / r);
  }

  private static double withGhost(ToDoubleBiFunction<Vec3, Double> field) {
    Vec3 direct = RECEIVER.minus(SOURCE);
    Vec3 ghost = direct.plus(new Vec3(0, 0, 2 * SOURCE.z()));
    return field.applyAsDouble(direct, direct.length())
        - field.applyAsDouble(ghost, ghost.length());
  }

  private static void assertFits(
      Seismograms traces, String name, double limit, DoubleUnaryOperator exact) {
    double[] expected = Arrays.stream(traces.times()).map(exact).toArray();
    float[] found = traces.trace(name);
    double wrong =
        IntStream.range(0, found.length)
            .mapToDouble(n -> Math.pow(found[n] - expected[n], 2))
            .sum();
    double misfit = Math.sqrt(wrong / Arrays.stream(expected).map(value -> value * value).sum());
    System.out.printf("%s: misfit %.2e%n", name, misfit);
    assertThat(misfit).as(name).isLessThan(limit);
  }
}
