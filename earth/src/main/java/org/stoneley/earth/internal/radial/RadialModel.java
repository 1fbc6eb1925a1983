package org.stoneley.earth.internal.radial;

import java.util.ArrayList;
import java.util.List;

/**
 * Properties that are linear in radius between knots. Knots rise from the centre, and a repeated
 * radius is a discontinuity.
 */
public record RadialModel(String name, List<Knot> knots) {
  /** A fluid has {@code vs} 0. A density or Q that the file lacks is 0. */
  public record Knot(double radius, double vp, double vs, double density, double qp, double qs) {
    /** The knot at a radius on the line from this one to the next. */
    public Knot towards(Knot next, double at) {
      double f = next.radius == radius ? 0 : (at - radius) / (next.radius - radius);
      return new Knot(
          at,
          vp + f * (next.vp - vp),
          vs + f * (next.vs - vs),
          density + f * (next.density - density),
          qp + f * (next.qp - qp),
          qs + f * (next.qs - qs));
    }
  }

  public RadialModel {
    knots = List.copyOf(knots);
  }

  /** The properties at a radius. A discontinuity belongs to the layer below. */
  public Knot at(double radius) {
    int above = 1;
    while (above < knots.size() - 1 && knots.get(above).radius() < radius) {
      above++;
    }
    return knots.get(above - 1).towards(knots.get(above), radius);
  }

  /** The knots of each layer between jumps in speed, from the centre out. */
  public List<List<Knot>> layers() {
    List<List<Knot>> layers = new ArrayList<>();
    List<Knot> layer = new ArrayList<>();
    for (Knot knot : knots) {
      if (!layer.isEmpty() && layer.getLast().radius() == knot.radius()) {
        if (layer.getLast().vp() == knot.vp() && layer.getLast().vs() == knot.vs()) {
          continue;
        }
        layers.add(layer);
        layer = new ArrayList<>();
      }
      layer.add(knot);
    }
    layers.add(layer);
    return layers.stream().filter(each -> each.size() > 1).toList();
  }
}
