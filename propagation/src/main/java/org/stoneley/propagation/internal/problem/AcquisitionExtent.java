package org.stoneley.propagation.internal.problem;

import org.stoneley.base.Bounds;
import org.stoneley.base.Vec3;
import org.stoneley.propagation.Domain;
import org.stoneley.propagation.Receiver;
import org.stoneley.propagation.Source;

/**
 * The bounding boxes of the sources and of the receivers, which bound the length and the angle of
 * the paths between them.
 */
public record AcquisitionExtent(Domain domain, Bounds from, Bounds to) {
  /** From the sources, or from anywhere if there is an initial pressure, to the receivers. */
  public static AcquisitionExtent of(Problem problem) {
    Domain domain = problem.domain();
    return new AcquisitionExtent(
        domain,
        problem.initialPressure() != null
            ? domain.bounds()
            : Bounds.of(problem.sources().stream().map(Source::position).toList()),
        problem.receivers().isEmpty()
            ? domain.bounds()
            : Bounds.of(problem.receivers().stream().map(Receiver::position).toList()));
  }

  /** With every point of the domain as a receiver, as for a map. */
  public AcquisitionExtent toEverywhere() {
    return new AcquisitionExtent(domain, from, domain.bounds());
  }

  /** The furthest that the two ends of a path are apart along each axis. */
  private Vec3 apart() {
    return from.high().minus(to.low()).max(to.high().minus(from.low()));
  }

  /** The longest straight path, or the longest by way of a free top. */
  public double longestPath() {
    double viaTop = from.high().z() + to.high().z() - 2 * domain.low().z();
    return (domain.freeTop() ? Bounds.with(apart(), 2, viaTop) : apart()).length();
  }

  /** The shortest way to an absorbing side and back, along an axis. */
  public double gap(int axis) {
    double high = 2 * domain.high().get(axis) - from.high().get(axis) - to.high().get(axis);
    double low = from.low().get(axis) + to.low().get(axis) - 2 * domain.low().get(axis);
    return axis == 2 && domain.freeTop() ? high : Math.min(low, high);
  }

  /**
   * The cosine of the most grazing path by way of the far end of an absorbing layer.
   *
   * @param furthest how far a recorded wave can run along the layer
   */
  public double grazing(int axis, double thickness, double furthest) {
    double along = Math.min(furthest, Bounds.with(apart(), axis, 0).length());
    double across = gap(axis) + 2 * thickness;
    return across / StrictMath.hypot(along, across);
  }
}
