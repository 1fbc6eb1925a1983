package org.stoneley.propagation.internal.verify;

import java.util.OptionalDouble;
import java.util.function.Function;
import java.util.function.Supplier;
import org.stoneley.compute.internal.Backend;
import org.stoneley.compute.internal.backends.Backends;

/**
 * The result of one case of {@code stoneley check} on a back end, compared with the CPU's.
 *
 * @param difference its relative distance from the cpu back end's result, unless it is that one
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared.
public record Compared(float[][] values, OptionalDouble difference) {
  public static final double LIMIT = 1e-4;

  public static Compared of(
      Supplier<Backend> tested, int threads, Function<Backend, float[][]> run) {
    float[][] values;
    try (Backend backend = tested.get()) {
      values = run.apply(backend);
      if (backend.name().equals("cpu")) {
        return new Compared(values, OptionalDouble.empty());
      }
    }
    float[][] reference;
    try (Backend cpu = Backends.open("cpu", threads)) {
      reference = run.apply(cpu);
    }
    double miss = 0;
    double size = 0;
    for (int row = 0; row < values.length; row++) {
      for (int n = 0; n < values[row].length; n++) {
        miss += Math.pow((double) values[row][n] - reference[row][n], 2);
        size += Math.pow(reference[row][n], 2);
      }
    }
    return new Compared(values, OptionalDouble.of(Math.sqrt(miss / size)));
  }
}
