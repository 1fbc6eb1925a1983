package org.stoneley.tomography.internal.locate;

import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.stoneley.base.Vec3;
import org.stoneley.earth.internal.globe.ReferenceEllipsoid;
import org.stoneley.earth.internal.globe.Sphere;
import org.stoneley.tomography.internal.picks.Pick;
import org.stoneley.tomography.internal.picks.Position;
import org.stoneley.tomography.internal.predict.Predictor;
import org.stoneley.tomography.internal.ray.LocalRays;

/**
 * Finds an event that lies under a local network, by a descent from below its first stations. That
 * spares it the {@link GridSearch} of the globe. The result is taken only if no distant event could
 * fit as well: the stations surround it, and nearly all its picks fit far better than they differ.
 */
final class LocalStart {
  private static final int FEWEST_PICKS = 8;

  /** In degrees. */
  private static final double WIDEST_GAP = 200;

  /** The most scatter of the residuals, as a part of that of the arrival times. */
  private static final double MOST_SCATTER = 0.1;

  /** Picks whose residuals are under three times that limit must make up this part of all. */
  private static final double FITTING = 0.8;

  /** In km below the stations. */
  private static final double DEPTH = 7;

  private LocalStart() {}

  /** Takes picks that all have a phase and a time, and a depth that is NaN unless it is fixed. */
  static Optional<GridSearch.Guess> of(List<Pick> picks, Predictor predictor, double fixedDepth) {
    if (picks.size() < FEWEST_PICKS) {
      return Optional.empty();
    }
    ReferenceEllipsoid ellipsoid = predictor.medium().ellipsoid();
    // The very first arrival may be a blunder.
    Position early =
        picks.stream().sorted(Comparator.comparingDouble(Pick::time)).toList().get(1).site();
    boolean free = Double.isNaN(fixedDepth);
    Position start =
        new Position(
            early.latitude(), early.longitude(), free ? early.depth() + DEPTH : fixedDepth);
    TrialOrigin.Source rays = TrialOrigin.local(picks, predictor);
    double[] delays = rays.at(start, 0).residuals;
    if (DoubleStream.of(delays).filter(Double::isFinite).count() < FITTING * picks.size()) {
      return Optional.empty();
    }
    Descent descent =
        new Descent(
            rays,
            ellipsoid,
            free ? early.depth() : fixedDepth,
            free ? LocalRays.REACH / 2 : fixedDepth);
    TrialOrigin found = descent.from(start, Hampel.median(DoubleStream.of(delays))).trial();
    return isConvincing(found, picks, ellipsoid)
        ? Optional.of(
            new GridSearch.Guess(
                found.position.point(ellipsoid).unit(), found.position.depth(), found.time, 0))
        : Optional.empty();
  }

  private static boolean isConvincing(
      TrialOrigin found, List<Pick> picks, ReferenceEllipsoid ellipsoid) {
    double middle = Hampel.median(picks.stream().mapToDouble(Pick::time));
    double limit =
        MOST_SCATTER * Hampel.spread(picks.stream().mapToDouble(pick -> pick.time() - middle));
    Vec3 source = found.position.point(ellipsoid);
    double[] azimuths =
        IntStream.range(0, picks.size())
            .filter(i -> Math.abs(found.residuals[i]) < 3 * limit)
            .mapToDouble(
                i -> Math.toDegrees(Sphere.azimuth(source, picks.get(i).site().point(ellipsoid))))
            .toArray();
    return azimuths.length >= FITTING * picks.size()
        && Hampel.spread(found.residuals.clone()) < limit
        && Solution.gap(DoubleStream.of(azimuths)) < WIDEST_GAP;
  }
}
