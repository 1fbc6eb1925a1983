package org.stoneley.propagation.internal.sem.physics;

import org.stoneley.base.Vec3;
import org.stoneley.earth.internal.planet.Planet;

/** A planet's own gravity, which points to its centre and which waves do not change. */
public final class Gravity {
  private static final double FOUR_PI_G = 4 * Math.PI * 6.6743e-11;
  private static final int ROWS = 4096;

  private final double radius;

  /** g over the radius, which is smooth through the centre. */
  private final double[] ratios = new double[ROWS + 1];

  public Gravity(Planet planet) {
    radius = planet.radius();
    for (int row = 0; row <= ROWS; row++) {
      double r = radius * Math.max(row, 0.5) / ROWS;
      ratios[row] = planet.gravity(r) / r;
    }
  }

  /** The gradient of the potential, which points up. */
  Vec3 at(Vec3 position) {
    return position.times(ratio(position));
  }

  /** The potential's second derivative across the radius. */
  double ratio(Vec3 position) {
    double at = Math.min(1, position.length() / radius) * ROWS;
    int row = Math.min((int) at, ROWS - 1);
    return ratios[row] + (at - row) * (ratios[row + 1] - ratios[row]);
  }

  /** How much greater its second derivative is along the radius, by Poisson's equation. */
  double excess(Vec3 position, double density) {
    return FOUR_PI_G * density - 3 * ratio(position);
  }
}
