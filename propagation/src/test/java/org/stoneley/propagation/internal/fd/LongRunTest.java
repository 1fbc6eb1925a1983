package org.stoneley.propagation.internal.fd;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Comparator;
import java.util.HashMap;
import java.util.Map;
import java.util.Random;
import java.util.function.ToDoubleFunction;
import java.util.stream.DoubleStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.stoneley.base.Plane;
import org.stoneley.base.Vec3;
import org.stoneley.compute.internal.Backend;
import org.stoneley.compute.internal.backends.Backends;
import org.stoneley.earth.internal.Material;
import org.stoneley.propagation.Domain;
import org.stoneley.propagation.Source;
import org.stoneley.propagation.TimeAxis;
import org.stoneley.propagation.internal.method.Accuracy;
import org.stoneley.propagation.internal.method.Scheme;
import org.stoneley.propagation.internal.method.Solver;
import org.stoneley.propagation.internal.problem.Problem;

@Tag("long")
class LongRunTest {
  /** The soft layer takes a finer grid, or it is fed waves at Nyquist, which do not travel. */
  @ParameterizedTest
  @EnumSource(names = {"CONSTANT_DENSITY", "ACOUSTIC_WITH_Q", "SOFT_LAYER", "SEABED_WITH_Q"})
  void theWavefieldDecaysOverFiftyThousandSteps(Scene scene) {
    double spacing = scene == Scene.SOFT_LAYER ? 20 : 30;
    double[] peaks =
        byTenth(scene.problem(1), spacing, 50_000, solver -> solver.peak().magnitude());
    // Rounding leaves a floor, which must not rise.
    assertThat(peaks[9]).isLessThan(1e-4 * peaks[0]).isLessThan(peaks[4] + 1e-6 * peaks[0]);
  }

  /** In a PML the backward guided waves of this box grow ten thousandfold in 3,000 steps. */
  @Test
  void softSoilOnRockInAThinBoxOnlyLosesEnergy() {
    Material soil = Material.lossless(1500, 400, 1700);
    Problem wide = Scene.problem(Scene.layers(Plane.atDepth(60), soil, Scene.Rocks.GRANITE), 1);
    var thin = new Domain(new Vec3(0, 20, 0), new Vec3(240, 60, 90), true);
    double[] energy =
        energyByTenth(
            new Problem(
                thin,
                wide.sampling(),
                wide.model(),
                6,
                wide.sources(),
                wide.receivers().subList(0, 1)),
            8000);
    assertThat(DoubleStream.of(energy).boxed()).isSortedAccordingTo(Comparator.reverseOrder());
    assertThat(energy[9]).isLessThan(0.01 * energy[0]);
  }

  /** Blocks of any material, fluids among them in half the cases, meet in every direction. */
  @ParameterizedTest
  @ValueSource(ints = {1, 2, 3, 4})
  void randomGroundIsStableAtThePlannedStep(int seed) {
    var random = new Random(seed);
    Map<Vec3, Material> blocks = new HashMap<>();
    var model =
        Scene.gridded(
            new int[] {25, 17, 21},
            new Vec3(10, 10, 10),
            at ->
                blocks.computeIfAbsent(
                    new Vec3(
                        Math.floor((at.x() + at.z() / 2) / 70),
                        Math.floor(at.y() / 50),
                        Math.floor((at.z() - at.x() / 3) / 40)),
                    _ -> {
                      double vs = 300 * Math.pow(10, random.nextDouble());
                      return seed % 2 == 0 && random.nextInt(3) == 0
                          ? Material.lossless(1500, 0, 1000)
                          : Material.lossless(
                              Math.min(6000, vs * random.nextDouble(1.5, 8)),
                              vs,
                              random.nextDouble(900, 3000));
                    }));
    double[] energy =
        energyByTenth(
            Scene.problem(
                model,
                1,
                new Source.Force(Scene.SHALLOW, Scene.WAVELET, new Vec3(1, 2, 3)),
                Scene.DEEP),
            2500);
    assertThat(energy[9]).isLessThan(energy[4]).isLessThan(Math.max(energy[0], energy[1]));
  }

  private static double[] energyByTenth(Problem brief, int steps) {
    return byTenth(brief, 30, steps, Solver::energy);
  }

  /** The most of a measure in each tenth of a run. */
  private static double[] byTenth(
      Problem brief, double spacing, int steps, ToDoubleFunction<Solver> measure) {
    Accuracy accuracy = Scene.fixed(0.1, spacing, 4);
    int samples = (int) (105 * steps * FiniteDifferences.plan(brief, accuracy).timeStep());
    Scheme scheme =
        FiniteDifferences.plan(
            new Problem(
                brief.domain(),
                new TimeAxis(0.01, samples),
                brief.model(),
                6,
                brief.sources(),
                brief.receivers()),
            accuracy);
    double[] most = new double[10];
    try (Backend backend = Backends.open("cpu", 1)) {
      Solver solver = scheme.start(backend);
      float[][] raw = new float[scheme.channels()][scheme.steps()];
      for (int n = 0; n < steps; n += 50) {
        solver.advance(n, 50, raw);
        int tenth = n * most.length / steps;
        most[tenth] = Math.max(most[tenth], measure.applyAsDouble(solver));
      }
    }
    return most;
  }
}
