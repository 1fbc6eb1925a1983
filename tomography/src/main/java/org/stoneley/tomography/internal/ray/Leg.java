package org.stoneley.tomography.internal.ray;

import java.util.Arrays;
import java.util.function.ToDoubleFunction;
import org.stoneley.earth.internal.model.Wave;
import org.stoneley.tomography.internal.ray.Shells.Level;

/** The part of a ray between two boundaries, with its ends as they lie in the reference. */
record Leg(int layer, Wave wave, Course course, Shells shells, Level from, Level to) {
  enum Course {
    DOWN,
    TURN,
    UP
  }

  /** The boundary on which it ends, unless it is the last. */
  int exit() {
    return course == Course.DOWN ? layer : layer + 1;
  }

  /** The largest ray parameter that passes. */
  double widest() {
    return Math.min(from.least(), to.least());
  }

  /** A sum over the leg, from a function that sums from the layer's top down to a level. */
  double sum(ToDoubleFunction<Level> down) {
    double start = down.applyAsDouble(from);
    double end = down.applyAsDouble(to);
    return course == Course.TURN
        ? 2 * down.applyAsDouble(shells.bottom()) - start - end
        : Math.abs(start - end);
  }

  /** Angle and radius of points along the leg. Where it turns, it creeps on by an extra angle. */
  double[] points(double p, double creep) {
    double[] down =
        course == Course.UP
            ? new double[] {0, from.radius()}
            : shells.descend(p, from, course == Course.DOWN ? to : shells.bottom());
    if (course == Course.DOWN) {
      return down;
    }
    double[] up = shells.descend(p, to, course == Course.UP ? from : shells.bottom());
    double radius = down[down.length - 1];
    double along = course == Course.TURN ? creep : 0;
    int steps = 1 + (int) (along * radius / 50);
    double[] points = Arrays.copyOf(down, down.length + 2 * steps + up.length - 2);
    int at = down.length;
    for (int step = 1; step <= steps; step++) {
      points[at++] = down[down.length - 2] + along * step / steps;
      points[at++] = radius;
    }
    double end = points[at - 2] + up[up.length - 2];
    for (int i = up.length - 4; i >= 0; i -= 2) {
      points[at++] = end - up[i];
      points[at++] = up[i + 1];
    }
    return points;
  }
}
