package org.stoneley.propagation.internal.sem.plan;

import org.stoneley.earth.internal.LayeredModel;
import org.stoneley.earth.internal.planet.Planet;
import org.stoneley.propagation.Receiver;
import org.stoneley.propagation.Source;
import org.stoneley.propagation.internal.problem.AcquisitionExtent;
import org.stoneley.propagation.internal.problem.Problem;
import org.stoneley.propagation.internal.signal.Band;

/**
 * What a case asks of any mesh.
 *
 * @param uniform whether it is one material under a flat top
 * @param guided whether waves can run along a solid's free surface or a seabed
 * @param travelTime the longest that a recorded wave travels
 */
record SemScales(
    Problem problem,
    SemMaterialRange speeds,
    Band band,
    boolean uniform,
    boolean guided,
    double travelTime,
    AcquisitionExtent extent) {
  /** Surface waves are about this much slower than shear waves. */
  private static final double GUIDED = 0.9;

  /** The model may have a free surface, and may be closed, with no side that absorbs. */
  static SemScales of(Problem problem, SemMaterialRange speeds, boolean free, boolean closed) {
    boolean globe = problem.model() instanceof Planet;
    boolean guided = speeds.solid() && (free || speeds.fluid());
    boolean uniform =
        problem.model() instanceof LayeredModel layered
            && layered.interfaces().isEmpty()
            && problem.domain().topography() == null;
    // A ghost differentiates a pulse, and a guided wave half does.
    Band band =
        Band.of(problem, free && speeds.fluid() && !globe ? 1 : guided || !uniform ? 0.5 : 0);
    AcquisitionExtent extent = AcquisitionExtent.of(problem);
    double path = uniform ? extent.longestPath() : 2 * problem.domain().diagonal();
    double heard = problem.sampling().end() - problem.onset();
    double longest =
        closed ? Double.POSITIVE_INFINITY : path / (speeds.slowest() * (guided ? GUIDED : 1));
    double time = Math.clamp(heard, 0, longest);
    return new SemScales(problem, speeds, band, uniform, guided, time, extent);
  }

  /** How much longer than a body wave the slowest wave takes. */
  double slowing() {
    return guided ? 1 / GUIDED : 1;
  }

  /** Whether a source or a receiver takes a derivative of the field. */
  boolean takesGradients() {
    return problem.sources().stream().anyMatch(source -> takesGradient(problem, source))
        || problem.receivers().stream().anyMatch(receiver -> takesGradient(problem, receiver));
  }

  static boolean takesGradient(Problem problem, Source source) {
    return source instanceof Source.Moment
        || (source instanceof Source.Force && problem.model().at(source.position()).isFluid());
  }

  static boolean takesGradient(Problem problem, Receiver receiver) {
    return problem.model().at(receiver.position()).isFluid()
        != (receiver.recording() == Receiver.Recording.PRESSURE);
  }
}
