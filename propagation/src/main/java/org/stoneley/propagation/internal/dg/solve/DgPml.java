package org.stoneley.propagation.internal.dg.solve;

import java.util.List;
import org.stoneley.base.Vec3;
import org.stoneley.propagation.internal.dg.mesh.Slabs;

/**
 * A perfectly matched layer. In each slab, its axis is stretched by {@code 1 + σ / (shift + iω)}.
 *
 * @param rates σ in each slab from the inside out, in 1/s
 */
public record DgPml(Slabs slabs, List<Double> rates, double shift) {

  /** σ along an axis in the cell that has this centre. */
  double rate(Vec3 centre, int axis) {
    int depth = slabs.depth(centre, axis);
    return depth == 0 ? 0 : rates.get(depth - 1);
  }

  /** How many axes are stretched there. */
  int stretches(Vec3 centre) {
    int count = 0;
    for (int axis = 0; axis < 3; axis++) {
      count += Integer.signum(slabs.depth(centre, axis));
    }
    return count;
  }
}
