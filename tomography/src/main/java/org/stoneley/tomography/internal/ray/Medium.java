package org.stoneley.tomography.internal.ray;

import java.io.Serializable;
import java.util.List;
import org.stoneley.earth.internal.globe.Figure;
import org.stoneley.earth.internal.model.TessellatedModel;

/** A model with its radial average: all that tracing reads. Threads and nodes may share it. */
public record Medium(TessellatedModel model, Reference reference) implements Serializable {
  public Medium(TessellatedModel model) {
    this(model, new Reference(model));
  }

  public Figure figure() {
    return model.figure();
  }

  /** The time of a phase from a depth to the surface in the radial average, or NaN. */
  public double radialTime(Phase phase, double depth, double distance) {
    int layers = reference.zones().layers();
    double radius = Math.min(Figure.RADIUS - depth, reference.boundary(layers));
    Routes routes =
        new Routes(
            reference,
            phase,
            new Route.End(reference.layerAt(radius), radius),
            new Route.End(layers - 1, reference.boundary(layers)));
    List<Start> starts = Starts.of(routes, distance);
    return starts.isEmpty() ? Double.NaN : starts.getFirst().time();
  }
}
