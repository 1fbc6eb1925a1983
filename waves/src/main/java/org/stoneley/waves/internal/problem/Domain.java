package org.stoneley.waves.internal.problem;

import java.io.Serializable;
import org.stoneley.earth.internal.Vec3;

/** The box that the user cares about. Absorbing layers lie outside it. */
public record Domain(Vec3 low, Vec3 high, boolean freeTop) implements Serializable {
  /** The length along axis 0, 1 or 2. */
  public double size(int axis) {
    return high.get(axis) - low.get(axis);
  }
}
