package org.stoneley.propagation.internal.fd.medium;

import java.util.function.ToDoubleFunction;
import org.stoneley.earth.internal.Material;
import org.stoneley.propagation.internal.averaging.Mean;
import org.stoneley.propagation.internal.averaging.SmoothStep;

/**
 * The size of a jump in material, as the logarithms of ratios. None is negative.
 *
 * @param compression of the P modulus
 * @param shear of the rigidity; infinite between a fluid and a solid
 */
public record Contrast(double density, double compression, double shear) {
  public static final Contrast NONE = new Contrast(0, 0, 0);

  public static Contrast between(Material a, Material b) {
    return new Contrast(
        logRatio(a.density(), b.density()),
        Math.max(logRatio(Mean.P_COMPLIANCE.of(a), Mean.P_COMPLIANCE.of(b)), alongLevel(a, b, 0)),
        Math.max(logRatio(Mean.RIGIDITY.of(a), Mean.RIGIDITY.of(b)), alongLevel(a, b, 5)));
  }

  /** The jump in a diagonal constant of Voigt's matrix, where anisotropy may make it the larger. */
  private static double alongLevel(Material a, Material b, int constant) {
    ToDoubleFunction<Material> modulus =
        m ->
            m.anisotropy() != null
                ? m.anisotropy().c(constant, constant)
                : constant == 0 ? m.verticalPModulus() : m.verticalSModulus();
    return a.anisotropy() == null && b.anisotropy() == null
        ? 0
        : logRatio(modulus.applyAsDouble(a), modulus.applyAsDouble(b));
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
