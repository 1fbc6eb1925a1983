package org.stoneley.propagation.internal.kspace.physics;

import java.util.List;
import org.stoneley.base.Vec3;
import org.stoneley.compute.internal.kernel.Axis;
import org.stoneley.compute.internal.kernel.Box;
import org.stoneley.propagation.internal.kspace.basis.GridPartition;

/**
 * A periodic grid and its time step. Each velocity lies half a cell further along its own axis than
 * the pressure. One of y and z may have one point, and then takes no part.
 *
 * @param referenceSpeed the speed at which the k-space correction is exact
 */
public record KSpaceGrid(Box box, Vec3 spacing, double step, double referenceSpeed) {
  List<Axis> axes() {
    return GridPartition.AXES.stream().filter(axis -> box.size(axis) > 1).toList();
  }

  public double spacing(Axis axis) {
    return spacing.get(GridPartition.index(axis));
  }

  /** The cells along an axis that the reference speed crosses in a step. */
  double courant(Axis axis) {
    return referenceSpeed * step / spacing(axis);
  }
}
