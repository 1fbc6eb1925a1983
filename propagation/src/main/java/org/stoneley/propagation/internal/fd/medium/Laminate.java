package org.stoneley.propagation.internal.fd.medium;

import java.util.function.IntToDoubleFunction;

/**
 * The whole stiffness of fine layers that dip, as a sum of squares.
 *
 * <p>Twice the energy is {@code nᵀ C n + Σ S(a) s(a)²}. Here n holds the normal strains, each plus
 * {@link #toNormal} times every shear strain. And s(a) is the shear strain normal to axis a, plus
 * {@link #toShear} times those of lower a. C is the block of {@link BackusCell#stiffness}.
 */
public final class Laminate {
  /** Voigt's pairs, in the order of elimination. */
  private static final int[][] PAIRS = {{0, 0}, {1, 1}, {2, 2}, {0, 1}, {0, 2}, {1, 2}};

  private final double[][] matrix = new double[6][6];
  private final double[] pivots = new double[6];

  Laminate() {}

  /** Love's constants of a medium that is transversely isotropic about the layers' normal. */
  record Love(double a, double c, double f, double l, double n) {
    /** The constant c(ijkm), about a unit normal. */
    double at(double[] normal, int i, int j, int k, int m) {
      double[] u = normal;
      return (a - 2 * n) * same(i, j) * same(k, m)
          + n * (same(i, k) * same(j, m) + same(i, m) * same(j, k))
          + (f - a + 2 * n) * (same(i, j) * u[k] * u[m] + same(k, m) * u[i] * u[j])
          + (l - n)
              * (u[j] * (same(i, k) * u[m] + same(i, m) * u[k])
                  + u[i] * (same(j, k) * u[m] + same(j, m) * u[k]))
          + (a + c - 2 * f - 4 * l) * u[i] * u[j] * u[k] * u[m];
    }

    private static int same(int i, int j) {
      return i == j ? 1 : 0;
    }
  }

  /** Takes a cell whose normal and shear strains do not couple. */
  void uncouple(IntToDoubleFunction rigidity) {
    for (int axis = 0; axis < 3; axis++) {
      pivots[5 - axis] = rigidity.applyAsDouble(axis);
      for (double[] row : matrix) {
        row[5 - axis] = 0;
      }
    }
  }

  void factorise(Love love, double[] normal) {
    for (int row = 0; row < 6; row++) {
      for (int column = row; column < 6; column++) {
        matrix[row][column] =
            love.at(normal, PAIRS[row][0], PAIRS[row][1], PAIRS[column][0], PAIRS[column][1]);
        matrix[column][row] = matrix[row][column];
      }
    }
    for (int p = 0; p < 6; p++) {
      pivots[p] = matrix[p][p];
      for (int column = p; column < 6; column++) {
        matrix[p][column] /= pivots[p];
      }
      // The normal strains are one block, so their elimination goes upwards too.
      for (int row = p < 3 ? 0 : p + 1; row < 6; row++) {
        double factor = row == p ? 0 : matrix[row][p];
        for (int column = p; column < 6; column++) {
          matrix[row][column] -= factor * matrix[p][column];
        }
      }
    }
  }

  /** S, for the plane normal to an axis. */
  public double rigidity(int plane) {
    return pivots[5 - plane];
  }

  public double toNormal(int axis, int plane) {
    return matrix[axis][5 - plane];
  }

  public double toShear(int plane, int lowerPlane) {
    return matrix[5 - plane][5 - lowerPlane];
  }
}
