package org.stoneley.earth.internal;

import org.stoneley.base.Vec3;

/** An interface through a point, with a unit normal that points down. */
public record Plane(Vec3 point, Vec3 normal) implements Surface {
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
