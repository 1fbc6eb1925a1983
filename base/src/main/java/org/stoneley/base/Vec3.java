package org.stoneley.base;

import java.io.Serializable;
import java.util.List;
import java.util.stream.IntStream;

/**
 * A position or a direction. In a box, x is north, y east and z down.
 *
 * <pre>{@code
 * double distance = new Vec3(300, 0, 40).minus(source).length();
 * }</pre>
 */
public record Vec3(double x, double y, double z) implements Serializable {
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

  public Vec3 min(Vec3 other) {
    return new Vec3(Math.min(x, other.x), Math.min(y, other.y), Math.min(z, other.z));
  }

  public Vec3 max(Vec3 other) {
    return new Vec3(Math.max(x, other.x), Math.max(y, other.y), Math.max(z, other.z));
  }

  /** Two or more evenly spaced points, from this one to another. */
  public List<Vec3> lineTo(Vec3 end, int count) {
    Vec3 span = end.minus(this);
    int gaps = count - 1;
    // Dividing last keeps round positions round.
    return IntStream.range(0, count)
        .mapToObj(i -> plus(new Vec3(span.x * i / gaps, span.y * i / gaps, span.z * i / gaps)))
        .toList();
  }

  public double dot(Vec3 other) {
    return x * other.x + y * other.y + z * other.z;
  }

  public Vec3 cross(Vec3 other) {
    return new Vec3(
        y * other.z - z * other.y, z * other.x - x * other.z, x * other.y - y * other.x);
  }

  /** The same direction with length 1. The zero vector stays as it is. */
  public Vec3 unit() {
    double length = length();
    return length == 0 ? this : times(1 / length);
  }

  public double length() {
    return Math.sqrt(dot(this));
  }
}
