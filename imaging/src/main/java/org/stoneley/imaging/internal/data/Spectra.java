package org.stoneley.imaging.internal.data;

import java.util.Arrays;
import org.apache.commons.math3.transform.DftNormalization;
import org.apache.commons.math3.transform.FastFourierTransformer;
import org.apache.commons.math3.transform.TransformType;

/** Fourier transforms of real traces. A spectrum is a pair of arrays: real parts, and imaginary. */
public final class Spectra {
  private Spectra() {}

  /** The first power of two that is at least twice a count, so that no lag wraps around. */
  public static int padded(int count) {
    return Integer.highestOneBit(2 * count - 1) << 1;
  }

  public static double[][] of(double[] samples, int length) {
    double[][] parts = {Arrays.copyOf(samples, length), new double[length]};
    FastFourierTransformer.transformInPlace(
        parts, DftNormalization.STANDARD, TransformType.FORWARD);
    return parts;
  }

  /** The real series of a spectrum times another, or times the other's conjugate. */
  public static double[] product(double[][] spectrum, double[][] other, boolean conjugate) {
    int length = spectrum[0].length;
    double[][] parts = new double[2][length];
    for (int k = 0; k < length; k++) {
      double imaginary = conjugate ? -other[1][k] : other[1][k];
      parts[0][k] = spectrum[0][k] * other[0][k] - spectrum[1][k] * imaginary;
      parts[1][k] = spectrum[0][k] * imaginary + spectrum[1][k] * other[0][k];
    }
    FastFourierTransformer.transformInPlace(
        parts, DftNormalization.STANDARD, TransformType.INVERSE);
    return parts[0];
  }

  /** From frequency 0 round to just under the rate of the samples. */
  public static double[] power(double[][] spectrum) {
    double[] power = new double[spectrum[0].length];
    Arrays.setAll(power, k -> spectrum[0][k] * spectrum[0][k] + spectrum[1][k] * spectrum[1][k]);
    return power;
  }

  public static double dot(double[] a, double[] b) {
    double sum = 0;
    for (int n = 0; n < a.length; n++) {
      sum += a[n] * b[n];
    }
    return sum;
  }
}
