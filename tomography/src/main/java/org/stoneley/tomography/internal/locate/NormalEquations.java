package org.stoneley.tomography.internal.locate;

import java.util.Arrays;
import org.stoneley.earth.internal.globe.ReferenceEllipsoid;

/** The normal equations of a location, in north, east and down (km), and time (s). */
final class NormalEquations {
  static final int DOWN = 2;
  static final int TIME = 3;

  /** An unknown that the picks say nothing of gets an error of the Earth's size. */
  private static final double PRIOR = 1 / (ReferenceEllipsoid.RADIUS * ReferenceEllipsoid.RADIUS);

  private final double[][] matrix = new double[4][4];
  private final double[] right = new double[4];

  void add(double[] derivatives, double residual, double weight) {
    for (int i = 0; i < 4; i++) {
      right[i] += weight * derivatives[i] * residual;
      for (int j = 0; j < 4; j++) {
        matrix[i][j] += weight * derivatives[i] * derivatives[j];
      }
    }
  }

  /** The damped step. Depth moves by {@code down}, unless that is NaN. */
  double[] step(double damping, double down) {
    boolean held = !Double.isNaN(down);
    double[][] inverse = inverse(damping, held);
    double[] step = new double[4];
    for (int i = 0; i < 4; i++) {
      for (int j = 0; j < 4; j++) {
        step[i] += inverse[i][j] * (right[j] - (held ? matrix[j][DOWN] * down : 0));
      }
    }
    step[DOWN] = held ? down : step[DOWN];
    return step;
  }

  /** The inverse by Gauss-Jordan sweeps. A held depth has a row and a column of zeros. */
  private double[][] inverse(double damping, boolean depthHeld) {
    double[][] a = Arrays.stream(matrix).map(double[]::clone).toArray(double[][]::new);
    // Space is damped alike in all directions, so that a poorly known depth does not leap.
    double space = (a[0][0] + a[1][1] + a[DOWN][DOWN]) / 3;
    for (int i = 0; i < 4; i++) {
      a[i][i] += PRIOR + (i == TIME ? 0 : damping * space);
    }
    for (int k = 0; k < 4; k++) {
      double scale = depthHeld && k == DOWN ? 0 : 1 / a[k][k];
      a[k][k] = 1;
      for (int j = 0; j < 4; j++) {
        a[k][j] *= scale;
      }
      for (int i = 0; i < 4; i++) {
        if (i != k) {
          double factor = a[i][k];
          a[i][k] = 0;
          for (int j = 0; j < 4; j++) {
            a[i][j] -= factor * a[k][j];
          }
        }
      }
    }
    return a;
  }

  /**
   * Errors at 95% (Flinn 1965).
   *
   * @param variance of a residual of unit weight
   * @param freedom the degrees of freedom with which that is known, which may be infinite
   */
  Solution.Errors errors(double variance, double freedom, boolean depthHeld) {
    double[][] c = inverse(0, depthHeld);
    // Twice the F distribution's 95% point for two unknowns, and Student's t by Fisher's series.
    double area =
        Double.isInfinite(freedom)
            ? -2 * Math.log(0.05)
            : freedom * (Math.pow(0.05, -2 / freedom) - 1);
    double line = 1.95996 + (2.37227 + (2.8225 + 2.5559 / freedom) / freedom) / freedom;
    double mean = (c[0][0] + c[1][1]) / 2;
    double half = Math.hypot((c[0][0] - c[1][1]) / 2, c[0][1]);
    return new Solution.Errors(
        Math.sqrt(area * variance * (mean + half)),
        Math.sqrt(area * variance * Math.max(mean - half, 0)),
        (Math.toDegrees(Math.atan2(2 * c[0][1], c[0][0] - c[1][1]) / 2) + 180) % 180,
        depthHeld ? Double.NaN : line * Math.sqrt(variance * c[DOWN][DOWN]),
        line * Math.sqrt(variance * c[TIME][TIME]));
  }
}
