package org.stoneley.propagation.internal.method;

import java.io.Serializable;
import java.util.stream.IntStream;
import org.stoneley.base.Bounds;
import org.stoneley.base.Vec3;
import org.stoneley.propagation.Domain;

/**
 * Evenly spaced points for a picture: a volume, or a slice where one count is 1. On a globe x is
 * the latitude and y the longitude, in degrees, and z the depth.
 */
public record Lattice(Vec3 origin, Vec3 spacing, int nx, int ny, int nz) implements Serializable {
  /** A whole globe at one depth, about so many degrees apart, but from a quarter to two. */
  public static Lattice ofGlobe(double degrees, double depth) {
    int gaps = Math.clamp(Math.round(180 / degrees), 90, 720);
    return new Lattice(
        new Vec3(-90, -180, depth),
        new Vec3(180.0 / gaps, 180.0 / gaps, 1),
        gaps + 1,
        2 * gaps + 1,
        1);
  }

  /** The whole of a box, with points on its sides and at most a spacing apart. */
  public static Lattice filling(Domain domain, double spacing) {
    int[] gaps =
        IntStream.range(0, 3).map(a -> (int) Math.ceil(domain.size(a) / spacing)).toArray();
    return new Lattice(
        domain.low(),
        new Vec3(domain.size(0) / gaps[0], domain.size(1) / gaps[1], domain.size(2) / gaps[2]),
        gaps[0] + 1,
        gaps[1] + 1,
        gaps[2] + 1);
  }

  /** The same along x and y alone, for a map of the ground. */
  public static Lattice ofGround(Domain domain, double spacing) {
    Lattice all = filling(domain, spacing);
    return new Lattice(all.origin, Bounds.with(all.spacing, 2, 1), all.nx, all.ny, 1);
  }

  /** The number of points along axis 0, 1 or 2. */
  public int count(int axis) {
    return axis == 0 ? nx : axis == 1 ? ny : nz;
  }

  public long points() {
    return (long) nx * ny * nz;
  }

  /** The place along x, y and z of a point that is counted with x fastest. */
  public int[] indices(int point) {
    return new int[] {point % nx, point / nx % ny, point / nx / ny};
  }

  public Vec3 position(int point) {
    int[] at = indices(point);
    return origin.plus(new Vec3(at[0] * spacing.x(), at[1] * spacing.y(), at[2] * spacing.z()));
  }

  /** A copy of some values at these points, with z fastest in place of x. */
  public float[] zFastest(float[] xFastest) {
    float[] values = new float[xFastest.length];
    for (int j = 0; j < ny; j++) {
      for (int k = 0; k < nz; k++) {
        for (int i = 0, row = (k * ny + j) * nx; i < nx; i++) {
          values[(i * ny + j) * nz + k] = xFastest[row + i];
        }
      }
    }
    return values;
  }

  /** The points that have one index along an axis. */
  public Lattice plane(int axis, int index) {
    int stride = axis == 0 ? 1 : axis == 1 ? nx : nx * ny;
    return new Lattice(
        position(index * stride),
        spacing,
        axis == 0 ? 1 : nx,
        axis == 1 ? 1 : ny,
        axis == 2 ? 1 : nz);
  }

  /** The coordinate of the points that have one index along an axis. */
  public double coordinate(int axis, int index) {
    return origin.get(axis) + index * spacing.get(axis);
  }
}
