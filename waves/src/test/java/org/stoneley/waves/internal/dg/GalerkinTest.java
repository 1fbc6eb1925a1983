package org.stoneley.waves.internal.dg;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.OptionalDouble;
import java.util.OptionalInt;
import java.util.concurrent.CancellationException;
import java.util.function.DoubleUnaryOperator;
import java.util.function.Function;
import java.util.function.ToDoubleBiFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.stoneley.compute.internal.Backend;
import org.stoneley.compute.internal.backends.Backends;
import org.stoneley.earth.internal.Vec3;
import org.stoneley.formats.BadInputException;
import org.stoneley.formats.Outside;
import org.stoneley.waves.Case;
import org.stoneley.waves.Method;
import org.stoneley.waves.Plan;
import org.stoneley.waves.Progress;
import org.stoneley.waves.RunListener;
import org.stoneley.waves.Seismograms;
import org.stoneley.waves.Simulation;
import org.stoneley.waves.Slice;
import org.stoneley.waves.internal.devices.Needed;
import org.stoneley.waves.internal.input.CaseFile;
import org.stoneley.waves.internal.method.Accuracy;
import org.stoneley.waves.internal.method.Lattice;
import org.stoneley.waves.internal.method.Quantity;
import org.stoneley.waves.internal.method.Solver;
import org.stoneley.waves.internal.problem.Wavelet;

/** Whole runs, as users start them. */
class GalerkinTest {
  private static final Wavelet PULSE = new Wavelet.Ricker(3, 0.4);
  private static final Vec3 SOURCE = new Vec3(170, 290, 180);
  private static final Vec3 RECEIVER = new Vec3(820, 330, 270);

  private static final String WATER =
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

  private static final String PING =
      """
      [[sources]]
      type = "pressure"
      position = [170, 290, 180]
      amplitude = 2
      wavelet = { type = "ricker", frequency = 3, delay = 0.4 }
      """;

  /** With every kind of block: levels, slabs, seams, and cells with sources and receivers. */
  private static final String DIPPING =
      WATER.replace("1.25", "0.12")
          + """
          [[model.layers]]
          top = { point = [500, 300, 260], normal = [0.2, 0.1, 1] }
          vp = 2400
          density = 1900
          [snapshots]
          times = [0.1]
          """
          + PING.replace("3, delay = 0.4", "25, delay = 0.06");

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

  @ParameterizedTest
  @CsvSource({"cpu, 2, 1", "cpu, 1, 3", "opencl, 1, 2"})
  void backEndsThreadsAndRanksGiveTheSameBits(String backend, int threads, int ranks) {
    Simulation other = rough().backend(backend).threads(threads).ranks(ranks);
    if (backend.equals("opencl")) {
      var _ = Needed.library(() -> Backends.devices(backend));
      other = other.device(0);
    }
    List<float[]> expected = outputs(rough());
    assertThat(expected)
        .hasSizeGreaterThan(7)
        .noneMatch(values -> Arrays.equals(values, new float[values.length]));
    assertThat(outputs(other)).containsExactlyElementsOf(expected);
  }

  @Test
  void aCheckpointResumesToTheSameBitsOnOtherRanks() {
    Plan plan = rough().plan();
    assertThat((List<?>) plan.details().get("cells_by_level")).hasSizeGreaterThan(1);
    int every = (int) (plan.steps() * 2 / 3) | 1;
    Simulation saving = rough().output(directory).checkpointEvery(every);
    RunListener stopper =
        new RunListener() {
          @Override
          public void progress(Progress progress) {
            if (progress.step() >= every) {
              throw new CancellationException();
            }
          }
        };
    assertThatThrownBy(saving.ranks(2).listener(stopper)::run)
        .isInstanceOf(CancellationException.class);
    assertThat(directory.resolve("checkpoint.bin")).exists();
    assertThat(saving.ranks(3).resume(true).run().trace("V.vz"))
        .containsExactly(rough().run().trace("V.vz"));
  }

  @Test
  void picturesShowWhatAReceiverThereRecords() {
    DgScheme scheme =
        Galerkin.plan(
            CaseFile.parse(DIPPING, "dipping", directory).problem(),
            new Accuracy(
                0.3,
                OptionalDouble.of(300),
                OptionalInt.of(2),
                OptionalDouble.empty(),
                OptionalInt.empty()));
    try (Backend cpu = Backends.open("cpu", 1)) {
      Solver solver = scheme.start(cpu);
      float[][] raw = new float[scheme.channels()][scheme.steps()];
      Lattice point = new Lattice(RECEIVER, new Vec3(1, 1, 1), 1, 1, 1);
      int step = (int) ((0.1 - scheme.startTime()) / scheme.timeStep());
      float[] velocities = new float[2];
      for (int n = 0; n < scheme.steps(); n++) {
        if (n == step || n == step + 1) {
          velocities[n - step] = solver.sample(Quantity.VX, point, n)[0];
        }
        solver.advance(n, 1, raw);
      }
      float recorded = scheme.seismograms(raw)[1][20];
      assertThat(recorded)
          .isNotZero()
          .isBetween(
              Math.min(velocities[0], velocities[1]), Math.max(velocities[0], velocities[1]));
      assertThat(solver.sample(Quantity.DENSITY, point, 0)).containsExactly(1900);
    }
  }

  @Test
  void pointsOnTheBoxStayOutOfTheAbsorbingLayer() {
    Function<String, float[]> trace =
        depth ->
            simulation(DIPPING.replace("820, 330, 270", "220, 330, " + depth))
                .order(2)
                .spacing(500)
                .absorbingPoints(1)
                .run()
                .trace("V.vx");
    assertThat(Cavity.distance(trace.apply("500"), trace.apply("499.99"))).isLessThan(0.01);
  }

  @Test
  void aSolidNamesTheMethodsThatCanRunIt() {
    assertThatThrownBy(simulation(DIPPING.replace("vp = 2400", "vp = 2400\nvs = 1000"))::plan)
        .isInstanceOf(BadInputException.class)
        .hasMessageContainingAll("dg cannot run this case: it has a solid", "Use fd");
  }

  @Test
  void choicesPastTheLimitsAreRefusedAtOnce() {
    assertThatThrownBy(rough().order(9)::plan).hasMessageContaining("from 1 to 8");
    assertThatThrownBy(rough().spacing(0.5)::plan).hasMessageContaining("dg would need about");
    assertThatThrownBy(rough().timeStep(1e-9)::plan).hasMessageContaining("dg would take");
    assertThat(rough().plan().warnings())
        .anyMatch(warning -> warning.contains("over the tolerance"));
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

  private Simulation rough() {
    return simulation(DIPPING).order(2).spacing(500).absorbingPoints(1);
  }

  /** The traces and the snapshots. */
  private static List<float[]> outputs(Simulation simulation) {
    List<float[]> outputs = new ArrayList<>();
    RunListener keeper =
        new RunListener() {
          @Override
          public void snapshot(Slice slice) {
            outputs.add(slice.values());
          }
        };
    Seismograms traces = simulation.listener(keeper).run();
    traces.names().forEach(name -> outputs.add(traces.trace(name)));
    return outputs;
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
