package org.stoneley.tomography;

import java.util.List;
import java.util.stream.IntStream;
import org.stoneley.earth.internal.model.Probe;
import org.stoneley.earth.internal.model.TessellatedModel;
import org.stoneley.tomography.internal.picks.Position;
import org.stoneley.tomography.internal.predict.NodeWeight;
import org.stoneley.tomography.internal.ray.TracedRay;

/**
 * The earliest ray of a phase between two places.
 *
 * <pre>{@code
 * Ray ray = Model.read("ak135").trace("P", source, receiver).orElseThrow();
 * double seconds = ray.seconds();
 * }</pre>
 */
public final class Ray {
  /** How a ray's time depends on one node of the model. */
  public static final class Sensitivity {
    private final NodeWeight weight;
    private final TessellatedModel model;

    private Sensitivity(NodeWeight weight, TessellatedModel model) {
      this.weight = weight;
      this.model = model;
    }

    /** "P" or "S". */
    public String wave() {
      return weight.wave().name();
    }

    /** The node's layer, from 0 at the centre. It tells the two sides of a discontinuity apart. */
    public int layer() {
      return weight.layer();
    }

    public Place node() {
      return Place.of(weight.position(model));
    }

    /** The model's value at the node, in s/km. */
    public double slowness() {
      return weight.slowness(model);
    }

    /** The derivative of the time with respect to that slowness. */
    public double lengthKm() {
      return weight.length();
    }
  }

  private final TracedRay ray;
  private final TessellatedModel model;

  Ray(TracedRay ray, TessellatedModel model) {
    this.ray = ray;
    this.model = model;
  }

  /** The travel time, with no station term. */
  public double seconds() {
    return ray.time();
  }

  /** Points along the ray, from the source to the receiver. */
  public List<Place> path() {
    return IntStream.range(0, ray.pointCount())
        .mapToObj(i -> Place.of(Position.of(ray.point(i), model.ellipsoid())))
        .toList();
  }

  /** The ray's row of the tomographic matrix. Slowness times length sums to the travel time. */
  public List<Sensitivity> sensitivities() {
    return NodeWeight.of(ray, new Probe(model)).stream()
        .map(weight -> new Sensitivity(weight, model))
        .toList();
  }
}
