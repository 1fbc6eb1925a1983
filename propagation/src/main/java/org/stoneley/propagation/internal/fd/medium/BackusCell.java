package org.stoneley.propagation.internal.fd.medium;

import org.stoneley.base.Vec3;
import org.stoneley.propagation.internal.averaging.Mean;

/**
 * The material of one cell, taken as fine layers with one normal. Averagers refill one instance.
 *
 * <p>Such layers are transversely isotropic about their normal. The points of a staggered grid hold
 * the orthorhombic part of that (Kristek et al. 2017), which is all of it for level layers. {@link
 * #laminate} gives the rest.
 *
 * <p>VTI layers have Backus's exact average where they are level. Where they dip, that average
 * turns with them, except for the part {@link Vti}, which stays upright. So a uniform solid is
 * exact at any dip.
 */
@SuppressWarnings("EnumOrdinal") // Filled for every cell, so an EnumMap of boxes would be slow.
public final class BackusCell {
  /** Anisotropy leaves layers at least this share of their stiffness, which keeps them stable. */
  private static final double LEAST_SHARE = 0.01;

  /** The means of these names, or what stands for them in anisotropic layers. */
  private record Layers(double rigidity, double ratio, double plate) {}

  private final double[] means = new double[Mean.COUNT];

  /** The squares of the normal's components. */
  private final double[] tilt = {0, 0, 1};

  private final double[] normal = {0, 0, 1};
  private final Laminate laminate = new Laminate();
  private boolean factorised;
  private double intoSolid = Double.NaN;
  private boolean repeat;

  private final boolean anisotropic;

  /**
   * Only the cells of an anisotropic model are given the {@link Mean#OF_ANISOTROPY means of that}.
   */
  BackusCell(boolean anisotropic) {
    this.anisotropic = anisotropic;
  }

  /** Whether this is known to equal the cell before it in its plane. */
  public boolean isRepeat() {
    return repeat;
  }

  /** The distance in cells into the solid, where there is a seabed that cuts cells. */
  public double intoSolid() {
    return intoSolid;
  }

  void setIntoSolid(double cells) {
    repeat &= cells == intoSolid;
    intoSolid = cells;
  }

  void setRepeat(boolean repeat) {
    this.repeat = repeat;
  }

  void set(Mean mean, double value) {
    means[mean.ordinal()] = value;
    factorised = false;
  }

  private double get(Mean mean) {
    return means[mean.ordinal()];
  }

  void setNormal(Vec3 unit) {
    for (int axis = 0; axis < 3; axis++) {
      normal[axis] = unit.get(axis);
      tilt[axis] = normal[axis] * normal[axis];
    }
    factorised = false;
  }

  /** Softens the cell until no wave in it outruns a speed. */
  void limitSpeed(double speed) {
    double excess = Math.max(pModulus(), stiffness(0, 0)) / (get(Mean.DENSITY) * speed * speed);
    if (excess > 1) {
      set(Mean.P_COMPLIANCE, get(Mean.P_COMPLIANCE) * excess);
      set(Mean.P_LOSS, get(Mean.P_LOSS) * excess);
      set(Mean.LEVEL_P, get(Mean.LEVEL_P) * excess);
      set(Mean.OBLIQUE_P, get(Mean.OBLIQUE_P) * excess);
      set(Mean.VTI_RIGIDITY, get(Mean.VTI_RIGIDITY) / excess);
      set(Mean.VTI_PLATE, get(Mean.VTI_PLATE) / excess);
      set(Mean.RIGIDITY, get(Mean.RIGIDITY) / excess);
      set(Mean.PLATE, get(Mean.PLATE) / excess);
    }
  }

  /** One over the density that motion along an axis feels. Fluid layers slide past each other. */
  public double buoyancy(int axis) {
    return get(Mean.RIGIDITY) > 0
        ? 1 / get(Mean.DENSITY)
        : Mean.fluidBuoyancy(tilt[axis], get(Mean.DENSITY), get(Mean.BUOYANCY));
  }

  /** The harmonic mean of λ + 2μ. */
  public double pModulus() {
    return 1 / get(Mean.P_COMPLIANCE);
  }

  /** The harmonic mean of μ. */
  public double sModulus() {
    return 1 / get(Mean.S_COMPLIANCE);
  }

  /** 1/Qp. */
  public double pLoss() {
    return get(Mean.P_LOSS) * pModulus();
  }

  /** 1/Qs. */
  public double sLoss() {
    return get(Mean.S_LOSS) * sModulus();
  }

  /** The normal stress along axis i from a unit strain along axis j. */
  public double stiffness(int i, int j) {
    return get(Mean.RIGIDITY) == 0
        ? pModulus()
        : love().at(normal, i, i, j, j) + vti().stiffness(i, j);
  }

  /**
   * The rigidity in the plane normal to an axis, or in a tilted cell that of its {@link #laminate}.
   */
  public double rigidity(int axis, boolean tilted) {
    return (tilted ? laminate().rigidity(axis) : rigidity(axis)) + vti().rigidity(axis);
  }

  /** The λ + 2μ that Qp acts on, which in an anisotropic solid is Voigt's average. */
  public double lossyPModulus() {
    return pModulus() + vti().voigtP();
  }

  /** The μ that Qs acts on. */
  public double lossySModulus() {
    return sModulus() + vti().voigtS();
  }

  private Vti vti() {
    if (!anisotropic || get(Mean.RIGIDITY) == 0) {
      return Vti.NONE;
    }
    return Vti.of(
        pModulus(), sModulus(), get(Mean.LEVEL_P), get(Mean.OBLIQUE_P), get(Mean.LEVEL_S));
  }

  /** The stiffness with all its couplings. It lasts until the cell is refilled. */
  public Laminate laminate() {
    if (!factorised) {
      if (sModulus() == 0 || tilt[0] == 1 || tilt[1] == 1 || tilt[2] == 1) {
        laminate.uncouple(this::rigidity);
      } else {
        laminate.factorise(love(), normal);
      }
      factorised = true;
    }
    return laminate;
  }

  /** The stiffness that turns with the layers. */
  private Laminate.Love love() {
    double c = pModulus();
    Layers layers = layers();
    double f = c * (1 - 2 * layers.ratio);
    return new Laminate.Love(
        layers.plate + layers.rigidity + f * f / c, c, f, sModulus(), layers.rigidity);
  }

  private Layers layers() {
    if (!anisotropic || get(Mean.RIGIDITY) == 0) {
      return new Layers(get(Mean.RIGIDITY), get(Mean.RATIO), get(Mean.PLATE));
    }
    Vti upright = vti();
    double c = pModulus();
    double wholeF = c * (get(Mean.VTI_COUPLING) - 1);
    double wholeA = get(Mean.VTI_PLATE) + get(Mean.VTI_RIGIDITY) + wholeF * wholeF / c;
    double n = get(Mean.VTI_RIGIDITY) - upright.levelS();
    double f = wholeF - upright.obliqueP();
    return new Layers(
        Math.max(n, LEAST_SHARE * get(Mean.RIGIDITY)),
        (1 - f / c) / 2,
        Math.max(wholeA - upright.levelP() - n - f * f / c, LEAST_SHARE * get(Mean.PLATE)));
  }

  /** From the compliance of the layers. */
  private double rigidity(int axis) {
    Layers layers = layers();
    double n = layers.rigidity;
    double cross = tilt[(axis + 1) % 3] * tilt[(axis + 2) % 3];
    if (tilt[axis] == 1) {
      return n;
    } else if (sModulus() == 0 || (tilt[axis] == 0 && cross == 0)) {
      return sModulus();
    }
    double compliance = tilt[axis] / n + (1 - tilt[axis] - 4 * cross) / sModulus();
    if (cross > 0) {
      double lateral = 1.5 - 2 * layers.ratio;
      compliance += cross * (1 / n + 4 / pModulus() + 4 * lateral * lateral / layers.plate);
    }
    return 1 / compliance;
  }
}
