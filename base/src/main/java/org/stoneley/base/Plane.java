package org.stoneley.base;

import org.stoneley.formats.BadValueException;

/**
 * An interface through a point, with a unit normal that points down.
 *
 * {@snippet :
 * Plane dipping = Plane.through(new Vec3(0, 0, 400), new Vec3(-0.3, 0, 1));
 * }
 */
public record Plane(Vec3 point, Vec3 normal) implements Surface {
  /** The plane with a normal of any length and sense, which must not be horizontal. */
  public static Plane through(Vec3 point, Vec3 normal) {
    Vec3 unit = normal.times(Math.signum(normal.z()) / normal.length());
    if (!(unit.z() >= 1e-6)) {
      throw new BadValueException(
          "normal",
          "a layer's top cannot be vertical. Give the normal a z component, as in [-0.3, 0, 1].");
    }
    return new Plane(point, unit);
  }

  public static Plane atDepth(double z) {
    return new Plane(new Vec3(0, 0, z), new Vec3(0, 0, 1));
  }

  @Override
  public boolean isHorizontal() {
    return normal.x() == 0 && normal.y() == 0;
  }

  @Override
  public boolean isBelow(Vec3 position) {
    return distanceTo(position) < 0;
  }

  @Override
  public double depthAt(Vec3 position) {
    double rise = (position.x() - point.x()) * normal.x() + (position.y() - point.y()) * normal.y();
    return point.z() - rise / normal.z();
  }

  /** The distance from the plane, positive below it. */
  public double distanceTo(Vec3 position) {
    return position.minus(point).dot(normal);
  }
}
