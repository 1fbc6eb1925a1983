package org.stoneley.propagation.internal.dg.plan;

import org.stoneley.propagation.internal.signal.Band;

/**
 * Estimates the error that dg elements of one polynomial degree make of a wave.
 *
 * <p>Both parts follow from a, the first term of the wave's Legendre series that a cell lacks. A
 * source or a receiver errs by about a itself. On the way, the penalty takes about a² from the wave
 * in each cell, and the phase errs at a higher order still (Ainsworth 2004). The factors are those
 * of the body-centred lattice, averaged over places and directions.
 */
record DgResolution(Band band, int degree) {
  /** A cell's width along a wave, over its longest edge. */
  private static final double WIDTH = 0.8;

  /**
   * The error at a source or receiver over a. `validation/constants dg` measures it, and the next.
   */
  static final double AT_A_POINT = 0.8;

  /** The loss in a cell over a². */
  static final double IN_A_CELL = 0.6;

  /** The error of one source or receiver, in a cell that a wave crosses in this time. */
  double atPoint(double crossing) {
    return band.rms(w -> Math.min(1, AT_A_POINT * lacking(w * crossing)));
  }

  /** The error after travelling for some time through such cells. */
  double onPath(double crossing, double time) {
    return band.rms(w -> {
      double term = lacking(w * crossing);
      return -StrictMath.expm1(-IN_A_CELL * term * term * time / crossing);
    });
  }

  private double lacking(double phase) {
    double term = 1;
    for (int n = degree + 2; n <= 2 * degree + 2; n++) {
      term *= WIDTH * phase / n;
    }
    return term;
  }
}
