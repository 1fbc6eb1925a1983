package org.stoneley.tomography.internal.locate;

import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.stoneley.tomography.internal.locate.Descent.Minimum;
import org.stoneley.tomography.internal.picks.Pick;

/**
 * Widens the errors of an event's picks where its residuals refute them. A wrong model's error does
 * not depend on how sharp a pick is, and it grows with the path. So each pick's variance gains (γ
 * Tⁿ)², with T its travel time, and γ such that the residuals fit. The power n is the likeliest of
 * 0, 1 and 2, each at its own best origin.
 */
final class ModelError {
  /** Residuals of up to so many times the picks' errors need no such explanation. */
  private static final double REFUTED = 1.5;

  /**
   * In seconds. A longer ray is mostly in the deep mantle, which is better known than the crust.
   */
  private static final double LONGEST = 100;

  /** The error under the station itself is that of so many seconds of path. */
  private static final double AT_STATION = 2;

  /** Errors mostly grow in proportion, so another power must be likelier by this logarithm. */
  private static final double ODDS = 3;

  private static final int FEWEST_PICKS = 8;
  private static final int BISECTIONS = 12;

  /** Picks with wider errors, and an origin that is near their best. */
  record Widened(List<Pick> picks, TrialOrigin origin, int power, double misfit) {}

  private ModelError() {}

  /**
   * Empty if the picks' own errors will do.
   *
   * @param descent finds the origin of other picks, from a trial's
   */
  static Optional<Widened> of(
      List<Pick> picks, TrialOrigin trial, BiFunction<List<Pick>, TrialOrigin, Minimum> descent) {
    if (trial.spread() < REFUTED
        || DoubleStream.of(trial.residuals).filter(Double::isFinite).count() < FEWEST_PICKS) {
      return Optional.empty();
    }
    Widened best =
        IntStream.rangeClosed(0, 2)
            .mapToObj(power -> at(power, picks, trial, descent))
            .min(Comparator.comparingDouble(Widened::misfit))
            .orElseThrow();
    // The first origin was pulled by sharp picks far away, so γ is fitted again.
    return Optional.of(
        new Widened(widened(picks, best.origin, best.power), best.origin, best.power, best.misfit));
  }

  private static Widened at(
      int power,
      List<Pick> picks,
      TrialOrigin trial,
      BiFunction<List<Pick>, TrialOrigin, Minimum> descent) {
    List<Pick> wider = widened(picks, trial, power);
    Minimum origin = descent.apply(wider, trial);
    return new Widened(
        wider, origin.trial(), power, misfit(wider, origin.trial()) + (power == 1 ? 0 : ODDS));
  }

  private static List<Pick> widened(List<Pick> picks, TrialOrigin trial, int power) {
    double[] growth = new double[picks.size()];
    Arrays.setAll(
        growth,
        i ->
            Math.pow(
                (AT_STATION + (trial.rayTime(i) < LONGEST ? trial.rayTime(i) : LONGEST)) / LONGEST,
                power));
    double[] errors = new double[growth.length];
    double low = 1e-4;
    double high = 1e4;
    for (int step = 0; step < BISECTIONS; step++) {
      double gamma = Math.sqrt(low * high);
      double[] scaled = new double[errors.length];
      for (int i = 0; i < errors.length; i++) {
        double own = picks.get(i).error();
        errors[i] = Math.sqrt(own * own + gamma * growth[i] * gamma * growth[i]);
        scaled[i] = trial.residuals[i] / errors[i];
      }
      if (Hampel.spread(scaled) > 1) {
        low = gamma;
      } else {
        high = gamma;
      }
    }
    return IntStream.range(0, errors.length)
        .mapToObj(i -> picks.get(i).withSigma(errors[i]))
        .toList();
  }

  /** The negative logarithm of the likelihood, once the errors are scaled to the residuals. */
  private static double misfit(List<Pick> picks, TrialOrigin trial) {
    double scale = Math.max(trial.spread(), Double.MIN_NORMAL);
    return trial.loss(scale)
        + picks.stream().mapToDouble(pick -> Math.log(scale * pick.error())).sum();
  }
}
