package org.stoneley.propagation.internal.averaging;

import java.util.Arrays;

/** The quadrature weights that average a gridded model along one axis, and their use on lines. */
public final class FilterWeights {
  /** The least share of a plain value that its low-pass value may be. */
  private static final float FLOOR = (float) (1 - SmoothStep.LARGEST_DIP);

  private FilterWeights() {}

  /** Weights that sum to 1, so that a uniform model stays as it is. */
  public static float[] normalised(double[] weights) {
    double total = Arrays.stream(weights).sum();
    float[] shares = new float[weights.length];
    for (int t = 0; t < shares.length; t++) {
      shares[t] = (float) (weights[t] / total);
    }
    return shares;
  }

  /** Adds one node's line of values, times its weight. */
  public static void accumulate(float[] sum, float weight, float[] values) {
    // A fluid's infinite compliance must not meet a weight of zero.
    if (weight != 0) {
      for (int n = 0; n < sum.length; n++) {
        sum[n] += weight * values[n];
      }
    }
  }

  /** The reciprocals of some values, as a harmonic mean needs them. */
  public static float[] inverse(float[] values) {
    float[] inverse = new float[values.length];
    for (int n = 0; n < inverse.length; n++) {
      inverse[n] = 1 / values[n];
    }
    return inverse;
  }

  /** Keeps low-pass values near their cell averages, and drops them beside a fluid. */
  public static void limit(float[] sharp, float[] averaged) {
    for (int n = 0; n < sharp.length; n++) {
      float value = sharp[n];
      float plain = averaged[n];
      if (!(value >= plain * FLOOR && value * FLOOR <= plain)) {
        sharp[n] = !Float.isFinite(value) ? plain : value < plain ? plain * FLOOR : plain / FLOOR;
      }
    }
  }

  /** Keeps low-pass values from dipping far below the least values that they are made from. */
  public static void limitDip(float[] sharp, float[] least) {
    for (int n = 0; n < sharp.length; n++) {
      sharp[n] = Math.max(sharp[n], FLOOR * least[n]);
    }
  }
}
