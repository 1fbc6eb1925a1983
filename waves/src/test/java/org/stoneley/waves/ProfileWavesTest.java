package org.stoneley.waves;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.stoneley.waves.TwoDimensionsTest.line;
import static org.stoneley.waves.TwoDimensionsTest.misfit;

import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.stoneley.base.Listener;
import org.stoneley.compute.internal.backends.Backends;
import org.stoneley.propagation.internal.devices.Needed;

/** Waves under 2D topography, which only sem runs. */
class ProfileWavesTest {
  private static final String WAVELET =
      "wavelet = { type = 'ricker', frequency = 8, delay = 0.16 }";
  private static final String TIME = "time = { duration = 0.5, sample_interval = 0.008 }\n";

  /** No echo of the box's sides reaches a receiver in time. */
  private static final String WEDGE =
      TIME
          + """
          domain = { x = [-300, 300], z = [0, 450], topography = [[-300, 300], [0, 0], [300, 300]] }
          model.layers = [{ vp = 2000, vs = 1200, density = 2000 }]
          sources = [{ type = 'force', position = [-40, 170], force = [0, 1e7, 0], %s }]
          receivers = [
            { name = 'CREST', position = { x = 0, depth = 0 }, record = 'displacement' },
            { name = 'FLANK', position = { x = 110, depth = 0 }, record = 'displacement' },
          ]
          """
              .formatted(WAVELET);

  private static final String HILL =
      TIME
          + """
          domain = { x = [0, 500], z = [0, 300], topography = [[0, 0], [120, 0], [230, -70], [380, 20], [500, 10]] }
          [model]
          reference_frequency = 8
          layers = [
            { vp = 2000, vs = 1100, density = 1900, qp = 60, qs = 30, epsilon = 0.1 },
            { top = [[0, 90], [230, 120], [500, 100]], vp = 1500, density = 1000 },
            { top = 200, vp = 2400, vs = 1300, density = 2100 },
          ]
          """;

  /** SH waves in a right-angled ridge are those of the source and its three mirror images. */
  @Test
  void shWavesInAWedgeMeetTheToleranceWithNoMethodNamed() {
    assertThat(wedgeMisfit(simulation(WEDGE).tolerance(0.01).run())).isLessThan(0.01);
  }

  @Test
  void theErrorInAWedgeFallsAtTheOrderOfTheElements() {
    double coarse = wedgeMisfit(simulation(WEDGE).order(4).spacing(20).run());
    double fine = wedgeMisfit(simulation(WEDGE).order(4).spacing(10).run());
    assertThat(Math.log(coarse / fine) / Math.log(2)).isGreaterThan(4);
  }

  private static double wedgeMisfit(Seismograms traces) {
    return Math.max(
        misfit(traces, "CREST.uy", t -> images(0, 0, t)),
        misfit(traces, "FLANK.uy", t -> images(110, 110, t)));
  }

  private static double images(double x, double z, double time) {
    return Stream.of(new double[][] {{-40, 170}, {170, -40}, {-170, 40}, {40, -170}})
            .mapToDouble(at -> line(Math.hypot(x - at[0], z - at[1]) / 1200, time))
            .sum()
        * 1e7
        / (4 * Math.PI * 2000 * 1200 * 1200);
  }

  @Test
  void aHillOverWaterIsReciprocalAndAlikeOnRanksAndInAPropagator() {
    String near = "{ x = 70, depth = 0 }";
    String far = "{ x = 330, depth = 0 }";
    Simulation forth = hill(near, "[1e7, 0]", far);
    Seismograms traces = forth.run();
    float[] back = hill(far, "[0, 1e7]", near).run().trace("R.vx");
    assertThat(traces.names()).containsExactly("R.vx", "R.vz");
    assertThat(misfit(traces, "R.vz", t -> back[(int) Math.round(t / 0.008)])).isLessThan(1e-4);
    try (Propagator waves = Propagator.open(forth.threads(2).ranks(2))) {
      Seismograms first = waves.forward(waves.shots().getFirst());
      assertThat(waves.forward(waves.shots().getFirst()).toArray()).isDeepEqualTo(first.toArray());
      assertThat(Misfit.of(first, traces).worst()).isLessThan(1e-4);
    }
  }

  @Test
  void aLayerThatCropsOutAgreesWithKspaceButAShoreIsRefused() {
    String toml =
        TIME
            + """
            domain = { x = [0, 500], z = [0, 250] }
            model.layers = [
              { vp = 1500, density = 1000 },
              { top = [[0, 160], [150, 160], [400, -20], [500, -20]], vp = 1900, density = 1300 },
            ]
            sources = [{ type = 'pressure', position = [120, 70], %s }]
            receivers = [{ position = [420, 90] }, { position = [250, 30] }]
            """
                .formatted(WAVELET);
    Simulation unchecked = simulation(toml).verify(false);
    Misfit misfit =
        Misfit.of(unchecked.method(Method.SEM).run(), unchecked.method(Method.KSPACE).run());
    assertThat(misfit.worst()).isLessThan(0.03);
    assertThatThrownBy(() -> simulation(toml.replace("1900,", "1900, vs = 900,")).run())
        .hasMessageContaining("it has a shore");
  }

  @Test
  void openClGivesTheSameBits() {
    var _ = Needed.library(() -> Backends.devices("opencl"));
    Simulation simulation = simulation(WEDGE).order(4).spacing(40).absorbingPoints(4);
    assertThat(simulation.backend("opencl").device(0).run().toArray())
        .isDeepEqualTo(simulation.backend("cpu").run().toArray());
  }

  private static Simulation hill(String source, String force, String receiver) {
    return simulation(
            "sources = [{ type = 'force', position = %s, force = %s, %s }]\nreceivers = [{ name = 'R', position = %s }]\n"
                    .formatted(source, force, WAVELET, receiver)
                + HILL)
        .order(4)
        .spacing(20);
  }

  private static Simulation simulation(String toml) {
    return Simulation.of(Case.parse(toml, Path.of("."))).threads(1).listener(Listener.SILENT);
  }
}
