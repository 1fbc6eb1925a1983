package org.stoneley.compute.internal.kernel;

import java.io.Serializable;

/** The grid indices from each low bound, included, to each high bound, excluded. */
public record Box(int x0, int x1, int y0, int y1, int z0, int z1) implements Serializable {
  /** A box that starts at index 0. */
  public static Box of(int nx, int ny, int nz) {
    return new Box(0, nx, 0, ny, 0, nz);
  }

  /** The box of one point. */
  public static Box at(int x, int y, int z) {
    return new Box(x, x + 1, y, y + 1, z, z + 1);
  }

  public int low(Axis axis) {
    return switch (axis) {
      case X -> x0;
      case Y -> y0;
      case Z -> z0;
    };
  }

  public int high(Axis axis) {
    return switch (axis) {
      case X -> x1;
      case Y -> y1;
      case Z -> z1;
    };
  }

  public int size(Axis axis) {
    return Math.max(0, high(axis) - low(axis));
  }

  public long points() {
    return (long) size(Axis.X) * size(Axis.Y) * size(Axis.Z);
  }

  /** The point of a number, counted with x fastest, as a box. */
  public Box point(long number) {
    long row = number / size(Axis.X);
    int x = x0 + (int) (number % size(Axis.X));
    int y = y0 + (int) (row % size(Axis.Y));
    int z = z0 + (int) (row / size(Axis.Y));
    return at(x, y, z);
  }

  /** This box with other bounds along one axis. */
  public Box with(Axis axis, int low, int high) {
    return switch (axis) {
      case X -> new Box(low, high, y0, y1, z0, z1);
      case Y -> new Box(x0, x1, low, high, z0, z1);
      case Z -> new Box(x0, x1, y0, y1, low, high);
    };
  }

  /** The least box that holds both. */
  public Box hull(Box other) {
    return new Box(
        Math.min(x0, other.x0),
        Math.max(x1, other.x1),
        Math.min(y0, other.y0),
        Math.max(y1, other.y1),
        Math.min(z0, other.z0),
        Math.max(z1, other.z1));
  }

  /** The indices that both hold. Where there are none, a high bound may be under its low one. */
  public Box overlap(Box other) {
    return new Box(
        Math.max(x0, other.x0),
        Math.min(x1, other.x1),
        Math.max(y0, other.y0),
        Math.min(y1, other.y1),
        Math.max(z0, other.z0),
        Math.min(z1, other.z1));
  }

  public boolean contains(Box other) {
    return hull(other).equals(this);
  }

  /** This box with a margin added on every side. */
  public Box grown(int margin) {
    return new Box(x0 - margin, x1 + margin, y0 - margin, y1 + margin, z0 - margin, z1 + margin);
  }
}
