package org.stoneley.compute.internal.kernel;

import java.util.Set;

/**
 * The extent of a {@link Field}: the indices that it holds, its halo, and the axes that it varies
 * on.
 *
 * <p>Along an axis that it does not vary on, a field stores one value, which every index reads. So
 * one kernel serves a model that is uniform, layered, a section or a volume.
 *
 * @param box the indices that kernels may write; [0, 1) along an axis that is not varied on
 * @param halo how many zeros kernels may read beyond the box, on each axis that is varied on
 * @param varies the axes that the values depend on
 * @param perElement whether x is a slot and y an element, for element kernels alone
 */
public record Shape(Box box, int halo, Set<Axis> varies, boolean perElement) {
  /** The row of a field of points: whole lines on every device, so that none pads it. */
  private static final int ROW = 256;

  public Shape {
    if (halo < 0) {
      throw new IllegalArgumentException("A halo cannot be " + halo);
    }
    varies = Set.copyOf(varies);
    for (Axis axis : Axis.values()) {
      if (!varies.contains(axis)) {
        box = box.with(axis, 0, 1);
      }
    }
  }

  public Shape(Box box, int halo, Set<Axis> varies) {
    this(box, halo, varies, false);
  }

  /** The halo along one axis: none where the values do not vary. */
  public int halo(Axis axis) {
    return varies.contains(axis) ? halo : 0;
  }

  /** Some slots for each element. */
  public static Shape perElement(int slots, int elements) {
    return new Shape(Box.of(slots, elements, 1), 0, Set.of(Axis.X, Axis.Y), true);
  }

  /**
   * A value at each point of a mesh, numbered as by {@link Box#point}, and some spare ones. It is a
   * volume, so grid kernels can update it.
   */
  public static Shape points(long count) {
    int rows = Math.toIntExact(Math.ceilDiv(Math.max(1, count), ROW));
    return volume(Box.of(ROW, Math.min(rows, 32), Math.ceilDiv(rows, 32)), 0);
  }

  /** A value at every point of the box. */
  public static Shape volume(Box box, int halo) {
    return new Shape(box, halo, Set.of(Axis.values()));
  }

  /** A value for each index along one axis of the box. */
  public static Shape profile(Box box, Axis axis) {
    return new Shape(box, 0, Set.of(axis));
  }
}
