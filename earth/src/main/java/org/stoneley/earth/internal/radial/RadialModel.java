package org.stoneley.earth.internal.radial;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/**
 * Properties that are linear in radius between knots. Knots rise from the centre, and a repeated
 * radius is a discontinuity.
 *
 * @param radius the planet's, from which depths count
 * @param named the radii of the boundaries that its table names
 */
public record RadialModel(String name, List<Knot> knots, double radius, Map<Boundary, Double> named)
    implements Serializable {
  /** The tops of the mantle, the outer core and the inner core. */
  public enum Boundary {
    MOHO,
    CMB,
    ICB
  }

  /** A fluid with a lower P speed than this, in km/s, is an ocean. */
  public static final double OCEAN_SPEED = 1.7;

  /** Mantle rock carries P at this speed or more, and S at that over the root of 3. */
  public static final double MANTLE_SPEED = 7.5;

  /** No Moho lies deeper, in km. */
  public static final double THICKEST_CRUST = 100;

  /** Transverse isotropy about the vertical: each speed over its Voigt average, and eta. */
  public record RadialAnisotropy(double vph, double vpv, double vsh, double vsv, double eta)
      implements Serializable {
    public static final RadialAnisotropy NONE = new RadialAnisotropy(1, 1, 1, 1, 1);

    RadialAnisotropy towards(RadialAnisotropy next, double f) {
      return new RadialAnisotropy(
          vph + f * (next.vph - vph),
          vpv + f * (next.vpv - vpv),
          vsh + f * (next.vsh - vsh),
          vsv + f * (next.vsv - vsv),
          eta + f * (next.eta - eta));
    }
  }

  /** A fluid has {@code vs} 0. A density or Q that the file lacks is 0. */
  public record Knot(
      double radius,
      double vp,
      double vs,
      double density,
      double qp,
      double qs,
      RadialAnisotropy anisotropy)
      implements Serializable {
    public Knot(double radius, double vp, double vs, double density, double qp, double qs) {
      this(radius, vp, vs, density, qp, qs, RadialAnisotropy.NONE);
    }

    public Knot withAnisotropy(RadialAnisotropy other) {
      return new Knot(radius, vp, vs, density, qp, qs, other);
    }

    /** The knot at a radius on the line from this one to the next. */
    public Knot towards(Knot next, double at) {
      double f = next.radius == radius ? 0 : (at - radius) / (next.radius - radius);
      return new Knot(
          at,
          vp + f * (next.vp - vp),
          vs + f * (next.vs - vs),
          density + f * (next.density - density),
          qp + f * (next.qp - qp),
          qs + f * (next.qs - qs),
          anisotropy.towards(next.anisotropy, f));
    }
  }

  public RadialModel {
    knots = List.copyOf(knots);
    named = Map.copyOf(named);
  }

  /** A model of the Earth. */
  public RadialModel(String name, List<Knot> knots) {
    this(name, knots, RadialRowRules.SURFACE, Map.of());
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
