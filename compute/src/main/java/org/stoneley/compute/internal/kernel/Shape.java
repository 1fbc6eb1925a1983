package org.stoneley.compute.internal.kernel;

import java.util.Set;

/**
 * The indices that a field holds.
 *
 * <p>Along an axis that it does not vary on, a field stores one value, which every index reads. So
 * one kernel serves a model that is uniform, layered, a section or a volume.
 *
 * @param box the indices that kernels may write; [0, 1) along an axis that is not varied on
 * @param halo how many zeros kernels may read beyond the box, on each axis that is varied on
 * @param varies the axes that the values depend on
 */
public record Shape(Box box, int halo, Set<Axis> varies) {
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

  /** A value at every point of the box. */
  public static Shape volume(Box box, int halo) {
    return new Shape(box, halo, Set.of(Axis.values()));
  }

  /** A value for each index along one axis of the box. */
  public static Shape profile(Box box, Axis axis) {
    return new Shape(box, 0, Set.of(axis));
  }
}
