package org.stoneley.waves.internal.fd.medium;

import java.util.List;
import org.stoneley.earth.internal.GriddedModel;
import org.stoneley.earth.internal.Material;
import org.stoneley.waves.internal.method.Roughness;
import org.stoneley.waves.internal.signal.SmoothStep;

/**
 * The size of a jump in material, as the logarithms of ratios. None is negative.
 *
 * @param compression of the P modulus
 * @param shear of the rigidity; infinite between a fluid and a solid
 */
public record Contrast(double density, double compression, double shear) {
  public static final Contrast NONE = new Contrast(0, 0, 0);

  private static final Roughness ROUGHNESS =
      new Roughness(3e5, (cell, line) -> Math.clamp(Math.round(cell), 1, Math.max(1, line / 2)));

  static Contrast between(Material a, Material b) {
    return new Contrast(
        logRatio(a.density(), b.density()),
        logRatio(Mean.P_COMPLIANCE.of(a), Mean.P_COMPLIANCE.of(b)),
        logRatio(Mean.RIGIDITY.of(a), Mean.RIGIDITY.of(b)));
  }

  /** The largest jump that a grid of this spacing sees in a model. */
  public static Contrast roughness(GriddedModel model, double spacing) {
    double[] jumps =
        ROUGHNESS.of(
            model, spacing, List.of(Mean.DENSITY::of, Mean.P_COMPLIANCE::of, Mean.RIGIDITY::of));
    return new Contrast(jumps[0], jumps[1], jumps[2]);
  }

  private static double logRatio(double a, double b) {
    return a == b ? 0 : Math.abs(StrictMath.log(a / b));
  }

  Contrast max(Contrast other) {
    return new Contrast(
        Math.max(density, other.density),
        Math.max(compression, other.compression),
        Math.max(shear, other.shear));
  }

  public double largest() {
    return Math.max(density, Math.max(compression, shear));
  }

  public boolean isFluidOnSolid() {
    return Double.isInfinite(shear);
  }

  /** How much of a sharp step's accuracy the averaging keeps at this jump, from 0 to 1. */
  public double sharpness() {
    return SmoothStep.sharpness(StrictMath.exp(largest()));
  }

  /** The factor by which the overshoot of an averaged jump can raise a speed. */
  double speedUp() {
    double dip = SmoothStep.OVERSHOOT * sharpness();
    // The stiff side overshoots in modulus and the light side in density. They can be one side.
    return 1 / Math.sqrt(1 - dip * StrictMath.expm1(Math.max(compression, density)));
  }
}
