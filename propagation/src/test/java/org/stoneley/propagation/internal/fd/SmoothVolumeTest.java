package org.stoneley.propagation.internal.fd;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.stoneley.base.Vec3;
import org.stoneley.compute.internal.Backend;
import org.stoneley.compute.internal.backends.Backends;
import org.stoneley.earth.internal.Material;
import org.stoneley.propagation.internal.method.Scheme;
import org.stoneley.propagation.internal.method.Solver;

/** Density that changes gently along all three axes, so that one buoyancy serves x and y. */
class SmoothVolumeTest {
  @ParameterizedTest
  @ValueSource(doubles = {0, 0.55})
  void itsEnergyIsNearlyThatOfUniformGroundOnAnyNumberOfThreads(double shear) {
    Scheme smooth = plan(shear, 0.01);
    assertThat(energy(smooth, 2)).isEqualTo(energy(smooth, 1));
    assertThat(energy(smooth, 1) / energy(plan(shear, 0.001), 1)).isBetween(0.95, 1.05);
  }

  private static Scheme plan(double shear, double change) {
    var model =
        Scene.gridded(
            new int[] {25, 17, 21},
            new Vec3(10, 10, 10),
            at ->
                Material.lossless(
                    3000, 3000 * shear, 2000 * (1 + change * (at.x() + at.y() + at.z()) / 600)));
    return FiniteDifferences.plan(Scene.problem(model, 1), Scene.fixed(0.1, 10, 4));
  }

  private static double energy(Scheme scheme, int threads) {
    try (Backend backend = Backends.open("cpu", threads)) {
      Solver solver = scheme.start(backend);
      float[][] raw = new float[scheme.channels()][scheme.steps()];
      for (int step = 0; step < 150; step += 50) {
        solver.advance(step, 50, raw);
      }
      return solver.energy();
    }
  }
}
