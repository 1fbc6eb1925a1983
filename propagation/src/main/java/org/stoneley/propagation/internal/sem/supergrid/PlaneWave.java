package org.stoneley.propagation.internal.sem.supergrid;

import org.apache.commons.math3.complex.Complex;

/**
 * A plane wave that meets a supergrid absorbing layer, as a 1D problem along the layer's normal x,
 * for tuning that layer. A scalar wave is sound, or a shear wave polarised along the layer. P and
 * SV have two components: u along x, and W, where iW is the motion along the layer in the plane of
 * incidence. The density is 1.
 *
 * <p>The energy is {@code Σ stiffness[c] u'² + mass[c] u² + 2 lambda u' W - 2 shear W' u}.
 *
 * @param weight what multiplies its reflection in the misfit
 * @param motion that of the incident wave where the layer starts, with length 1
 * @param impedance that of a half-space, which a perfect layer would have
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared.
record PlaneWave(
    double frequency,
    double weight,
    double[] stiffness,
    double[] mass,
    double lambda,
    double shear,
    Complex[] motion,
    Complex[][] impedance) {

  /** With the square of its wavenumber across the layer, which is negative if it is evanescent. */
  static PlaneWave scalar(double frequency, double squared, double weight) {
    return new PlaneWave(
        frequency,
        weight,
        new double[] {1},
        new double[] {-squared},
        0,
        0,
        new Complex[] {Complex.ONE},
        new Complex[][] {{outgoing(squared).negate()}});
  }

  /** P or SV, with the cosine of its angle to the normal. */
  static PlaneWave elastic(
      double w, double vp, double vs, boolean isP, double cosine, double weight) {
    double q = w / (isP ? vp : vs) * Math.sqrt(1 - cosine * cosine);
    double mu = vs * vs;
    double modulus = vp * vp;
    double lambda = modulus - 2 * mu;
    Complex[] slope = {outgoing(w * w / modulus - q * q), outgoing(w * w / mu - q * q)};
    // By mode, then by component.
    Complex[][] motion = {
      {slope[0].multiply(vp / w), new Complex(-q * vp / w)},
      {new Complex(q * vs / w), slope[1].multiply(-vs / w)}
    };
    Complex[][] traction = new Complex[2][2];
    for (int mode = 0; mode < 2; mode++) {
      Complex u = motion[mode][0];
      Complex along = motion[mode][1];
      traction[mode][0] = slope[mode].multiply(u).multiply(modulus).add(along.multiply(lambda * q));
      traction[mode][1] = slope[mode].multiply(along).subtract(u.multiply(q)).multiply(mu);
    }
    Complex determinant = cross(motion[0][0], motion[1][1], motion[1][0], motion[0][1]);
    Complex[][] impedance = new Complex[2][2];
    for (int c = 0; c < 2; c++) {
      impedance[c][0] =
          cross(traction[1][c], motion[0][1], traction[0][c], motion[1][1]).divide(determinant);
      impedance[c][1] =
          cross(traction[0][c], motion[1][0], traction[1][c], motion[0][0]).divide(determinant);
    }
    return new PlaneWave(
        w,
        weight,
        new double[] {modulus, mu},
        new double[] {mu * q * q - w * w, modulus * q * q - w * w},
        lambda * q,
        mu * q,
        motion[isP ? 0 : 1],
        impedance);
  }

  int components() {
    return stiffness.length;
  }

  /** The impedance of the half-space that the wave comes from, which is the mirror image. */
  Complex behind(int c, int d) {
    return c == d ? impedance[c][d] : impedance[c][d].negate();
  }

  /** The force on the layer's first node that stands for the incident wave. */
  Complex load(int c) {
    return impedance[c][c].multiply(motion[c]).multiply(2);
  }

  /** The slope over the value of a wave that travels or fades outward, under {@code exp(iωt)}. */
  private static Complex outgoing(double squared) {
    double root = Math.sqrt(Math.abs(squared));
    return squared > 0 ? new Complex(0, -root) : new Complex(-root);
  }

  private static Complex cross(Complex a, Complex b, Complex c, Complex d) {
    return a.multiply(b).subtract(c.multiply(d));
  }
}
