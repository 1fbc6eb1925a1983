package org.stoneley.propagation.internal.kspace.basis;

import java.util.function.DoubleUnaryOperator;
import org.apache.commons.math3.special.Erf;

/**
 * The taper of a local Fourier basis (Israeli, Vozovoi and Averbuch 1993): an erf that falls from 1
 * on the core to 0 past the overlap.
 *
 * <p>A steep erf spreads a wave's spectrum past Nyquist, and a gentle one is cut off at its ends.
 * The two errors balance where its variance grows as the overlap.
 */
public record Bell(int overlap) {
  private static final double VARIANCE_A_POINT = 0.18;

  /** How far from the core's edge the error of a derivative is followed. */
  private static final int DEPTH = 40;

  private static final int REACH = 400;

  /** The value so many points outside the core. */
  double at(int distance) {
    if (distance <= 0 || distance > overlap) {
      return distance <= 0 ? 1 : 0;
    }
    double middle = (overlap + 1) / 2.0;
    double width = Math.sqrt(2 * VARIANCE_A_POINT * (overlap + 1));
    return 0.5 + Erf.erf((middle - distance) / width) / (2 * Erf.erf(middle / width));
  }

  /**
   * The share of a wave that a cut scatters, by its wavenumber in radians a point. The staggered
   * derivative has the weights ±1/(π (n + ½)²). What the taper takes from them is summed over the
   * points beside the cut, in phase with the wave that goes on and with the one that goes back.
   */
  public DoubleUnaryOperator scattering() {
    // By the points that a term's phase has advanced, which are fewer on the way back.
    double[][] terms = new double[2][REACH + 2 * DEPTH];
    for (int outside = 1; outside < REACH; outside++) {
      // Alternating terms need a smooth end.
      double fade = Math.min(1, 2 - 2.0 * outside / REACH);
      double lost = (1 - at(outside)) * fade * fade * (3 - 2 * fade);
      for (int inside = 0; inside < DEPTH; inside++) {
        double apart = outside + inside - 0.5;
        double error = lost * ((outside + inside) % 2 == 0 ? 1 : -1) / (Math.PI * apart * apart);
        terms[0][DEPTH + outside + inside] += error;
        terms[1][DEPTH + outside - inside] += error;
      }
    }
    return k -> size(terms[0], k) + size(terms[1], k);
  }

  /** The magnitude of a Fourier series, by Horner's rule. */
  private static double size(double[] terms, double k) {
    double cos = StrictMath.cos(k);
    double sin = StrictMath.sin(k);
    double re = 0;
    double im = 0;
    for (double term : terms) {
      double next = re * cos - im * sin + term;
      im = re * sin + im * cos;
      re = next;
    }
    return StrictMath.hypot(re, im);
  }
}
