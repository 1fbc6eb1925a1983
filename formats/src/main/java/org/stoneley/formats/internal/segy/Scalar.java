package org.stoneley.formats.internal.segy;

import java.util.Arrays;
import java.util.Optional;

/** A SEG-Y header's scalar: the power of ten, up to 10,000, that divides its stored integers. */
public record Scalar(int divisor) {
  /** The smallest divisor that keeps every value, or else the largest that does not overflow. */
  public static Optional<Scalar> fitting(double[] values, int largest) {
    double size = Arrays.stream(values).map(Math::abs).max().orElse(0);
    Scalar best = null;
    for (int divisor = 1; divisor <= 10_000 && size * divisor <= largest; divisor *= 10) {
      best = new Scalar(divisor);
      if (best.error(values) <= 1e-13 * size) {
        break;
      }
    }
    return Optional.ofNullable(best);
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
