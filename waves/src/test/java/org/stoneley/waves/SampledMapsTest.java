package org.stoneley.waves;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.withinPercentage;

import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.CancellationException;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.stoneley.base.Vec3;

/** Maps by methods that have no kernels for them. */
class SampledMapsTest {
  private static final String WATER =
      """
      [domain]
      x = [0, 400]
      y = [0, 200]
      z = [0, 200]
      top = "absorbing"
      [time]
      duration = 0.6
      sample_interval = 0.004
      [[model.layers]]
      vp = 1500
      density = 1000
      [[sources]]
      type = "pressure"
      position = [33, 91, 82]
      wavelet = { type = "ricker", frequency = 10 }
      [[receivers]]
      position = [300, 100, 100]
      [maps]
      quantities = ["peak_pressure", "rms_pressure"]
      """;

  private static final String ROCK =
      """
      [domain]
      x = [0, 2000]
      y = [0, 1000]
      z = [0, 1000]
      [time]
      duration = 2.4
      sample_interval = 0.002
      [[model.layers]]
      vp = 3000
      vs = 1700
      density = 2200
      [[sources]]
      type = "force"
      position = [300, 400, 800]
      force = [1e9, 0, 2e9]
      wavelet = { type = "ricker", frequency = 2 }
      [[receivers]]
      position = [2000, 1000, 0]
      [maps]
      quantities = ["pgv"]
      """;

  @TempDir Path directory;

  private final Map<String, Slice> maps = new HashMap<>();

  private Simulation simulation(String toml, long stopAt) {
    return Simulation.of(Case.parse(toml, directory))
        .method(Method.FD)
        .verify(false)
        .backend("cpu")
        .threads(1)
        .listener(
            new RunListener() {
              @Override
              public void map(Slice slice) {
                maps.put(slice.name(), slice);
              }

              @Override
              public void progress(Progress progress) {
                if (progress.step() >= stopAt) {
                  throw new CancellationException();
                }
              }
            });
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 2})
  void pressureFallsWithDistanceAsItShould(int ranks) {
    var _ = simulation(WATER, Long.MAX_VALUE).ranks(ranks).run();
    // The integral of a Ricker wavelet's square is 3 / (4 f sqrt(2 pi)).
    double rms = Math.sqrt(3 / (40 * Math.sqrt(2 * Math.PI)) / 0.6);
    Map.of("map-peak_pressure-z", 1.0, "map-rms_pressure-z", rms)
        .forEach((name, atOneMetre) -> {
          Slice plane = maps.get(name);
          double[] xs = plane.columns();
          double[] ys = plane.rows();
          float[] values = plane.values();
          for (int n = 0; n < values.length; n++) {
            double r =
                new Vec3(xs[n % xs.length] - 33, ys[n / xs.length] - 91, plane.fixedAt() - 82)
                    .length();
            if (r > 120) {
              assertThat(values[n] * r).as(name).isCloseTo(atOneMetre, withinPercentage(2));
            }
          }
        });
  }

  @Test
  void aMapGivesEverySideOfAMeshOfTetrahedraItsAbsorbingLayer() {
    String inLine = WATER.replace("[300, 100, 100]", "[300, 91, 82]");
    Function<String, Long> cells =
        toml ->
            Simulation.of(Case.parse(toml, directory))
                .method(Method.DG)
                .tolerance(0.1)
                .backend("cpu")
                .plan()
                .points();
    assertThat(cells.apply(inLine))
        .isGreaterThan(cells.apply(inLine.substring(0, inLine.indexOf("[maps]"))));
  }

  @Test
  void aResumedRunHasTheSameMaps() {
    var _ = simulation(WATER, Long.MAX_VALUE).run();
    float[] whole = maps.remove("map-rms_pressure-z").values();
    Path out = directory.resolve("out");
    assertThatThrownBy(() -> simulation(WATER, 150).output(out).checkpointEvery(70).run())
        .isInstanceOf(CancellationException.class);
    assertThat(Checkpoint.describe(out.resolve("checkpoint.bin")).get("step")).startsWith("140 of");
    var _ = simulation(WATER, Long.MAX_VALUE).output(out).resume(true).run();
    assertThat(maps.get("map-rms_pressure-z").values()).isEqualTo(whole);
  }

  @Test
  void thePeakGroundVelocityIsThatOfAReceiverThere() {
    float[][] v = simulation(ROCK, Long.MAX_VALUE).run().toArray();
    double peak =
        IntStream.range(0, v[0].length)
            .mapToDouble(n -> new Vec3(v[0][n], v[1][n], v[2][n]).length())
            .max()
            .orElseThrow();
    float[] map = maps.get("map-pgv").values();
    assertThat((double) map[map.length - 1]).isCloseTo(peak, withinPercentage(2));
  }

  @Test
  void aMethodWithKernelsForTheMapIsPreferred() {
    Plan plan = Simulation.of(Case.parse(WATER, directory)).backend("cpu").plan();
    assertThat(plan.method()).isEqualTo(Method.KSPACE);
    assertThat(plan.reason()).contains("Not fd, since it would have to sample");
    assertThat(
            Simulation.of(Case.parse(ROCK.replace("pgv", "peak_pressure"), directory))
                .backend("cpu")
                .plan()
                .method())
        .isEqualTo(Method.FD);
  }
}
