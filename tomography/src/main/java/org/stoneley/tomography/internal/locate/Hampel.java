package org.stoneley.tomography.internal.locate;

import java.util.Arrays;
import java.util.stream.DoubleStream;

/**
 * Hampel's redescending loss on a residual in standard deviations: least squares up to 2, a steady
 * pull up to 4, and none from 8 on. On Gaussian errors it is 99% as efficient as least squares.
 */
public final class Hampel {
  private static final double A = 2;
  private static final double B = 4;
  private static final double C = 8;

  private Hampel() {}

  /** The residual's weight in least squares. A missing one has none. */
  public static double weight(double residual) {
    double r = Math.abs(residual);
    return r <= A ? 1 : r <= B ? A / r : r < C ? A * (C - r) / ((C - B) * r) : 0;
  }

  /** Half the square of a small residual, and the same for all from 8 on. */
  public static double loss(double residual) {
    double r = Math.abs(residual);
    if (r <= B) {
      return r <= A ? r * r / 2 : A * (r - A / 2);
    }
    double left = r < C ? C - r : 0;
    return A * (B - A / 2) + A * ((C - B) - left * left / (C - B)) / 2;
  }

  /**
   * The standard deviation that the median size of these residuals implies, or 0 if there are none.
   */
  public static double spread(DoubleStream residuals) {
    return spread(residuals.toArray());
  }

  /** The same of an array, which it overwrites. */
  public static double spread(double[] residuals) {
    for (int i = 0; i < residuals.length; i++) {
      residuals[i] = Math.abs(residuals[i]);
    }
    return 1.4826 * median(residuals);
  }

  /** The median of the finite values, or 0 if there are none. */
  public static double median(DoubleStream values) {
    return median(values.toArray());
  }

  private static double median(double[] values) {
    int count = 0;
    for (double value : values) {
      if (Double.isFinite(value)) {
        values[count++] = value;
      }
    }
    Arrays.sort(values, 0, count);
    return count == 0 ? 0 : (values[(count - 1) / 2] + values[count / 2]) / 2;
  }
}
