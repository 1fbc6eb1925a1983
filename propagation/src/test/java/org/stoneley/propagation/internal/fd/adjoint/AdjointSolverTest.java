package org.stoneley.propagation.internal.fd.adjoint;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.stoneley.compute.internal.Backend;
import org.stoneley.compute.internal.backends.Backends;
import org.stoneley.earth.Property;
import org.stoneley.propagation.internal.devices.Needed;
import org.stoneley.propagation.internal.problem.Problem;
import org.stoneley.propagation.internal.signal.Series;

class AdjointSolverTest {
  /**
   * A scene on a back end. Each trace is weighed by one over its size, since their units differ.
   */
  private static final class Trial implements AutoCloseable {
    final AdjointScene scene;
    final DifferentiablePlan plan;
    final Backend backend;
    final AdjointSolver solver;
    final Problem shot;
    final Random random = new Random(7);

    Trial(AdjointScene scene, String name, UnaryOperator<StoragePlan> storage) {
      this.scene = scene;
      if (name.equals("opencl")) {
        Needed.library(() -> Backends.devices(name));
      }
      plan = scene.plan();
      backend = Backends.open(name, 1);
      solver =
          new AdjointSolver(
              plan, storage.apply(AdjointSolver.storage(plan, backend, 50, 1L << 30)), backend);
      shot = plan.place(scene.shot());
    }

    float[] noise(int count, double size) {
      return Series.floats(random.doubles(count, -1, 1).toArray(), size);
    }

    float[][] noiseLike(float[][] traces) {
      return Stream.of(traces)
          .map(row -> noise(row.length, Series.peak(row) > 0 ? 1.0 / Series.peak(row) : 0))
          .toArray(float[][]::new);
    }

    /** A share of a property that is rough from sample to sample, out to the model's edges. */
    float[] change(Property property) {
      float[] values = scene.model().samples(property);
      float[] free = scene.grid().sample(at -> scene.isFree(at) ? 1 : 0);
      for (int n = 0; n < values.length; n++) {
        values[n] *= free[n] * (0.5f + random.nextFloat(-0.5f, 0.5f));
      }
      return values;
    }

    @Override
    public void close() {
      solver.close();
      backend.close();
    }
  }

  @ParameterizedTest
  @EnumSource
  void everyFeatureHasItsDerivativeAndItsTranspose(AdjointScene scene) {
    check(scene, "cpu");
  }

  /** A driver takes some 10 s to compile each scene. */
  static List<AdjointScene> onOpenCl() {
    return Boolean.getBoolean("stoneley.exhaustive")
        ? List.of(AdjointScene.values())
        : List.of(AdjointScene.ELASTIC_WITH_Q_UNDER_WATER);
  }

  @ParameterizedTest
  @MethodSource("onOpenCl")
  void soDoesOpenCl(AdjointScene scene) {
    check(scene, "opencl");
  }

  private static void check(AdjointScene scene, String backend) {
    try (Trial trial = new Trial(scene, backend, storage -> storage)) {
      // One scene's steps are so long that each of them is coupled.
      assertThat(trial.plan.stride() > 1).isEqualTo(scene != AdjointScene.CONSTANT_DENSITY_3D);
      float[][] traces = trial.solver.forward(trial.shot);
      float[][] data = trial.noiseLike(traces);
      ShotGradient gradient = trial.solver.gradient(trial.shot, _ -> data);
      int samples = traces[0].length;
      float[] wavelet = trial.noise(samples, 1);
      assertTransposes(
          scene + " wavelet",
          trial.solver.born(trial.shot, Map.of(), wavelet),
          data,
          wavelet,
          gradient.byWavelet());
      for (Property property : trial.plan.parameters()) {
        float[] change = trial.change(property);
        float[] slope = gradient.byModel().get(property);
        float[][] scattered =
            trial.solver.born(trial.shot, Map.of(property, change), new float[samples]);
        assertTransposes(scene + " " + property, scattered, data, change, slope);
        assertSecondOrder(trial, property, change, traces, scattered);
      }
    }
  }

  /** The product is held to its usual size for noise, since it may itself happen to be small. */
  private static void assertTransposes(
      String what, float[][] scattered, float[][] data, float[] change, float[] slope) {
    double inData = 0;
    double squares = 0;
    for (int row = 0; row < data.length; row++) {
      inData += dot(scattered[row], data[row]);
      squares += dot(scattered[row], scattered[row]) * dot(data[row], data[row]) / data[row].length;
    }
    assertThat(squares).isPositive();
    assertThat(dot(change, slope))
        .as(what)
        .isCloseTo(inData, within(1e-4 * Math.max(Math.abs(inData), Math.sqrt(squares))));
  }

  /** What Born leaves of the traces' change falls fourfold as the model's change is halved. */
  private static void assertSecondOrder(
      Trial trial, Property property, float[] change, float[][] traces, float[][] scattered) {
    double[] left = new double[3];
    for (int halvings = 0; halvings < left.length; halvings++) {
      float h = Math.scalb(0.04f, -halvings);
      float[] values = trial.scene.model().samples(property);
      for (int n = 0; n < values.length; n++) {
        values[n] += h * change[n];
      }
      trial.solver.setModel(trial.scene.model().with(property, values));
      float[][] changed = trial.solver.forward(trial.shot);
      for (int row = 0; row < traces.length; row++) {
        double size = Series.peak(traces[row]);
        for (int n = 0; size > 0 && n < traces[row].length; n++) {
          left[halvings] +=
              Math.pow((changed[row][n] - traces[row][n] - h * scattered[row][n]) / size, 2);
        }
      }
    }
    trial.solver.setModel(trial.scene.model());
    for (int n = 1; n < left.length; n++) {
      assertThat(Math.log(left[n - 1] / left[n]) / Math.log(4))
          .as("the order in %s", property)
          .isBetween(1.9, 2.1);
    }
  }

  @ParameterizedTest
  @EnumSource(names = {"CONSTANT_DENSITY", "ELASTIC_WITH_Q_UNDER_WATER"})
  void checkpointsChangeNoBit(AdjointScene scene) {
    List<float[]> slopes = new ArrayList<>();
    for (int held : new int[] {0, 4}) {
      try (Trial trial =
          new Trial(
              scene, "cpu", all -> held == 0 ? all : new StoragePlan(all.frames(), held, 2, 0))) {
        slopes.add(trial.solver.gradient(trial.shot, trial::noiseLike).byModel().get(Property.VP));
      }
    }
    assertThat(slopes.getLast()).isEqualTo(slopes.getFirst());
    assertThat(Series.peak(slopes.getFirst())).isPositive();
  }

  private static double dot(float[] a, float[] b) {
    return IntStream.range(0, a.length).mapToDouble(n -> (double) a[n] * b[n]).sum();
  }
}
