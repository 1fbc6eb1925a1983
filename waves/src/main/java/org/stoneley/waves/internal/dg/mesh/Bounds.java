package org.stoneley.waves.internal.dg.mesh;

import java.util.List;
import org.stoneley.earth.internal.Vec3;

/**
 * A box with sides along the axes. Side 2 a is the low one of axis a, and side 2 a + 1 the high.
 */
public record Bounds(Vec3 low, Vec3 high) {
  public static final int SIDES = 6;
  public static final int TOP = 4;

  /** A point this near a plane, for the size of the box, lies in it. */
  static final double ROUNDING = 1e-7;

  public static Bounds of(List<Vec3> points) {
    double[] low = new double[3];
    double[] high = new double[3];
    for (int axis = 0; axis < 3; axis++) {
      low[axis] = Double.POSITIVE_INFINITY;
      high[axis] = Double.NEGATIVE_INFINITY;
      for (Vec3 point : points) {
        low[axis] = Math.min(low[axis], point.get(axis));
        high[axis] = Math.max(high[axis], point.get(axis));
      }
    }
    return new Bounds(Vec3.of(low), Vec3.of(high));
  }

  public double size(int axis) {
    return high.get(axis) - low.get(axis);
  }

  /** The coordinate of a side's plane. */
  public double plane(int side) {
    return (side % 2 == 0 ? low : high).get(side / 2);
  }

  /** How far a point lies outside a side. */
  public double beyond(int side, Vec3 point) {
    return outward(side) * (point.get(side / 2) - plane(side));
  }

  /** Whether a point lies in a side's plane, but for rounding. */
  public boolean touches(int side, Vec3 point) {
    return Math.abs(beyond(side, point)) <= ROUNDING * size(side / 2);
  }

  /** A side, as a box with no thickness. */
  public Bounds side(int side) {
    return new Bounds(with(low, side / 2, plane(side)), with(high, side / 2, plane(side)));
  }

  static int outward(int side) {
    return side % 2 == 0 ? -1 : 1;
  }

  static Vec3 with(Vec3 point, int axis, double value) {
    return new Vec3(
        axis == 0 ? value : point.x(),
        axis == 1 ? value : point.y(),
        axis == 2 ? value : point.z());
  }
}
