package org.stoneley.propagation.internal.fd;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.OptionalDouble;
import java.util.OptionalInt;
import java.util.Random;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.stoneley.compute.internal.Backend;
import org.stoneley.compute.internal.backends.Backends;
import org.stoneley.compute.internal.kernel.Field;
import org.stoneley.propagation.internal.method.Accuracy;
import org.stoneley.propagation.internal.method.Scheme;
import org.stoneley.propagation.internal.method.Solver;

/** The generated code of the real solver, against itself and against the interpreter. */
class SameBitsTest {

  @ParameterizedTest
  @EnumSource
  void threadsDoNotChangeTheTraces(Scene scene) {
    Accuracy accuracy = Scene.fixed(0.1, 23, 6);
    float[][] alone = Scene.run(scene.problem(0.5), accuracy, "cpu", 1);
    assertThat(Scene.misfit(new float[alone[0].length], Scene.doubles(alone[0]))).isOne();
    for (int threads : new int[] {2, 3, 7}) {
      assertThat(Scene.run(scene.problem(0.5), accuracy, "cpu", threads)).isDeepEqualTo(alone);
    }
  }

  @ParameterizedTest
  @CsvSource({
    "CONSTANT_DENSITY, 16",
    "CONSTANT_DENSITY, 4",
    "ACOUSTIC_WITH_Q, 10",
    "SOFT_LAYER, 6",
    "SEABED_WITH_Q, 16",
    "SLOPING_SEABED, 6",
    "SMOOTH_ROCK, 4"
  })
  void everyKernelEqualsTheInterpreter(Scene scene, int order) {
    var accuracy =
        new Accuracy(
            0.1,
            OptionalDouble.of(47),
            OptionalInt.of(order),
            OptionalDouble.empty(),
            OptionalInt.of(5));
    Scheme scheme = FiniteDifferences.plan(scene.problem(0.5), accuracy);
    assertThat(fromNoise(scheme, "cpu")).isDeepEqualTo(fromNoise(scheme, "interpreter"));
  }

  /** Noise in every field lets three steps reach every term at every point. */
  private static float[][] fromNoise(Scheme scheme, String name) {
    try (Backend backend = Backends.open(name, 2)) {
      Solver solver = scheme.start(backend);
      var random = new Random(1);
      List<float[]> results = new ArrayList<>();
      for (Field field : solver.state()) {
        float[] values = new float[(int) field.shape().box().points()];
        for (int n = 0; n < values.length; n++) {
          values[n] = random.nextFloat() - 0.5f;
        }
        field.write(field.shape().box(), values);
        results.add(values);
      }
      float[][] raw = new float[scheme.channels()][scheme.steps()];
      solver.advance(scheme.steps() / 2, 3, raw);
      for (int f = 0; f < results.size(); f++) {
        Field field = solver.state().get(f);
        field.read(field.shape().box(), results.get(f));
      }
      results.addAll(List.of(raw));
      return results.toArray(float[][]::new);
    }
  }
}
