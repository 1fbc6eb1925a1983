package org.stoneley.propagation.internal.fd.physics;

/**
 * The scaled units of the finite-difference kernels, which count length in cells and time in steps,
 * and hold velocity times an impedance. So fields and coefficients are near 1 in float32, for
 * millimetres as for megametres.
 */
public record FdUnits(double spacing, double step, double impedance) {
  /** What turns one over a density into a coefficient. */
  double perBuoyancy() {
    return impedance * step / spacing;
  }

  /** What turns a modulus into a coefficient. */
  double perModulus() {
    return step / (impedance * spacing);
  }
}
