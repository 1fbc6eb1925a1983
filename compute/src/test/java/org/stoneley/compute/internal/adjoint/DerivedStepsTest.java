package org.stoneley.compute.internal.adjoint;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.stoneley.compute.internal.Backend;
import org.stoneley.compute.internal.backends.Backends;
import org.stoneley.compute.internal.interpreter.Interpreter;
import org.stoneley.compute.internal.kernel.Box;
import org.stoneley.compute.internal.kernel.Field;
import org.stoneley.compute.internal.kernel.GridKernel;
import org.stoneley.compute.internal.kernel.Kernel;
import org.stoneley.compute.internal.kernel.Shape;

class DerivedStepsTest {
  static IntStream seeds() {
    return IntStream.range(0, 40);
  }

  @ParameterizedTest
  @MethodSource("seeds")
  void theAdjointIsTheTransposeOfBornAndOfTheSources(int seed) {
    var scheme = new RandomLinearScheme(seed, new Interpreter());
    List<float[]> change = scheme.change();
    float[] data = scheme.data();
    List<float[]> gradient = scheme.adjoint(data);
    float[] scattered = scheme.born(change);
    double inModel =
        IntStream.range(0, change.size())
            .mapToDouble(c -> dot(change.get(c), gradient.get(c)))
            .sum();
    assertThat(norm(scattered)).isPositive();
    assertThat(inModel)
        .isCloseTo(dot(scattered, data), within(1e-5 * norm(scattered) * norm(data)));
    float[] direct = scheme.forward(change, 0);
    assertThat(dot(scheme.signals(), gradient.getLast()))
        .isCloseTo(dot(direct, data), within(1e-5 * norm(direct) * norm(data)));
  }

  @ParameterizedTest
  @MethodSource("seeds")
  void bornIsTheDerivative(int seed) {
    var scheme = new RandomLinearScheme(seed, new Interpreter());
    List<float[]> change = scheme.change();
    float[] scattered = scheme.born(change);
    float h = 0x1p-8f;
    float[] above = scheme.forward(change, h);
    float[] below = scheme.forward(change, -h);
    float[] miss = new float[above.length];
    for (int n = 0; n < miss.length; n++) {
      miss[n] = (above[n] - below[n]) / (2 * h) - scattered[n];
    }
    assertThat(norm(miss)).isLessThan(1e-3 * (norm(scattered) + norm(above)));
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 2})
  void theCpuGivesTheInterpretersBits(int seed) {
    try (Backend cpu = Backends.open("cpu", 2)) {
      assertThat(results(seed, cpu)).isDeepEqualTo(results(seed, new Interpreter()));
    }
  }

  private static float[][] results(int seed, Backend backend) {
    var scheme = new RandomLinearScheme(seed, backend);
    List<float[]> results = new ArrayList<>(scheme.adjoint(scheme.data()));
    results.add(scheme.born(scheme.change()));
    return results.toArray(float[][]::new);
  }

  @Test
  void whatIsNotLinearIsRefused() {
    Backend backend = new Interpreter();
    Box box = Box.of(4, 4, 4);
    Field wave = backend.allocate("wave", Shape.volume(box, 1));
    Field speed = backend.allocate("speed", Shape.volume(box, 1));
    Map.of(
            wave.times(wave), "by itself",
            wave.plus(speed), "no wavefield",
            wave.max(wave.times(2)), "maximum",
            wave.times(speed.times(speed)), "not a factor by itself")
        .forEach((value, cause) -> {
          Kernel kernel = GridKernel.over("odd", box).set(wave, value).build();
          assertThatThrownBy(() ->
                  new DerivedSteps(List.of(List.of(kernel)), Set.of(speed), backend::allocate))
              .hasMessageContaining(cause);
        });
  }

  private static double dot(float[] a, float[] b) {
    return IntStream.range(0, a.length).mapToDouble(n -> (double) a[n] * b[n]).sum();
  }

  private static double norm(float[] a) {
    return Math.sqrt(dot(a, a));
  }
}
