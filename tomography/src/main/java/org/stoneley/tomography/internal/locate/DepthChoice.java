package org.stoneley.tomography.internal.locate;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.stoneley.tomography.internal.locate.Descent.Minimum;
import org.stoneley.tomography.internal.predict.Predictor;

/**
 * Chooses an event's depth in location, among the local minima of its robust loss that the {@link
 * DepthLimits} allow.
 */
record DepthChoice(TrialOrigin.Source rays, Predictor predictor, DepthLimits ground) {
  /** With no station within this many km, the loss has no mirror image. */
  private static final double LOCAL = 300;

  /** Minima that are closer than this many km are one. */
  private static final double SAME = 0.02;

  private static final int MOST_DESCENTS = 3;

  /** How much likelier an origin above the cover must be than the best one under it. */
  private static final double ODDS = 200;

  /** Residuals under so many seconds are the rays' own rounding. */
  private static final double ROUNDING = 2e-5;

  /** The error of the radial average's times, in seconds for each km from the known minimum. */
  private static final double RADIAL_ERROR = 1e-3;

  private static final double LATERAL_ERROR = 0.01;

  Minimum best(Minimum first) {
    List<Minimum> found = new ArrayList<>(List.of(first));
    DepthScan scan = ground.nearest() < LOCAL ? new DepthScan(first, ground, predictor) : null;
    if (scan != null) {
      refine(scan.minima(ground.ceiling()), ground.ceiling(), first, found);
    }
    Minimum best = Minimum.least(found);
    if (best.depth() >= ground.cover()) {
      return best;
    }
    found.removeIf(minimum -> minimum.depth() < ground.cover());
    found.add(descent(ground.cover()).from(best.trial().position, best.trial().time));
    if (scan != null) {
      refine(scan.minima(ground.cover()), ground.cover(), first, found);
    }
    Minimum covered = Minimum.least(found);
    // An origin that rests on the cover is no mirror image: it is the same minimum, cut short.
    boolean inSummit =
        covered.depth() < ground.cover() + SAME
            && !best.onBound()
            && best.depth() >= ground.summit();
    return inSummit || isFarLikelier(best, covered) ? best : covered;
  }

  Descent descent(double top) {
    return new Descent(rays, predictor.medium().ellipsoid(), top, ground.deepest());
  }

  /** Descends with bent rays from the estimates that are new, and may beat those found. */
  private void refine(List<Minimum> estimates, double top, Minimum known, List<Minimum> found) {
    double perKm = predictor.medium().reference().isRadial() ? RADIAL_ERROR : LATERAL_ERROR;
    List<Minimum> tried = new ArrayList<>(found);
    int descents = 0;
    for (Minimum estimate : estimates) {
      TrialOrigin trial = estimate.trial();
      double doubt =
          trial.lossOf(perKm * Math.abs(estimate.depth() - known.depth()), known.scale());
      if (descents < MOST_DESCENTS
          && tried.stream().allMatch(other -> Math.abs(other.depth() - estimate.depth()) > SAME)
          && trial.loss(known.scale())
              < 1.1 * Minimum.least(found).trial().loss(known.scale()) + doubt) {
        descents++;
        tried.add(estimate);
        found.add(descent(top).from(trial.position, trial.time));
      }
    }
  }

  /** By the ratio of likelihoods when the size of the errors is unknown, without the outliers. */
  private static boolean isFarLikelier(Minimum one, Minimum other) {
    double scale = Math.min(one.scale(), other.scale());
    int[] used =
        IntStream.range(0, one.trial().residuals.length)
            .filter(i -> one.trial().weight(i, scale) > 0)
            .toArray();
    double floor = one.trial().lossOf(ROUNDING, scale);
    double ratio =
        (floor
                + IntStream.of(used)
                    .mapToDouble(i -> Hampel.loss(other.trial().scaled(i) / scale))
                    .sum())
            / (floor
                + IntStream.of(used)
                    .mapToDouble(i -> Hampel.loss(one.trial().scaled(i) / scale))
                    .sum());
    return used.length > 4 && Math.pow(ratio, (used.length - 4) / 2.0) > ODDS;
  }
}
