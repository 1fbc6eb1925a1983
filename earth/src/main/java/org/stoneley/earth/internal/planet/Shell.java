package org.stoneley.earth.internal.planet;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.stoneley.earth.internal.globe.ReferenceEllipsoid;
import org.stoneley.earth.internal.radial.RadialModel;
import org.stoneley.earth.internal.radial.RadialModel.Knot;

/**
 * A spherical shell of a planet's radial model, between two discontinuities.
 *
 * @param knots two or more, rising, in the tables' units: km, km/s and g/cm3
 */
public record Shell(List<Knot> knots) implements Serializable {

  public Shell {
    knots = List.copyOf(knots);
  }

  /** Cuts a model where a speed or the density jumps. A jump in Q alone cuts nothing. */
  static List<Shell> of(RadialModel model) {
    List<Shell> shells = new ArrayList<>();
    List<Knot> run = new ArrayList<>();
    for (Knot knot : model.knots()) {
      Knot last = run.isEmpty() ? knot : run.getLast();
      double jump =
          Math.abs(knot.vp() - last.vp())
              + Math.abs(knot.vs() - last.vs())
              + Math.abs(knot.density() - last.density());
      if (knot.radius() == last.radius() && jump > 1e-3) {
        shells.add(new Shell(run));
        run.clear();
      }
      run.add(knot);
    }
    shells.add(new Shell(run));
    return shells.stream().filter(shell -> shell.top() > shell.bottom()).toList();
  }

  /**
   * Another model's knot for a radius of this shell, in km. Its shell is looked for a little
   * further inside this one, since two models put a discontinuity some km apart.
   */
  Knot like(List<Shell> others, double radius) {
    double inside = 1000 * (radius + Math.clamp((bottom() + top()) / 2000 - radius, -15, 15));
    return Collections.min(
            others,
            Comparator.comparingDouble(s -> Math.max(s.bottom() - inside, inside - s.top())))
        .at(radius);
  }

  /** In metres. */
  public double bottom() {
    return 1000 * knots.getFirst().radius();
  }

  /** In metres. */
  public double top() {
    return 1000 * knots.getLast().radius();
  }

  public boolean isFluid() {
    return knots.stream().allMatch(knot -> knot.vs() == 0);
  }

  /** Whether it lies above the Moho. */
  public boolean isCrust() {
    return knots.getFirst().radius() > ReferenceEllipsoid.RADIUS - RadialModel.THICKEST_CRUST
        && knots.getLast().vp() < RadialModel.MANTLE_SPEED;
  }

  /** The properties at a radius in km. Past either end they stay as they are there. */
  Knot at(double radius) {
    double inside = Math.clamp(radius, knots.getFirst().radius(), knots.getLast().radius());
    int above = 1;
    for (int last = knots.size() - 1; above < last; ) {
      int middle = (above + last) >>> 1;
      if (knots.get(middle).radius() < inside) {
        above = middle + 1;
      } else {
        last = middle;
      }
    }
    return knots.get(above - 1).towards(knots.get(above), inside);
  }

  Shell map(UnaryOperator<Knot> change) {
    return new Shell(knots.stream().map(change).toList());
  }

  /** The same, with its top values carried up to a radius in km. */
  Shell upTo(double radius) {
    Knot top = knots.getLast();
    return new Shell(
        Stream.concat(
                knots.stream().filter(knot -> knot.radius() < radius),
                Stream.of(top.towards(top, radius)))
            .toList());
  }

  /** The mass in kg between its bottom and a radius in metres. */
  double massBelow(double radius) {
    double mass = 0;
    for (int i = 1; i < knots.size(); i++) {
      Knot low = knots.get(i - 1);
      double a = low.radius();
      double b = Math.clamp(radius / 1000, a, knots.get(i).radius());
      double m = (a + b) / 2;
      // Simpson's rule is exact for a linear density.
      mass +=
          (b - a)
              / 6
              * (low.density() * a * a
                  + 4 * low.towards(knots.get(i), m).density() * m * m
                  + low.towards(knots.get(i), b).density() * b * b);
    }
    return 4e12 * Math.PI * mass;
  }
}
