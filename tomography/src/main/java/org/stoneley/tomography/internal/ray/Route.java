package org.stoneley.tomography.internal.ray;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.stoneley.earth.internal.model.Wave;
import org.stoneley.tomography.internal.ray.Leg.Course;
import org.stoneley.tomography.internal.ray.PowerLawShells.Level;

/**
 * One sequence of layers that a seismic phase may take. It gives the distance and the time of its
 * rays, by ray parameter, in the radial {@link Reference} model.
 */
final class Route {
  /** An end of the ray: its layer, and its radius in the reference. */
  record End(int layer, double radius) {}

  private interface Integral {
    double between(PowerLawShells shells, Level a, Level b);
  }

  final List<Leg> legs = new ArrayList<>();
  private final Reference reference;
  private End at;
  private boolean blocked;
  private int narrowestLeg;
  private double widest = Double.POSITIVE_INFINITY;

  Route(Reference reference, End source) {
    this.reference = reference;
    at = source;
  }

  /** Goes down to the top of a layer, or stays where it is in that layer. */
  Route downTo(int layer, Wave wave) {
    blocked |= layer > at.layer();
    while (at.layer() > layer) {
      add(wave, Course.DOWN, reference.floor(at.layer()));
      at = new End(at.layer() - 1, at.radius());
    }
    return this;
  }

  /** Stays in the layer just left, as a reflection from its bottom does. */
  Route reflect() {
    at = new End(at.layer() + 1, at.radius());
    return this;
  }

  /** Turns in this layer, and rises to its top or to the end, if that is in it. */
  Route turn(Wave wave, End end) {
    blocked |= end.layer() < at.layer();
    boolean arrives = end.layer() == at.layer();
    add(wave, Course.TURN, arrives ? end.radius() : reference.floor(at.layer() + 1));
    at = arrives ? end : new End(at.layer() + 1, at.radius());
    return this;
  }

  /** Turns downward in this layer, and sinks to its bottom or to the end, if that is in it. */
  Route arch(Wave wave, End end) {
    boolean arrives = end.layer() == at.layer();
    add(wave, Course.ARCH, arrives ? end.radius() : reference.floor(at.layer()));
    at = arrives ? end : new End(at.layer() - 1, at.radius());
    return this;
  }

  /** Rises to the bottom of a layer. */
  Route upTo(int layer, Wave wave) {
    while (at.layer() < layer) {
      add(wave, Course.UP, reference.floor(at.layer() + 1));
      at = new End(at.layer() + 1, at.radius());
    }
    return this;
  }

  /** Goes straight up or down to a point, unless a turn has just ended there. */
  Route finish(End end, Wave wave) {
    if (legs.isEmpty() || !legs.getLast().turns() || legs.getLast().layer() != end.layer()) {
      downTo(Math.min(end.layer(), at.layer()), wave).upTo(end.layer(), wave);
      add(wave, end.radius() < at.radius() ? Course.DOWN : Course.UP, end.radius());
    }
    return this;
  }

  private void add(Wave wave, Course course, double radius) {
    PowerLawShells shells = blocked ? null : reference.shells(at.layer(), wave);
    if (shells == null) {
      blocked = true;
    } else {
      legs.add(
          new Leg(
              at.layer(), wave, course, shells, shells.level(at.radius()), shells.level(radius)));
      double eta = legs.getLast().narrowest().eta();
      narrowestLeg = eta < widest ? legs.size() - 1 : narrowestLeg;
      widest = Math.min(widest, eta);
    }
    at = new End(at.layer(), radius);
  }

  /** Whether a wave cannot take the route. */
  boolean isBlocked() {
    return blocked;
  }

  /** The leg that turns, or the first of them. */
  @Nullable Leg turning() {
    for (Leg leg : legs) {
      if (leg.turns()) {
        return leg;
      }
    }
    return null;
  }

  boolean turnsIn(int layer) {
    Leg turning = turning();
    return turning != null && turning.layer() == layer;
  }

  /** The level of least η that every ray must pass, which bounds the ray parameter. */
  Level narrowest() {
    return legs.get(narrowestLeg).narrowest();
  }

  int narrowestLeg() {
    return narrowestLeg;
  }

  /** The angle for one of the reference's sampled ray parameters. */
  double sampledAngle(int sample, Level via) {
    double p = reference.samples[sample];
    return sum(via, (shells, a, b) -> shells.angle(sample, p, a, b));
  }

  double angle(double p, Level via) {
    return sum(via, (shells, a, b) -> shells.angle(p, a, b));
  }

  double time(double p, Level via) {
    return sum(via, (shells, a, b) -> shells.time(p, a, b));
  }

  /** Legs that turn go by way of a level. */
  private double sum(Level via, Integral integral) {
    double sum = 0;
    for (Leg leg : legs) {
      if (!leg.turns()) {
        sum += integral.between(leg.shells(), leg.from(), leg.to());
      } else if (leg.from().equals(leg.to())) {
        sum += 2 * integral.between(leg.shells(), leg.from(), via);
      } else {
        sum +=
            integral.between(leg.shells(), leg.from(), via)
                + integral.between(leg.shells(), via, leg.to());
      }
    }
    return sum;
  }
}
