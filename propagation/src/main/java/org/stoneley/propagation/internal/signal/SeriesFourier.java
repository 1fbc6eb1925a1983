package org.stoneley.propagation.internal.signal;

import java.util.Arrays;
import org.apache.commons.math3.transform.DftNormalization;
import org.apache.commons.math3.transform.FastFourierTransformer;
import org.apache.commons.math3.transform.TransformType;

/** Transforms of short series, as pairs of real and imaginary parts. */
final class SeriesFourier {
  private SeriesFourier() {}

  /** The first power of two that is no smaller. */
  static int length(double atLeast) {
    return Integer.highestOneBit(Math.toIntExact(Math.max(2, (long) Math.ceil(atLeast)) - 1)) << 1;
  }

  /** The transform of a series padded with zeros, under the convention exp(-iωt). */
  static double[][] forward(double[] series, int length) {
    double[][] parts = {Arrays.copyOf(series, length), new double[length]};
    forward(parts);
    return parts;
  }

  /** The transform in place. */
  static void forward(double[][] parts) {
    FastFourierTransformer.transformInPlace(
        parts, DftNormalization.STANDARD, TransformType.FORWARD);
  }

  /** The inverse transform in place. */
  static void inverse(double[][] parts) {
    FastFourierTransformer.transformInPlace(
        parts, DftNormalization.STANDARD, TransformType.INVERSE);
  }
}
