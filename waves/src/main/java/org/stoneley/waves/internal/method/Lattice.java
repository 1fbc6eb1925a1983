package org.stoneley.waves.internal.method;

import java.io.Serializable;
import org.stoneley.earth.internal.Vec3;

/** Evenly spaced points for a picture: a volume, or a slice where one count is 1. */
public record Lattice(Vec3 origin, Vec3 spacing, int nx, int ny, int nz) implements Serializable {
  /** The number of points along axis 0, 1 or 2. */
  public int count(int axis) {
    return axis == 0 ? nx : axis == 1 ? ny : nz;
  }

  public long points() {
    return (long) nx * ny * nz;
  }
}
