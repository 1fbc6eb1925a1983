package org.stoneley.propagation.internal.signal;

import java.util.Arrays;
import java.util.stream.IntStream;

/** Arithmetic on evenly spaced samples. */
public final class Series {
  private static final int SLOPE_POINTS = 8;

  private Series() {}

  /** The samples times a factor, in single precision. */
  public static float[] floats(double[] samples, double scale) {
    float[] floats = new float[samples.length];
    for (int n = 0; n < floats.length; n++) {
      floats[n] = (float) (samples[n] * scale);
    }
    return floats;
  }

  /** The samples times a factor, in double precision. */
  public static double[] doubles(float[] samples, double scale) {
    double[] doubles = new double[samples.length];
    Arrays.setAll(doubles, n -> scale * samples[n]);
    return doubles;
  }

  /** The running sum, times a step: the integral to half a step after each sample. */
  public static double[] summed(double[] samples, double step) {
    double[] sums = new double[samples.length];
    for (int n = 0; n < sums.length; n++) {
      sums[n] = (n > 0 ? sums[n - 1] : 0) + step * samples[n];
    }
    return sums;
  }

  /** The change since the sample before, over a step: the slope half a step before each sample. */
  public static double[] differenced(double[] samples, double step) {
    double[] slopes = new double[samples.length];
    Arrays.setAll(slopes, n -> (samples[n] - (n > 0 ? samples[n - 1] : 0)) / step);
    return slopes;
  }

  /** The same slopes, of the polynomial through the nearest eight samples. */
  public static double[] slopes(double[] samples, double step) {
    int count = Math.min(SLOPE_POINTS, samples.length);
    double[][] weights = new double[count][];
    Arrays.setAll(weights, n -> slopeWeights(n - 0.5, count));
    double[] slopes = new double[samples.length];
    for (int n = 0; n < slopes.length; n++) {
      int first = Math.clamp(n - count / 2, 0, samples.length - count);
      for (int t = 0; t < count; t++) {
        slopes[n] += weights[n - first][t] * samples[first + t] / step;
      }
    }
    return slopes;
  }

  /** The derivatives of Lagrange's weights, at a place that is no sample's. */
  private static double[] slopeWeights(double at, int count) {
    double[] values = lagrange(at, count);
    double sum = IntStream.range(0, count).mapToDouble(n -> 1 / (at - n)).sum();
    return IntStream.range(0, count).mapToDouble(n -> values[n] * (sum - 1 / (at - n))).toArray();
  }

  /** The largest magnitude, or NaN if any sample is. */
  public static float peak(float[] samples) {
    float peak = 0;
    for (float sample : samples) {
      peak = Math.max(peak, Math.abs(sample));
    }
    return peak;
  }

  /** The largest magnitude. */
  public static double peak(double[] samples) {
    return Arrays.stream(samples).map(Math::abs).reduce(0, Math::max);
  }

  /** Lagrange's weights for a place among so many samples, of which the first lies at 0. */
  public static double[] lagrange(double at, int count) {
    double[] nodes = new double[count];
    Arrays.setAll(nodes, n -> n);
    return lagrange(at, nodes);
  }

  /** The same for samples at any places. */
  public static double[] lagrange(double at, double[] nodes) {
    double[] weights = new double[nodes.length];
    for (int n = 0; n < nodes.length; n++) {
      weights[n] = 1;
      for (int other = 0; other < nodes.length; other++) {
        weights[n] *= other == n ? 1 : (at - nodes[other]) / (nodes[n] - nodes[other]);
      }
    }
    return weights;
  }
}
