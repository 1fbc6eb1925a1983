package org.stoneley.tomography.internal.ray;

import java.util.stream.DoubleStream;
import org.stoneley.earth.internal.model.Wave;
import org.stoneley.tomography.internal.ray.PowerLawShells.Level;

/**
 * The part of a ray between two boundaries, with its ends as they lie in the model's radial
 * average, the {@link Reference}.
 */
record Leg(int layer, Wave wave, Course course, PowerLawShells shells, Level from, Level to) {
  /** A creeping ray has points this many km apart. */
  private static final double CREEP_STEP = 50;

  enum Course {
    DOWN,
    /** Down, and up again. */
    TURN,
    /** Up, and down again: to a buried station, by way of faster rock above. */
    ARCH,
    UP
  }

  boolean turns() {
    return course == Course.TURN || course == Course.ARCH;
  }

  /** Whether it sets out upward. */
  boolean rises() {
    return course == Course.UP || course == Course.ARCH;
  }

  /** The boundary on which it ends, unless it is the last. */
  int exit() {
    return course == Course.DOWN || course == Course.ARCH ? layer : layer + 1;
  }

  /** The level between its ends that bounds the ray parameter. */
  Level narrowest() {
    return shells.narrowest(from, to);
  }

  /** The end beyond which it turns. */
  Level threshold() {
    return (from.radius() < to.radius()) == (course == Course.TURN) ? from : to;
  }

  /** Angle and radius of points along the leg, which creeps on by an extra angle at one level. */
  double[] points(double p, Level via, double creep) {
    DoubleStream.Builder points = DoubleStream.builder().add(0).add(from.radius());
    double angle = shells.walk(p, from, via, 0, points);
    int steps = (int) Math.ceil(creep * via.radius() / CREEP_STEP);
    for (int step = 1; step <= steps; step++) {
      points.add(angle + creep * step / steps).add(via.radius());
    }
    shells.walk(p, via, to, angle + creep, points);
    return points.build().toArray();
  }
}
