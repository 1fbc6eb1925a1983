package org.stoneley.propagation.internal.check;

import org.stoneley.propagation.internal.method.ErrorBudget;
import org.stoneley.propagation.internal.method.Planning;

/**
 * Richardson's estimate of a run's error. If errors fall as the resolution to the power -p, a run
 * that is r times finer than another, and differs from it by D, has an error of D / (r^p - 1).
 *
 * <p>Two runs cannot show p, so it is assumed from their plans' estimates. Three can, and a lower p
 * than that assumed is then believed, but not a higher one.
 */
public final class ErrorEstimator {
  /** The order that is assumed where the plans' estimates tell none. */
  public static final double USUAL_ORDER = 3.2;

  /**
   * The most that is believed of the plans. It divides the difference by 2.4 for one {@code
   * Refinement.STEP}. The true divisors of {@code validation/hard_cases} scatter about 3.
   */
  static final double HIGHEST_ORDER = 4.3;

  /** By how much the order that plans expect is lowered, since they do not know every cause. */
  static final double CAUTION = 0.2;

  /**
   * How many times the true error Richardson's estimate is, at the median of {@code
   * validation/hard_cases}: a coarse pass is mostly worse than its order says.
   */
  public static final double MARGIN = 1.35;

  /** The slowest convergence that is believed: that of a staircase. It triples the difference. */
  static final double LOWEST_ORDER = 1;

  /** However much finer a run is, a slower cause of error may have taken over on the way. */
  static final double LARGEST_DIVISOR = 4;

  /** Runs that differ by this much have too little in common to tell the finer one's error. */
  public static final double UNRELATED = 0.7;

  private ErrorEstimator() {}

  /**
   * The order to assume for two plans with a ratio of resolutions. Errors at cut cells fall slowly,
   * however fast the coarser plan's others do, so they count by their share of the finer plan's.
   */
  public static double assumedOrder(ErrorBudget coarse, ErrorBudget fine, double ratio) {
    double order = expectedOrder(coarse.total() / fine.total(), ratio);
    if (fine.atCutCells() == 0) {
      return order;
    }
    double share = fine.atCutCells() / fine.total();
    double slow = expectedOrder(coarse.atCutCells() / fine.atCutCells(), ratio);
    return order - share * share * Math.max(0, order - slow);
  }

  private static double expectedOrder(double estimates, double ratio) {
    double expected = StrictMath.log(estimates) / StrictMath.log(ratio);
    return expected > LOWEST_ORDER && Double.isFinite(expected)
        ? Math.clamp(expected - CAUTION, LOWEST_ORDER, HIGHEST_ORDER)
        : USUAL_ORDER;
  }

  /** The error of the finer of two runs, whose resolutions have this ratio. */
  static double error(double difference, double ratio, double order) {
    double divisor = Math.min(StrictMath.pow(ratio, order) - 1, LARGEST_DIVISOR);
    double doubt = Math.min(1, difference * difference / (UNRELATED * UNRELATED));
    return difference / (divisor - doubt * Math.max(0, divisor - 1));
  }

  /**
   * The error that the finer run most likely has. A low order guards against the worst case, and
   * most errors fall faster, so this lies midway between the estimates at it and at the highest.
   */
  static double likelyError(double difference, double ratio, double order) {
    return Math.sqrt(error(difference, ratio, order) * error(difference, ratio, HIGHEST_ORDER))
        / MARGIN;
  }

  /**
   * The order that three runs show, from the difference and the ratio of resolutions of the first
   * two and of the last two.
   */
  static double order(
      double assumed, double earlier, double earlierRatio, double later, double laterRatio) {
    if (fall(assumed, earlierRatio, laterRatio) * earlier >= later) {
      return assumed;
    }
    return Planning.largest(
        LOWEST_ORDER,
        assumed,
        1.001,
        order -> fall(order, earlierRatio, laterRatio) * earlier >= later);
  }

  /** The later difference over the earlier one, at an order of convergence. */
  private static double fall(double order, double earlierRatio, double laterRatio) {
    return (1 - StrictMath.pow(laterRatio, -order)) / (StrictMath.pow(earlierRatio, order) - 1);
  }
}
