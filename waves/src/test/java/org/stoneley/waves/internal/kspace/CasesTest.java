package org.stoneley.waves.internal.kspace;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.function.DoubleBinaryOperator;
import java.util.function.DoubleUnaryOperator;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.stoneley.base.Vec3;
import org.stoneley.formats.internal.io.RawFloats;
import org.stoneley.propagation.Wavelet;
import org.stoneley.propagation.internal.kspace.Fixtures;
import org.stoneley.waves.Case;
import org.stoneley.waves.Method;
import org.stoneley.waves.Progress;
import org.stoneley.waves.RunListener;
import org.stoneley.waves.Seismograms;
import org.stoneley.waves.Simulation;
import tools.jackson.databind.json.JsonMapper;

/** Case files, planned from their tolerance, against closed forms. */
class CasesTest {
  private static final double C = 1500;
  private static final double RHO = 1000;
  private static final Wavelet RICKER = new Wavelet.Ricker(8, 0.19);
  private static final Vec3 SOURCE = new Vec3(61, 95, 83);
  private static final Vec3 RECEIVER = new Vec3(395, 120, 140);
  private static final String WATER = "[[model.layers]]\nvp = 1500\ndensity = 1000\n";
  private static final String SHOT =
      """
      [[sources]]
      type = "pressure"
      position = [61, 95, 83]
      amplitude = 3
      wavelet = { type = "ricker", frequency = 8, delay = 0.19 }
      """;

  @TempDir Path dir;

  private Simulation simulation(String top, String rest, String record) throws IOException {
    Path file = dir.resolve("case.toml");
    Files.writeString(
        file,
        """
        [domain]
        x = [0, 450]
        y = [0, 200]
        z = [0, 200]
        top = "%s"
        [time]
        duration = 0.66
        sample_interval = 0.006
        [[receivers]]
        name = "R"
        position = [395, 120, 140]
        record = "%s"
        """
                .formatted(top, record)
            + rest);
    return Simulation.of(Case.read(file)).method(Method.KSPACE).backend("cpu").threads(1);
  }

  private static double misfit(Seismograms traces, String name, DoubleUnaryOperator exact) {
    double[] expected = DoubleStream.of(traces.times()).map(exact).toArray();
    float[] trace = traces.trace(name);
    double error =
        IntStream.range(0, trace.length)
            .mapToDouble(i -> Math.pow(trace[i] - expected[i], 2))
            .sum();
    return Math.sqrt(error / DoubleStream.of(expected).map(value -> value * value).sum());
  }

  private static double wave(double imageDepth, double time) {
    double r = RECEIVER.minus(new Vec3(SOURCE.x(), SOURCE.y(), imageDepth)).length();
    return 3 * RICKER.at(time - r / C) / r;
  }

  @ParameterizedTest
  @ValueSource(doubles = {0.03, 0.003})
  void aFreeTopSendsAGhost(double tolerance) throws IOException {
    Seismograms traces = simulation("free", WATER + SHOT, "pressure").tolerance(tolerance).run();
    assertThat(misfit(traces, "R.p", t -> wave(SOURCE.z(), t) - wave(-SOURCE.z(), t)))
        .isLessThan(tolerance);
  }

  @Test
  void aJumpInDensityReflectsAnImage() throws IOException {
    String lower = "[[model.layers]]\ntop = 181\nvp = 1500\ndensity = 2000\n";
    Seismograms traces = simulation("absorbing", WATER + lower + SHOT, "pressure").run();
    assertThat(misfit(traces, "R.p", t -> wave(SOURCE.z(), t) + wave(2 * 181 - SOURCE.z(), t) / 3))
        .isLessThan(0.03);
  }

  @Test
  void aGridGivesTheTracesOfTheLayersThatItSamples() throws IOException {
    String lower = "[[model.layers]]\ntop = 171\nvp = 1900\ndensity = 1500\n";
    Seismograms layered =
        simulation("absorbing", WATER + lower + SHOT, "pressure").spacing(25).run();
    for (String name : List.of("vp", "density")) {
      ByteBuffer column = ByteBuffer.allocate(4 * 101).order(ByteOrder.LITTLE_ENDIAN);
      IntStream.range(0, 101)
          .forEach(k ->
              column.putFloat(name.equals("vp") ? k <= 85 ? 1500 : 1900 : k <= 85 ? 1000 : 1500));
      Files.write(dir.resolve(name), column.array());
    }
    String grid =
        "[model.grid]\norigin = [0, 0, 0]\nspacing = [1, 1, 2]\nshape = [1, 1, 101]\nvp = \"vp\"\ndensity = \"density\"\n";
    Seismograms gridded = simulation("absorbing", grid + SHOT, "pressure").spacing(25).run();
    assertThat(Fixtures.misfit(gridded.trace("R.p"), layered.trace("R.p"))).isLessThan(0.01);
  }

  @ParameterizedTest
  @ValueSource(strings = {"velocity", "displacement"})
  void aForceMovesTheFluidAsADipole(String record) throws IOException {
    String force =
        SHOT.replace("pressure", "force").replace("amplitude = 3", "force = [2e6, 0, 0]");
    Seismograms traces = simulation("absorbing", WATER + force, record).run();
    Vec3 path = RECEIVER.minus(SOURCE);
    double r = path.length();
    double along = Math.pow(path.x() / r, 2);
    // The P-wave terms of Stokes's solution. A Ricker is the second derivative of a Gaussian.
    double a = Math.PI * 8;
    DoubleUnaryOperator displacement =
        t -> {
          double s = t - r / C - 0.19;
          double bell = Math.exp(-a * a * s * s);
          double near = (3 * along - 1) * (s * bell / (C * r * r) - bell / (2 * a * a * r * r * r));
          return 2e6 / (4 * Math.PI * RHO) * (along * RICKER.at(t - r / C) / (C * C * r) + near);
        };
    DoubleUnaryOperator velocity =
        t -> (displacement.applyAsDouble(t + 1e-6) - displacement.applyAsDouble(t - 1e-6)) / 2e-6;
    assertThat(
            record.equals("velocity")
                ? misfit(traces, "R.vx", velocity)
                : misfit(traces, "R.ux", displacement))
        .isLessThan(0.03);
  }

  @Test
  void anInitialPressureSpreadsAsAnNWaveAndIsMapped() throws IOException {
    String ball =
        """
        [[sources]]
        type = "initial_pressure"
        position = [300, 100, 100]
        sigma = 30
        amplitude = 5
        [maps]
        quantities = ["peak_pressure", "rms_pressure"]
        """;
    Path out = dir.resolve("out");
    Seismograms traces = simulation("absorbing", WATER + ball, "pressure").output(out).run();
    DoubleUnaryOperator profile = x -> 5 * x * Math.exp(-x * x / 1800);
    DoubleBinaryOperator exact =
        (r, t) -> (profile.applyAsDouble(r - C * t) + profile.applyAsDouble(r + C * t)) / (2 * r);
    Vec3 centre = new Vec3(300, 100, 100);
    assertThat(misfit(traces, "R.p", t -> exact.applyAsDouble(RECEIVER.minus(centre).length(), t)))
        .isLessThan(0.03);
    // The maps' first point is the corner of the grid, far from the ball.
    var maps = JsonMapper.shared().readTree(out.resolve("run.json")).path("maps");
    var origin = maps.path("peak_pressure").path("origin");
    double r =
        new Vec3(origin.get(0).asDouble(), origin.get(1).asDouble(), origin.get(2).asDouble())
            .minus(centre)
            .length();
    double[] history =
        IntStream.range(0, 6600).mapToDouble(n -> exact.applyAsDouble(r, n * 1e-4)).toArray();
    assertThat(first(out.resolve("map-peak_pressure.f32")))
        .isCloseTo(DoubleStream.of(history).max().orElseThrow(), withinPercentage(3));
    assertThat(first(out.resolve("map-rms_pressure.f32")))
        .isCloseTo(
            Math.sqrt(DoubleStream.of(history).map(p -> p * p).average().orElseThrow()),
            withinPercentage(3));
  }

  @Test
  void anInitialPressureCountsOutsideTheBoxToo() throws IOException {
    String ball = "[[sources]]\ntype = \"initial_pressure\"\nposition = [300, 5, 10]\nsigma = 60\n";
    Seismograms traces = simulation("absorbing", WATER + ball, "pressure").tolerance(0.01).run();
    DoubleUnaryOperator profile = x -> x * Math.exp(-x * x / 7200);
    double r = RECEIVER.minus(new Vec3(300, 5, 10)).length();
    assertThat(
            misfit(
                traces,
                "R.p",
                t -> (profile.applyAsDouble(r - C * t) + profile.applyAsDouble(r + C * t)) / 2 / r))
        .isLessThan(0.01);
  }

  @Test
  void anInitialPressureWithOneSampleAcrossIsAPlaneWave() throws IOException {
    DoubleUnaryOperator profile = x -> Math.exp(-x * x / 7200);
    float[] values = new float[200];
    for (int n = 0; n < values.length; n++) {
      values[n] = (float) profile.applyAsDouble(4 * n - 340);
    }
    try (OutputStream out = Files.newOutputStream(dir.resolve("p0.f32"))) {
      RawFloats.write(out, values);
    }
    String slab =
        """
        [[sources]]
        type = "initial_pressure"
        file = "p0.f32"
        origin = [-300, 0, 0]
        spacing = [4, 4, 4]
        shape = [200, 1, 1]
        """;
    Simulation simulation = simulation("absorbing", WATER + slab, "pressure");
    assertThat(misfit(simulation.run(), "R.p", t -> profile.applyAsDouble(355 - C * t) / 2))
        .isLessThan(0.03);
    assertThatThrownBy(() -> simulation.method(Method.DG).plan())
        .hasMessageContaining("runs on without end");
  }

  private static double first(Path floats) throws IOException {
    return ByteBuffer.wrap(Files.readAllBytes(floats)).order(ByteOrder.LITTLE_ENDIAN).getFloat();
  }

  /**
   * At its focus a bowl gives its depth over c times the rate of the wave on its face (O'Neil
   * 1949).
   */
  @Test
  void aBowlHasTheGainOfItsDepth() throws IOException {
    String bowl =
        SHOT.replace("pressure", "bowl")
            .replace("[61, 95, 83]", "[45, 120, 140]\nfocus = [395, 120, 140]\ndiameter = 110");
    Seismograms traces = simulation("absorbing", WATER + bowl, "pressure").run();
    double depth = 350 - Math.sqrt(350 * 350 - 55 * 55);
    DoubleUnaryOperator rate = t -> (RICKER.at(t + 1e-6) - RICKER.at(t - 1e-6)) / 2e-6;
    assertThat(misfit(traces, "R.p", t -> 3 * depth / C * rate.applyAsDouble(t - 350 / C)))
        .isLessThan(0.03);
  }

  /** On its axis a bowl's amplitude is known in closed form (O'Neil 1949). */
  @Test
  void aMapsLargestValueIsThatOfTheFocusBetweenItsPoints() throws IOException {
    Path file =
        Files.writeString(
            dir.resolve("bowl.toml"),
            """
            domain = { x = [-0.007, 0.007], y = [-0.007, 0.007], z = [-0.001, 0.014], top = "absorbing" }
            time = { duration = 26e-6, sample_interval = 2e-7 }
            model = { layers = [{ vp = 1500, density = 1000 }] }
            sources = [{ type = "bowl", position = [0, 0, 0], focus = [0, 0, 0.01], diameter = 0.014, wavelet = { type = "burst", frequency = 5e5, cycles = 20 } }]
            receivers = [{ position = [0, 0, 0.013] }]
            maps = { quantities = ["peak_pressure"], start = 22e-6 }
            """);
    Path out = dir.resolve("out");
    Simulation.of(Case.read(file)).backend("cpu").threads(1).verify(false).output(out).run();
    double depth = 0.01 - Math.sqrt(0.01 * 0.01 - 0.007 * 0.007);
    DoubleUnaryOperator onAxis =
        z ->
            Math.abs(
                2
                    / (1 - z / 0.01)
                    * Math.sin(Math.PI / 0.003 * (Math.hypot(z - depth, 0.007) - z)));
    double focus =
        IntStream.range(0, 990)
            .mapToObj(n -> n * 1e-5)
            .max(Comparator.comparingDouble(onAxis::applyAsDouble))
            .orElseThrow();
    var map = JsonMapper.shared().readTree(out.resolve("run.json")).at("/maps/peak_pressure");
    assertThat(map.path("largest").asDouble())
        .isCloseTo(onAxis.applyAsDouble(focus), withinPercentage(3));
    assertThat(map.at("/largest_at/0").asDouble()).isCloseTo(0, within(1e-4));
    assertThat(map.at("/largest_at/2").asDouble()).isCloseTo(focus, within(4e-4));
  }

  @Test
  void aRunOnLocalBasesResumesFromItsCheckpointAndMeetsItsTolerance() throws IOException {
    Path out = dir.resolve("out");
    Simulation local =
        simulation("absorbing", WATER + SHOT, "pressure")
            .verify(false)
            .decomposition("local")
            .ranks(2)
            .output(out)
            .checkpointEvery(30);
    RunListener stopper =
        new RunListener() {
          @Override
          public void progress(Progress progress) {
            if (progress.step() >= 30) {
              throw new CancellationException();
            }
          }
        };
    assertThatThrownBy(() -> local.listener(stopper).run())
        .isInstanceOf(CancellationException.class);
    Seismograms traces = local.listener(new RunListener() {}).resume(true).run();
    assertThat(out.resolve("run.json")).content().containsPattern("resumed_from_step\\W+30");
    assertThat(misfit(traces, "R.p", t -> wave(SOURCE.z(), t))).isLessThan(0.03);
  }

  @Test
  void nonlinearityRefinesTheGridForItsHarmonics() throws IOException {
    String loud = SHOT.replace("amplitude = 3", "amplitude = 2e9");
    double linear = simulation("absorbing", WATER + loud, "pressure").plan().spacing();
    assertThat(
            simulation("absorbing", WATER + "nonlinearity = 5\n" + loud, "pressure")
                .plan()
                .spacing())
        .isLessThan(0.8 * linear);
    assertThat(
            simulation("absorbing", WATER + "nonlinearity = 5\n" + SHOT, "pressure")
                .plan()
                .spacing())
        .isEqualTo(linear);
  }

  @Test
  void whatItCannotRunIsRefusedWithTheReason() throws IOException {
    Simulation lossy =
        simulation(
            "free", "[model]\nreference_frequency = 8\n" + WATER + "qp = 50\n" + SHOT, "pressure");
    assertThatThrownBy(lossy::plan).hasMessageContainingAll("it has Q", "power law", "fd");

    assertThatThrownBy(simulation("free", WATER + SHOT, "pressure").timeStep(0.1)::plan)
        .hasMessageContaining("unstable");
    assertThatThrownBy(simulation("free", WATER + SHOT, "pressure").order(8)::plan)
        .hasMessageContaining("no order");
    assertThatThrownBy(simulation("free", WATER + SHOT, "pressure").spacing(0.01)::plan)
        .hasMessageContaining("points along an axis");
  }
}
