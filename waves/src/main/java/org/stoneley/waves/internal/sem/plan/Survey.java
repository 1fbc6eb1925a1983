package org.stoneley.waves.internal.sem.plan;

import org.stoneley.earth.internal.LayeredModel;
import org.stoneley.earth.internal.planet.Planet;
import org.stoneley.waves.internal.problem.Problem;
import org.stoneley.waves.internal.problem.Receiver;
import org.stoneley.waves.internal.problem.Source;
import org.stoneley.waves.internal.problem.Spread;
import org.stoneley.waves.internal.signal.Band;

/**
 * What a case asks of any mesh.
 *
 * @param uniform whether it is one material under a flat top
 * @param guided whether waves can run along a solid's free surface or a seabed
 * @param travelTime the longest that a recorded wave travels
 * @param nearest the shortest distance from a source to a receiver
 */
record Survey(
    Problem problem,
    Speeds speeds,
    Band band,
    boolean uniform,
    boolean guided,
    double travelTime,
    double nearest,
    Spread spread) {
  /** Surface waves are about this much slower than shear waves. */
  private static final double GUIDED = 0.9;

  /** More sources than this make an aperture or a fault, whose points are never heard alone. */
  private static final int FEW = 32;

  /** The model may have a free surface, and may be closed, with no side that absorbs. */
  static Survey of(Problem problem, Speeds speeds, boolean free, boolean closed) {
    boolean globe = problem.model() instanceof Planet;
    boolean guided = speeds.solid() && (free || speeds.fluid());
    boolean uniform =
        problem.model() instanceof LayeredModel layered
            && layered.interfaces().isEmpty()
            && problem.domain().topography() == null;
    // A ghost differentiates a pulse, and a guided wave half does.
    Band band =
        Band.of(problem, free && speeds.fluid() && !globe ? 1 : guided || !uniform ? 0.5 : 0);
    Spread spread = Spread.of(problem);
    double path = uniform ? spread.longestPath() : 2 * problem.domain().diagonal();
    double heard = problem.sampling().end() - problem.onset();
    double nearest =
        problem.sources().size() > FEW
            ? Double.POSITIVE_INFINITY
            : problem.receivers().stream()
                .mapToDouble(r -> distance(problem, r))
                .min()
                .orElseThrow();
    double longest =
        closed ? Double.POSITIVE_INFINITY : path / (speeds.slowest() * (guided ? GUIDED : 1));
    double time = Math.clamp(heard, 0, longest);
    return new Survey(problem, speeds, band, uniform, guided, time, nearest, spread);
  }

  /** The distance from a receiver to its nearest source. */
  static double distance(Problem problem, Receiver receiver) {
    return problem.sources().stream()
        .mapToDouble(source -> source.position().minus(receiver.position()).length())
        .min()
        .orElse(Double.POSITIVE_INFINITY);
  }

  /** A point source's field is wrong within about this many elements of it. */
  double nearField() {
    return problem.sources().stream().anyMatch(Source.Moment.class::isInstance) ? 2.5 : 1.2;
  }

  /** How much longer than a body wave the slowest wave takes. */
  double slowing() {
    return guided ? 1 / GUIDED : 1;
  }

  /** Whether a source or a receiver takes a derivative of the field. */
  boolean takesGradients() {
    return problem.sources().stream().anyMatch(Source.Moment.class::isInstance)
        || (speeds.fluid() && problem.sources().stream().anyMatch(Source.Force.class::isInstance))
        || problem.receivers().stream()
            .anyMatch(r ->
                problem.model().at(r.position()).isFluid()
                    != (r.recording() == Receiver.Recording.PRESSURE));
  }
}
