package org.stoneley.propagation.internal.sem.mesh;

import org.stoneley.earth.internal.Anisotropy;
import org.stoneley.earth.internal.Material;

/** Stiffness in Voigt's order of the six components of a stress: xx, yy, zz, yz, xz, xy. */
public final class Voigt {
  /** A symmetric matrix of six rows. */
  interface Matrix {
    double at(int i, int j);
  }

  private Voigt() {}

  public static int index(int a, int b) {
    return a == b ? a : 6 - a - b;
  }

  public static double isotropic(int i, int j, double lambda, double mu) {
    return (i < 3 && j < 3 ? lambda : 0) + (i != j ? 0 : i < 3 ? 2 * mu : mu);
  }

  /** An entry of a solid's stiffness, in Pa. */
  public static double modulus(Material m, int i, int j) {
    Anisotropy anisotropy = m.anisotropy();
    double mu = m.density() * m.vs() * m.vs();
    return anisotropy != null
        ? anisotropy.c(i, j)
        : isotropic(i, j, m.density() * m.vp() * m.vp() - 2 * mu, mu);
  }

  /** The place of an entry in the upper triangle, row by row. */
  public static int upper(int i, int j) {
    return i > j ? upper(j, i) : i * (11 - i) / 2 + j;
  }

  static Anisotropy stiffness(Matrix matrix) {
    double[] upper = new double[21];
    for (int i = 0; i < 6; i++) {
      for (int j = i; j < 6; j++) {
        upper[upper(i, j)] = matrix.at(i, j);
      }
    }
    return Anisotropy.of(upper);
  }
}
