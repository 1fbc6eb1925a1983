package org.stoneley.propagation.internal.fd.medium;

/**
 * What transverse isotropy about z adds to a solid whose vertical waves keep their speeds. In
 * Love's constants, with the vertical moduli M and μ:
 *
 * @param levelP A - M
 * @param obliqueP F - (M - 2μ)
 * @param levelS N - μ
 */
record Vti(double levelP, double obliqueP, double levelS) {
  static final Vti NONE = new Vti(0, 0, 0);

  /** From the vertical moduli, and the three means of the same names. */
  static Vti of(double p, double s, double levelP, double obliqueP, double levelS) {
    return new Vti(p * (levelP * p - 1), p * (obliqueP * p - 1), s == 0 ? 0 : s * (levelS * s - 1));
  }

  /** The addition to the normal stress along axis i from a unit strain along axis j. */
  double stiffness(int i, int j) {
    if (i == 2 || j == 2) {
      return i == j ? 0 : obliqueP;
    }
    return i == j ? levelP : levelP - 2 * levelS;
  }

  /** The addition to the rigidity in the plane normal to an axis. */
  double rigidity(int axis) {
    return axis == 2 ? levelS : 0;
  }

  /** The addition to Voigt's average of λ + 2μ. */
  double voigtP() {
    return (8 * levelP + 4 * obliqueP) / 15;
  }

  /** The addition to Voigt's average of μ. */
  double voigtS() {
    return (levelP - 2 * obliqueP + 5 * levelS) / 15;
  }
}
