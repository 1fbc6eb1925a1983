package org.stoneley.earth.internal;

/** A position or a direction: x north, y east, z down. */
public record Vec3(double x, double y, double z) {
  public static Vec3 of(double[] xyz) {
    return new Vec3(xyz[0], xyz[1], xyz[2]);
  }

  /** The component along axis 0, 1 or 2. */
  public double get(int axis) {
    return axis == 0 ? x : axis == 1 ? y : z;
  }

  public Vec3 plus(Vec3 other) {
    return new Vec3(x + other.x, y + other.y, z + other.z);
  }

  public Vec3 times(double factor) {
    return new Vec3(x * factor, y * factor, z * factor);
  }

  public Vec3 minus(Vec3 other) {
    return new Vec3(x - other.x, y - other.y, z - other.z);
  }

  public double dot(Vec3 other) {
    return x * other.x + y * other.y + z * other.z;
  }

  public double length() {
    return Math.sqrt(dot(this));
  }
}
