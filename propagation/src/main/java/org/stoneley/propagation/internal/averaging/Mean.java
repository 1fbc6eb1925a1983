package org.stoneley.propagation.internal.averaging;

import java.util.Set;
import org.stoneley.earth.internal.Anisotropy;
import org.stoneley.earth.internal.Material;

/**
 * The quantities that average linearly over fine layers (Backus 1962), with M = λ + 2μ. None is
 * negative, and any set of such values describes a stable isotropic material.
 *
 * <p>In a VTI solid M and μ are those of vertical waves, and three more means are Backus's for
 * level layers. The last three weigh the anisotropy by each layer's compliance, for layers that
 * dip.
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
  S_LOSS,
  /** In a VTI solid, Love's N: the modulus of a level SH wave. */
  VTI_RIGIDITY,
  /** 1 + F/M, where Love's F couples level and vertical strains. */
  VTI_COUPLING,
  /** A - N - F²/M, where Love's A is the modulus of a level P wave. */
  VTI_PLATE,
  /** A/M². */
  LEVEL_P,
  /** (F + 2μ)/M². */
  OBLIQUE_P,
  /** N/μ². */
  LEVEL_S;

  /** Those that only an anisotropic model needs. */
  public static final Set<Mean> OF_ANISOTROPY =
      Set.of(VTI_RIGIDITY, VTI_COUPLING, VTI_PLATE, LEVEL_P, OBLIQUE_P, LEVEL_S);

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
      case P_COMPLIANCE, LEVEL_P, OBLIQUE_P -> 1 / p;
      case S_COMPLIANCE -> 1 / s;
      case RIGIDITY, VTI_RIGIDITY -> s;
      case VTI_COUPLING -> 2 - 2 * s / p;
      case RATIO -> s / p;
      case PLATE, VTI_PLATE -> s * (3 - 4 * s / p);
      case P_LOSS -> pLoss / p;
      case S_LOSS -> s == 0 ? 0 : sLoss / s;
      case LEVEL_S -> s == 0 ? 0 : 1 / s;
    };
  }

  public double of(Material m) {
    double p = m.verticalPModulus();
    double s = m.verticalSModulus();
    double isotropic = of(m.density(), p, s, 1 / m.qp(), 1 / m.qs());
    Anisotropy vti = m.anisotropy();
    return vti == null
        ? isotropic
        : isotropic * ratio(vti.epsilon(), vti.delta(), vti.gamma(), s / p);
  }

  /** The value over that of an isotropic solid, given Thomsen's parameters and μ/M. */
  public double ratio(double epsilon, double delta, double gamma, double shear) {
    // Love's constants, over M.
    double a = 1 + 2 * epsilon;
    double f = Math.sqrt(Math.max(0, (1 - shear) * (1 + 2 * delta - shear))) - shear;
    double n = shear * (1 + 2 * gamma);
    return switch (this) {
      case VTI_RIGIDITY, LEVEL_S -> n / shear;
      case VTI_COUPLING -> (1 + f) / (2 - 2 * shear);
      case VTI_PLATE -> (a - n - f * f) / (shear * (3 - 4 * shear));
      case LEVEL_P -> a;
      case OBLIQUE_P -> f + 2 * shear;
      default -> 1;
    };
  }
}
