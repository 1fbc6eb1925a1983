package org.stoneley.propagation.internal.averaging;

import org.stoneley.propagation.internal.signal.Kaiser;

/**
 * A unit step as a grid can hold it, at a distance in cells.
 *
 * <p>A cell average dulls the step, and so weakens short reflections by {@code (kh)²/6}. A step cut
 * off at the grid's Nyquist wavenumber does not, but it overshoots, which strong contrasts cannot
 * afford. A sharpness from 0 to 1 blends the two.
 */
public final class SmoothStep {
  /** Flat to 0.05% up to four points a wavelength: ripple would go straight into reflections. */
  public static final Kaiser FILTER = new Kaiser(4, 6);

  /** The overshoot at full sharpness, as a share of the step. */
  public static final double OVERSHOOT = 0.073;

  /** No mean may fall below its true range by more than this share. */
  public static final double LARGEST_DIP = 0.25;

  private static final int STEPS_A_CELL = 256;
  private static final double[] INTEGRAL = integral();

  private SmoothStep() {}

  private static double[] integral() {
    double[] sums = new double[2 * FILTER.radius() * STEPS_A_CELL + 1];
    for (int i = 1; i < sums.length; i++) {
      sums[i] = sums[i - 1] + FILTER.at((i - 0.5) / STEPS_A_CELL - FILTER.radius());
    }
    double total = sums[sums.length - 1];
    for (int i = 0; i < sums.length; i++) {
      sums[i] /= total;
    }
    return sums;
  }

  public static double sharp(double cells) {
    double at = Math.clamp((cells + FILTER.radius()) * STEPS_A_CELL, 0, INTEGRAL.length - 1);
    int i = Math.min((int) at, INTEGRAL.length - 2);
    return INTEGRAL[i] + (at - i) * (INTEGRAL[i + 1] - INTEGRAL[i]);
  }

  public static double averaged(double cells) {
    return Math.clamp(cells + 0.5, 0, 1);
  }

  /** A cell average, moved towards the low-pass value by a sharpness from 0 to 1. */
  public static double blend(double averaged, double sharp, double sharpness) {
    return averaged + sharpness * (sharp - averaged);
  }

  /** The most sharpness for a step between values in this ratio, which is 1 or more. */
  public static double sharpness(double ratio) {
    return Math.min(1, LARGEST_DIP / (OVERSHOOT * (ratio - 1)));
  }
}
