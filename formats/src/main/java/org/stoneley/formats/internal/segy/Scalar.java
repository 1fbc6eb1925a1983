package org.stoneley.formats.internal.segy;

import java.util.Arrays;
import java.util.Optional;
import java.util.stream.Stream;

/** A SEG-Y header's scalar: the power of ten, up to 10,000, that divides its stored integers. */
public record Scalar(int divisor) {
  /** The smallest divisor that keeps every value, or else the largest that does not overflow. */
  public static Optional<Scalar> fitting(double[] values, int largest) {
    return holding(values, largest)
        .filter(scalar -> scalar.error(values) <= 1e-13 * size(values))
        .findFirst()
        .or(() -> finest(values, largest));
  }

  /** The largest divisor with which no value overflows. */
  static Optional<Scalar> finest(double[] values, int largest) {
    return holding(values, largest).reduce((_, finer) -> finer);
  }

  private static Stream<Scalar> holding(double[] values, int largest) {
    double size = size(values);
    return Stream.of(1, 10, 100, 1000, 10_000)
        .filter(divisor -> size * divisor <= largest)
        .map(Scalar::new);
  }

  private static double size(double[] values) {
    return Arrays.stream(values).map(Math::abs).max().orElse(0);
  }

  /** Applies a scalar as a header gives it: positive multiplies, negative divides, 0 means 1. */
  public static double apply(double code, double stored) {
    return code < 0 ? stored / -code : stored * Math.max(code, 1);
  }

  /** The most that storing moves any of the values. */
  double error(double[] values) {
    return Arrays.stream(values)
        .map(v -> Math.abs(store(v) / (double) divisor - v))
        .max()
        .orElse(0);
  }

  int store(double value) {
    return (int) Math.round(value * divisor);
  }

  /** The scalar as a header gives it. */
  public int code() {
    return divisor == 1 ? 1 : -divisor;
  }
}
