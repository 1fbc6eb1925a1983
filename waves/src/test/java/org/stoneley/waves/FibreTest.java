package org.stoneley.waves;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.stoneley.base.Vec3;
import org.stoneley.earth.internal.Material;
import org.stoneley.formats.BadInputException;
import org.stoneley.propagation.Source;
import org.stoneley.propagation.TimeAxis;
import org.stoneley.propagation.Wavelet;
import org.stoneley.propagation.internal.verify.WholeSpace;

class FibreTest {
  private static final String CASE =
      """
      domain = { x = [0, 260], y = [0, 120], z = [0, 200], top = 'absorbing' }
      time = { duration = 0.5, sample_interval = 0.01 }
      model.layers = [{ vp = 2400, vs = 1300, density = 2000 }]
      sources = [{ type = 'force', position = [20, 30, 40], force = [1e7, 2e7, -1e7], wavelet = { type = 'ricker', frequency = 7, delay = 0.18 } }]
      receivers = [
        { name = 'F', fibre = [[200, 60, 100], [200, 60, 150], [230, 100, 150]], channel_spacing = 40, gauge_length = 20 },
        { name = 'G', position = [200, 60, 100] },
      ]
      """;

  private static final WholeSpace SPACE =
      new WholeSpace(Material.lossless(2400, 1300, 2000), 7, TimeAxis.of(0.5, 0.01));

  private static final Source SOURCE =
      new Source.Force(new Vec3(20, 30, 40), new Wavelet.Ricker(7, 0.18), new Vec3(1e7, 2e7, -1e7));

  @TempDir Path directory;

  @Test
  void aChannelIsTheMeanStrainRateOverItsGaugeRoundABendToo() {
    Simulation simulation = Simulation.of(Case.parse(CASE, directory)).method(Method.FD).threads(1);
    Path out = directory.resolve("out");
    Seismograms traces = simulation.output(out).formats(List.of("segy", "mseed")).run();
    assertThat(traces.names())
        .containsExactly(
            "F1.strain_rate", "F2.strain_rate", "F3.strain_rate", "G.vx", "G.vy", "G.vz");
    Vec3 down = new Vec3(0, 0, 1);
    Vec3 level = new Vec3(0.6, 0.8, 0);
    Vec3 bend = new Vec3(200, 60, 150);
    double[] upper = meanStrainRate(bend.minus(down.times(10)), down, 10);
    double[] lower = meanStrainRate(bend, level, 10);
    double[] bent =
        IntStream.range(0, upper.length).mapToDouble(n -> (upper[n] + lower[n]) / 2).toArray();
    assertThat(
            misfit(
                traces.trace("F1.strain_rate"), meanStrainRate(new Vec3(200, 60, 100), down, 20)))
        .isLessThan(0.03);
    assertThat(misfit(traces.trace("F2.strain_rate"), bent)).isLessThan(0.03);
    assertThat(misfit(traces.trace("G.vy"), SPACE.velocity(SOURCE, new Vec3(200, 60, 100), 1)))
        .isLessThan(0.03);
    assertThat(traces.measuredError().orElseThrow().byReceiver())
        .containsOnlyKeys("F1", "F2", "F3", "G");
    for (String file : List.of("traces.segy", "traces.mseed")) {
      assertThat(Seismograms.read(out.resolve(file)).trace("F2.strain_rate"))
          .isEqualTo(traces.trace("F2.strain_rate"));
    }
  }

  @Test
  void aPropagatorRecordsTheSameChannels() {
    String section =
        CASE.replace("y = [0, 120], ", "")
            .replace("[20, 30, 40]", "[20, 40]")
            .replaceAll("\\[(2\\d0), \\d+, ", "[$1, ");
    Simulation simulation = Simulation.of(Case.parse(section, directory)).verify(false).threads(1);
    try (Propagator waves = Propagator.open(simulation)) {
      assertThat(waves.forward(waves.shots().getFirst()).toArray())
          .isDeepEqualTo(simulation.run().toArray());
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "gauge_length = 20 | gauge_length = 101 | the fibre is 100 m long",
        "[230, 100, 150] | [230, 200, 150] | This is on the channel F4",
        "[230, 100, 150] | [230, 150] | the case is 3D",
        "channel_spacing = 40 | channel_spacing = 1e-9 | the limit is 100000",
        "name = 'F' | record = 'velocity' | a fibre records strain rate",
        "name = 'G' | gauge_length = 3 | this key is for a fibre"
      })
  void aBadFibreIsRefusedByName(String from, String to, String message) {
    assertThatThrownBy(() -> Case.parse(CASE.replace(from, to), directory))
        .isInstanceOf(BadInputException.class)
        .hasMessageContaining(message);
  }

  /** The mean of t·∇v·t at five places along a straight piece, from Stokes's solution. */
  private static double[] meanStrainRate(Vec3 start, Vec3 along, double length) {
    double[] mean = new double[51];
    for (int place = 0; place < 5; place++) {
      Vec3 at = start.plus(along.times((place + 0.5) * length / 5));
      for (int axis = 0; axis < 3; axis++) {
        double[] ahead = SPACE.velocity(SOURCE, at.plus(along.times(0.05)), axis);
        double[] behind = SPACE.velocity(SOURCE, at.minus(along.times(0.05)), axis);
        for (int n = 0; n < mean.length; n++) {
          mean[n] += along.get(axis) * (ahead[n] - behind[n]) / 0.1 / 5;
        }
      }
    }
    return mean;
  }

  private static double misfit(float[] trace, double[] exact) {
    return Math.sqrt(
        IntStream.range(0, trace.length).mapToDouble(n -> Math.pow(trace[n] - exact[n], 2)).sum()
            / IntStream.range(0, trace.length).mapToDouble(n -> exact[n] * exact[n]).sum());
  }
}
