package org.stoneley.base;

import java.io.Serializable;
import java.util.List;

/**
 * A box with sides along the axes. Side 2 a is the low one of axis a, and side 2 a + 1 the high.
 *
 * {@snippet :
 * double depth = domain.bounds().size(2);
 * }
 */
public record Bounds(Vec3 low, Vec3 high) implements Serializable {
  public static final int SIDES = 6;
  public static final int TOP = 4;

  /** A point this near a plane, for the size of the box, lies in it. */
  public static final double ROUNDING = 1e-7;

  public static Bounds of(List<Vec3> points) {
    return new Bounds(
        points.stream().reduce(Vec3::min).orElseThrow(),
        points.stream().reduce(Vec3::max).orElseThrow());
  }

  /** The least box that holds this one and another. */
  public Bounds and(Bounds other) {
    return new Bounds(low.min(other.low), high.max(other.high));
  }

  public double size(int axis) {
    return high.get(axis) - low.get(axis);
  }

  public double longestSide() {
    return Math.max(size(0), Math.max(size(1), size(2)));
  }

  /** The point of the box that is nearest to another. */
  public Vec3 nearest(Vec3 point) {
    return point.max(low).min(high);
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

  public static int outward(int side) {
    return side % 2 == 0 ? -1 : 1;
  }

  public static Vec3 with(Vec3 point, int axis, double value) {
    return new Vec3(
        axis == 0 ? value : point.x(),
        axis == 1 ? value : point.y(),
        axis == 2 ? value : point.z());
  }

  /**
   * Point n of a sequence that spreads evenly through the box, in no lattice that a model could
   * share.
   */
  public Vec3 probe(int n) {
    return low.plus(
        new Vec3(
            n * 0.8191725134 % 1 * size(0),
            n * 0.6710436067 % 1 * size(1),
            n * 0.5497004779 % 1 * size(2)));
  }
}
