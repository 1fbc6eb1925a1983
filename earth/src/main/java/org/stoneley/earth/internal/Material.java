package org.stoneley.earth.internal;

import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/**
 * A material. A fluid has a {@code vs} of 0, and an infinite Q means no loss.
 *
 * <p>A P wave shears a solid as well as compressing it. So {@code qp} is lowered, where need be, to
 * the value that shear alone gives: above that, compression would gain energy.
 *
 * @param anisotropy the stiffness, if it is not isotropic; vp and vs are then its Voigt averages
 * @param nonlinearity a fluid's B/A, or 0 where waves are linear
 * @param absorption the factor of a fluid's power law, in dB / (MHz^y cm)
 */
public record Material(
    double vp,
    double vs,
    double density,
    double qp,
    double qs,
    @Nullable Anisotropy anisotropy,
    double nonlinearity,
    double absorption)
    implements Serializable {
  public Material {
    double withoutBulkLoss = 0.75 * (vp / vs) * (vp / vs) * qs;
    qp = vs > 0 && withoutBulkLoss < qp ? withoutBulkLoss : qp;
  }

  /** An isotropic, linear material. */
  public Material(double vp, double vs, double density, double qp, double qs) {
    this(vp, vs, density, qp, qs, null, 0, 0);
  }

  public static Material lossless(double vp, double vs, double density) {
    return new Material(vp, vs, density, Double.POSITIVE_INFINITY, Double.POSITIVE_INFINITY);
  }

  public static Material anisotropic(Anisotropy stiffness, double density, double qp, double qs) {
    double shear = stiffness.shearModulus();
    double vp = Math.sqrt((stiffness.bulkModulus() + 4 * shear / 3) / density);
    return new Material(vp, Math.sqrt(shear / density), density, qp, qs, stiffness, 0, 0);
  }

  public Material withUltrasound(double nonlinearity, double absorption) {
    return new Material(vp, vs, density, qp, qs, anisotropy, nonlinearity, absorption);
  }

  /** The modulus of a P wave that travels along z. */
  public double verticalPModulus() {
    return anisotropy == null ? density * vp * vp : anisotropy.c(2, 2);
  }

  /** The modulus of an S wave that travels along z, in an isotropic or VTI solid. */
  public double verticalSModulus() {
    return anisotropy == null ? density * vs * vs : anisotropy.c(3, 3);
  }

  public boolean isFluid() {
    return vs == 0;
  }

  public boolean hasQ() {
    return Double.isFinite(qp) || (!isFluid() && Double.isFinite(qs));
  }
}
