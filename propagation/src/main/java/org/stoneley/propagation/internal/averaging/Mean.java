package org.stoneley.propagation.internal.averaging;

import org.stoneley.earth.internal.Material;

/**
 * The quantities that average linearly over fine layers (Backus 1962), with M = λ + 2μ. None is
 * negative, and any set of such values describes a stable material.
 */
public enum Mean {
  DENSITY,
  BUOYANCY,
  /** 1/M, which in a fluid is the compressibility. */
  P_COMPLIANCE,
  /** 1/μ, which is infinite in a fluid. */
  S_COMPLIANCE,
  /** μ. */
  RIGIDITY,
  /** μ/M. */
  RATIO,
  /** μ(3 - 4μ/M): how a thin plate resists a change of area. */
  PLATE,
  /** 1/(Qp M). */
  P_LOSS,
  /** 1/(Qs μ). */
  S_LOSS;

  public static final int COUNT = values().length;

  /**
   * One over the density that motion feels in fine layers of fluid. Across them they move together,
   * and along them they slide past each other.
   *
   * @param across the square of the cosine between the motion and the layers' normal
   * @param density the layers' mean {@link #DENSITY}
   * @param buoyancy their mean {@link #BUOYANCY}
   */
  public static double fluidBuoyancy(double across, double density, double buoyancy) {
    return across * (1 / density) + (1 - across) * buoyancy;
  }

  /** The value in a material with these moduli, whose losses are 1/Q. */
  public double of(double density, double p, double s, double pLoss, double sLoss) {
    return switch (this) {
      case DENSITY -> density;
      case BUOYANCY -> 1 / density;
      case P_COMPLIANCE -> 1 / p;
      case S_COMPLIANCE -> 1 / s;
      case RIGIDITY -> s;
      case RATIO -> s / p;
      case PLATE -> s * (3 - 4 * s / p);
      case P_LOSS -> pLoss / p;
      case S_LOSS -> s == 0 ? 0 : sLoss / s;
    };
  }

  public double of(Material m) {
    double p = m.density() * m.vp() * m.vp();
    return of(m.density(), p, m.density() * m.vs() * m.vs(), 1 / m.qp(), 1 / m.qs());
  }
}
