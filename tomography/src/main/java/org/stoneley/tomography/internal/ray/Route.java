package org.stoneley.tomography.internal.ray;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.stoneley.earth.internal.model.Wave;
import org.stoneley.tomography.internal.ray.Leg.Course;

/** One sequence of layers that a phase may take, and its rays in the reference. */
final class Route {
  /** An end of the ray: its layer, and its radius in the reference. */
  record End(int layer, double radius) {}

  final List<Leg> legs = new ArrayList<>();
  private final Reference reference;
  private End at;
  private boolean blocked;

  Route(Reference reference, End source) {
    this.reference = reference;
    at = source;
  }

  /** Goes down to the top of a layer, or stays where it is in that layer. */
  Route downTo(int layer, Wave wave) {
    blocked |= layer > at.layer();
    while (at.layer() > layer) {
      add(wave, Course.DOWN, reference.boundary(at.layer()));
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
    add(wave, Course.TURN, arrives ? end.radius() : reference.boundary(at.layer() + 1));
    at = arrives ? end : new End(at.layer() + 1, at.radius());
    return this;
  }

  /** Rises to the bottom of a layer. */
  Route upTo(int layer, Wave wave) {
    while (at.layer() < layer) {
      add(wave, Course.UP, reference.boundary(at.layer() + 1));
      at = new End(at.layer() + 1, at.radius());
    }
    return this;
  }

  /** Goes straight up or down to a point, unless a turn has just ended there. */
  Route finish(End end, Wave wave) {
    if (legs.isEmpty()
        || legs.getLast().course() != Course.TURN
        || legs.getLast().layer() != end.layer()) {
      downTo(Math.min(end.layer(), at.layer()), wave).upTo(end.layer(), wave);
      add(wave, end.radius() < at.radius() ? Course.DOWN : Course.UP, end.radius());
    }
    return this;
  }

  private void add(Wave wave, Course course, double radius) {
    Shells shells = blocked ? null : reference.shells(at.layer(), wave);
    if (shells == null) {
      blocked = true;
    } else {
      legs.add(
          new Leg(
              at.layer(), wave, course, shells, shells.level(at.radius()), shells.level(radius)));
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
      if (leg.course() == Course.TURN) {
        return leg;
      }
    }
    return null;
  }

  /** The largest ray parameter. */
  double widest() {
    double widest = Double.POSITIVE_INFINITY;
    for (Leg leg : legs) {
      widest = Math.min(widest, leg.widest());
    }
    return widest;
  }

  /** The smallest. */
  double steepest() {
    Leg turning = turning();
    return turning == null ? 0 : turning.shells().bottom().least();
  }

  double angle(int sample, double p) {
    double angle = 0;
    for (Leg leg : legs) {
      angle += leg.sum(level -> leg.shells().angle(sample, p, level));
    }
    return angle;
  }

  double angle(double p) {
    double angle = 0;
    for (Leg leg : legs) {
      angle += leg.sum(level -> leg.shells().sum(p, level).angle());
    }
    return angle;
  }

  double time(double p) {
    double time = 0;
    for (Leg leg : legs) {
      time += leg.sum(level -> leg.shells().sum(p, level).time());
    }
    return time;
  }
}
