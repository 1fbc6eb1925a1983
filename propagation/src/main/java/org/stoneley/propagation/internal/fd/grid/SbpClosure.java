package org.stoneley.propagation.internal.fd.grid;

import java.util.Arrays;
import org.stoneley.propagation.internal.signal.LeastSquares;

/**
 * Differences across a slab that ends on a face at each side, in units of its inner spacing.
 *
 * <p>The operator sums by parts. With a matrix Q and positive weights H, the derivative at centres
 * is {@code Q f / H} and that at faces is {@code -Qᵀ g / H}. So the scheme keeps energy and is
 * reciprocal, g = 0 holds at a free end, and two slabs join by sharing a face, as finite elements
 * do. Q is no wider than the inner stencil.
 *
 * <p>The first points crowd towards each end, as Gauss points do. That cuts the error in a Rayleigh
 * wave's speed more than tenfold, for 12% of the time step. With the points fixed, Q and H come
 * from one linear fit.
 */
final class SbpClosure {
  /** The rows at each end that differ from the inner stencil. */
  static final int DEPTH = 5;

  /**
   * How far each point, in half steps from the end, lies short of its even place. Both lists
   * minimise the Rayleigh wave's error while the operator's norm grows by 1.4 at most.
   */
  private static final double[] SHIFTS = {0, 0.249, 0.391, 0.370, 0.360, 0.311, 0.296, 0.277};

  private static final double[] ORDER_4_SHIFTS = {
    0, 0.245, 0.340, 0.337, 0.301, 0.262, 0.233, 0.221
  };

  /** Lobatto faces and Gauss centres for 1 to 4 cells, as fractions, up to the middle. */
  private static final double[][] THIN = {
    {0, 0.5},
    {0, 0.211324865, 0.5},
    {0, 0.112701665, 0.276393202, 0.5},
    {0, 0.069431844, 0.172673165, 0.330009478, 0.5}
  };

  private final int cells;
  private final int radius;

  /** The cells that were fitted. A thicker slab repeats the middle one. */
  private final int fitted;

  private final double[] position;
  private final double[] weight;
  private final double[][] matrix;

  SbpClosure(Stencil stencil, int cells, double wavenumber) {
    this.cells = cells;
    radius = stencil.radius();
    fitted = Math.min(cells, 2 * (DEPTH + radius));
    position = place(fitted, radius == 2 ? ORDER_4_SHIFTS : SHIFTS);
    weight = new double[2 * fitted + 1];
    Arrays.fill(weight, 1);
    matrix = new double[fitted][fitted + 1];
    for (int i = 0; i < fitted; i++) {
      for (int j = Math.max(0, i - radius + 1); j <= Math.min(fitted, i + radius); j++) {
        matrix[i][j] = j > i ? stencil.coefficient(j - i - 1) : -stencil.coefficient(i - j);
      }
    }
    fit(Math.clamp(wavenumber, 0.6, 2));
  }

  /** The cells that a slab needs beyond its thickness in spacings, for each closed end. */
  static double crowding(int radius) {
    double[] shifts = radius == 2 ? ORDER_4_SHIFTS : SHIFTS;
    return shifts[shifts.length - 1];
  }

  private static double[] place(int cells, double[] shifts) {
    int last = shifts.length - 1;
    double length = cells - 2 * shifts[last];
    double[] position = new double[2 * cells + 1];
    for (int s = 0; s <= cells; s++) {
      double far = shifts[last] - shifts[Math.min(2 * cells - s, last)];
      position[s] =
          cells <= THIN.length
              ? length * THIN[cells - 1][s]
              : s / 2.0 - shifts[Math.min(s, last)] - far;
      position[2 * cells - s] = length - position[s];
    }
    return position;
  }

  /** Changes the ends, alike on both sides, so that both derivatives suit the trial waves. */
  private void fit(double wavenumber) {
    int[][] entry = new int[fitted][fitted + 1];
    int[] weightAt = new int[2 * fitted + 1];
    int unknowns = 0;
    for (int i = 0; i < Math.min(DEPTH, fitted); i++) {
      for (int j = Math.max(0, i - radius + 1); j <= Math.min(fitted, i + radius); j++) {
        if (j <= DEPTH && entry[i][j] == 0) {
          entry[i][j] = ++unknowns;
          entry[fitted - 1 - i][fitted - j] = -unknowns;
        }
      }
    }
    for (int s = 0; s <= Math.min(2 * DEPTH, fitted); s++) {
      weightAt[s] = ++unknowns;
      weightAt[2 * fitted - s] = unknowns;
    }
    var system = new LeastSquares(unknowns, 1e-2);
    for (TrialWave wave : TrialWave.upTo(wavenumber)) {
      for (int s = 0; s <= 2 * fitted; s++) {
        // Waves from this end need not fit the other, which has its mirror image.
        if (weightAt[s] != 0 && (s <= 2 * DEPTH || fitted <= 2 * DEPTH)) {
          addEquation(system, new double[unknowns], wave, s, entry, weightAt[s]);
        }
      }
    }
    double[] change = system.solve();
    for (int i = 0; i < fitted; i++) {
      for (int j = 0; j <= fitted; j++) {
        int unknown = entry[i][j];
        matrix[i][j] += unknown == 0 ? 0 : Integer.signum(unknown) * change[Math.abs(unknown) - 1];
      }
    }
    for (int s = 0; s <= 2 * fitted; s++) {
      weight[s] += weightAt[s] == 0 ? 0 : change[weightAt[s] - 1];
    }
  }

  /** Asks for the right derivative at point s, which is a face if even and a centre if odd. */
  private void addEquation(
      LeastSquares system, double[] row, TrialWave wave, int s, int[][] entry, int weightUnknown) {
    boolean face = s % 2 == 0;
    double residual = -weight[s] * wave.slope(position[s]);
    row[weightUnknown - 1] = -wave.slope(position[s]);
    for (int other = face ? 1 : 0; other <= 2 * fitted; other += 2) {
      int i = (face ? other : s) / 2;
      int j = (face ? s : other) / 2;
      double value = (face ? -1 : 1) * wave.at(position[other]);
      residual += matrix[i][j] * value;
      if (entry[i][j] != 0) {
        row[Math.abs(entry[i][j]) - 1] += Integer.signum(entry[i][j]) * value;
      }
    }
    // The boundary terms of integration by parts.
    residual += s == 0 ? -wave.at(0) : s == 2 * fitted ? wave.at(position[s]) : 0;
    system.add(row, -residual, wave.weight());
  }

  /** The place of the point s half steps in: face s/2 if even, else centre s/2. */
  double position(int s) {
    int inserted = inserted(s / 2);
    return position[s - 2 * inserted] + inserted;
  }

  double weight(int s) {
    return weight[s - 2 * inserted(s / 2)];
  }

  /** Q at a centre and a face. */
  double entry(int centre, int face) {
    int inserted = inserted(centre);
    int j = face - inserted;
    return face < 0 || face > cells || j < 0 || j > fitted ? 0 : matrix[centre - inserted][j];
  }

  /** How many repeats of the middle cell lie before this one. */
  private int inserted(int cell) {
    return Math.clamp(cell - fitted / 2, 0, cells - fitted);
  }
}
