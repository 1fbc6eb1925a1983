package org.stoneley.tomography.internal.locate;

import java.util.Arrays;
import org.stoneley.earth.internal.globe.ReferenceEllipsoid;

/** The normal equations of a location, in north, east and down (km), and time (s). */
public final class NormalEquations {
  static final int DOWN = 2;
  static final int TIME = 3;

  /** An unknown that the picks say nothing of gets an error of the Earth's size. */
  private static final double PRIOR = 1 / (ReferenceEllipsoid.RADIUS * ReferenceEllipsoid.RADIUS);

  /** Row by row. */
  private final double[] matrix = new double[16];

  private final double[] right = new double[4];

  void add(double[] derivatives, double residual, double weight) {
    for (int i = 0; i < 4; i++) {
      right[i] += weight * derivatives[i] * residual;
      for (int j = 0; j < 4; j++) {
        matrix[4 * i + j] += weight * derivatives[i] * derivatives[j];
      }
    }
  }

  /** The damped step. Depth moves by {@code down}, unless that is NaN. */
  double[] step(double damping, double down) {
    boolean held = !Double.isNaN(down);
    double[] inverse = inverse(damping, held);
    double[] step = new double[4];
    for (int i = 0; i < 4; i++) {
      for (int j = 0; j < 4; j++) {
        step[i] += inverse[4 * i + j] * (right[j] - (held ? matrix[4 * j + DOWN] * down : 0));
      }
    }
    step[DOWN] = held ? down : step[DOWN];
    return step;
  }

  private double[] inverse(double damping, boolean depthHeld) {
    double[] a = matrix.clone();
    // Space is damped alike in all directions, so that a poorly known depth does not leap.
    double space = (a[0] + a[5] + a[10]) / 3;
    for (int i = 0; i < 4; i++) {
      a[5 * i] += PRIOR + (i == TIME ? 0 : damping * space);
    }
    invert(a, 0, depthHeld);
    return a;
  }

  /**
   * Inverts the positive definite 4 × 4 matrix that starts at a place in an array, by Gauss-Jordan
   * sweeps. A held depth gets a row and a column of zeros.
   */
  public static void invert(double[] a, int at, boolean depthHeld) {
    for (int k = 0; k < 4; k++) {
      int pivot = at + 4 * k;
      double scale = depthHeld && k == DOWN ? 0 : 1 / a[pivot + k];
      a[pivot + k] = 1;
      for (int j = 0; j < 4; j++) {
        a[pivot + j] *= scale;
      }
      for (int row = at; row < at + 16; row += 4) {
        if (row != pivot) {
          double factor = a[row + k];
          a[row + k] = 0;
          for (int j = 0; j < 4; j++) {
            a[row + j] -= factor * a[pivot + j];
          }
        }
      }
    }
  }

  /**
   * Errors at 95%.
   *
   * @param variance of a residual of unit weight
   * @param freedom the degrees of freedom with which that is known, which may be infinite
   */
  Solution.Errors errors(double variance, double freedom, boolean depthHeld) {
    double[] covariance = inverse(0, depthHeld);
    Arrays.setAll(covariance, k -> variance * covariance[k]);
    covariance[5 * DOWN] = depthHeld ? Double.NaN : covariance[5 * DOWN];
    return Solution.Errors.of(covariance, freedom);
  }
}
