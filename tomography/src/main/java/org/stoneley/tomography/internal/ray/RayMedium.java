package org.stoneley.tomography.internal.ray;

import java.io.Serializable;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.stoneley.earth.internal.globe.ReferenceEllipsoid;
import org.stoneley.earth.internal.model.TessellatedModel;

/** A model with its radial average: all that tracing reads. Threads and nodes may share it. */
public record RayMedium(TessellatedModel model, Reference reference) implements Serializable {
  public RayMedium(TessellatedModel model) {
    this(model, new Reference(model));
  }

  public ReferenceEllipsoid ellipsoid() {
    return model.ellipsoid();
  }

  /**
   * A time in s, and its derivatives for a longer distance, in s/rad, and a deeper source, in s/km.
   */
  public record Estimate(double time, double perAngle, double perDepth) {}

  /**
   * The earliest arrival between two depths in the radial average: of a phase, or else of that
   * phase without its branch.
   */
  public @Nullable Estimate estimate(
      SeismicPhase phase, double depth, double stationDepth, double distance) {
    double radius = ellipsoid().radius() - depth;
    Routes routes =
        new Routes(
            reference,
            phase,
            reference.end(radius),
            reference.end(ellipsoid().radius() - stationDepth));
    List<StartingRay> starts = Starts.of(routes, distance);
    if (starts.isEmpty()) {
      return phase.withoutBranch().equals(phase)
          ? null
          : estimate(phase.withoutBranch(), depth, stationDepth, distance);
    }
    StartingRay start = starts.getFirst();
    Leg leg = start.route().legs.getFirst();
    double vertical =
        Math.sqrt(Math.max(0, Math.pow(leg.from().eta(), 2) - start.p() * start.p())) / radius;
    return new Estimate(
        start.time(), start.longWay() ? -start.p() : start.p(), leg.rises() ? vertical : -vertical);
  }

  /** The mean depth of the bottom of one of the model's layers, or of the surface. */
  public double depth(int boundary) {
    return ellipsoid().radius() - reference.boundary(boundary);
  }

  public double middleDepth(int layer) {
    return (depth(layer) + depth(layer + 1)) / 2;
  }

  /** The depth of the radial average's surface. */
  public double surfaceDepth() {
    return ellipsoid().radius() - reference.surface().radius();
  }
}
