package org.stoneley.propagation.internal.signal;

/**
 * A sinc under a Kaiser window (Hicks 2002), with its first zeros at ±1.
 *
 * @param radius where the window ends
 * @param beta larger values trade bandwidth for less ripple
 */
public record Kaiser(int radius, double beta) {
  /** The shortest interpolator with about this error up to a wavenumber in radians a point. */
  public static Kaiser forBand(double wavenumber, double error) {
    double transition = Math.PI - Math.min(wavenumber, 2.3);
    int radius = Math.clamp((long) Math.ceil(-StrictMath.log(error) / transition), 3, 7);
    return new Kaiser(radius, radius * transition);
  }

  public double at(double x) {
    double s = x / radius;
    if (Math.abs(s) >= 1) {
      return 0;
    }
    double sinc = x == 0 ? 1 : StrictMath.sin(Math.PI * x) / (Math.PI * x);
    return sinc * bessel(beta * Math.sqrt(1 - s * s)) / bessel(beta);
  }

  /** The modified Bessel function I0, by its series. */
  static double bessel(double x) {
    double sum = 1;
    double term = 1;
    for (int k = 1; term > 1e-16 * sum; k++) {
      term *= x * x / (4.0 * k * k);
      sum += term;
    }
    return sum;
  }
}
