package org.stoneley.waves.internal.fd;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.stoneley.compute.internal.Backend;
import org.stoneley.compute.internal.backends.Backends;
import org.stoneley.earth.internal.EarthModel;
import org.stoneley.earth.internal.Material;
import org.stoneley.earth.internal.Plane;
import org.stoneley.waves.internal.method.Accuracy;
import org.stoneley.waves.internal.method.Scheme;
import org.stoneley.waves.internal.method.Solver;

class LongRunTest {
  @ParameterizedTest
  @EnumSource(names = {"CONSTANT_DENSITY", "ACOUSTIC_WITH_Q", "SOFT_LAYER", "SEABED_WITH_Q"})
  void theWavefieldDecaysOverFiftyThousandSteps(Scene scene) {
    double[] peaks = peaksByTenth(scene.model, 50_000);
    // Rounding leaves a floor, which must not rise.
    assertThat(peaks[9]).isLessThan(1e-4 * peaks[0]).isLessThan(peaks[4] + 1e-6 * peaks[0]);
  }

  /** Without the layers' drag this grows ten thousandfold in 3,000 steps. */
  @Test
  void backwardWavesInSoftSoilDoNotGrow() {
    Material soil = Material.lossless(1500, 400, 1700);
    double[] peaks = peaksByTenth(Scene.layers(Plane.atDepth(60), soil, Scene.Rocks.GRANITE), 6000);
    assertThat(peaks[9]).isLessThan(peaks[4]).isLessThan(0.1 * peaks[0]);
  }

  private static double[] peaksByTenth(EarthModel model, int steps) {
    Accuracy accuracy = Scene.fixed(0.1, 30, 4);
    double step = FiniteDifferences.plan(Scene.problem(model, 1), accuracy).timeStep();
    Scheme scheme = FiniteDifferences.plan(Scene.problem(model, 1.02 * steps * step), accuracy);
    double[] peaks = new double[10];
    try (Backend backend = Backends.open("cpu", 1)) {
      Solver solver = scheme.start(backend);
      float[][] raw = new float[scheme.channels()][scheme.steps()];
      for (int n = 0; n < steps; n += 50) {
        solver.advance(n, 50, raw);
        int tenth = n * peaks.length / steps;
        peaks[tenth] = Math.max(peaks[tenth], solver.peak().magnitude());
      }
    }
    return peaks;
  }
}
