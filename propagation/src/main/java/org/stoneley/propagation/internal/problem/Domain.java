package org.stoneley.propagation.internal.problem;

import java.io.Serializable;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.stoneley.base.Vec3;
import org.stoneley.earth.internal.Plane;
import org.stoneley.earth.internal.SplineSurface;
import org.stoneley.earth.internal.Surface;

/**
 * The box that the user cares about. Absorbing layers lie outside it.
 *
 * @param topography the ground, if it is not the top of the box, which is then at its highest point
 */
public record Domain(Vec3 low, Vec3 high, boolean freeTop, @Nullable SplineSurface topography)
    implements Serializable {
  public Domain(Vec3 low, Vec3 high, boolean freeTop) {
    this(low, high, freeTop, null);
  }

  public Bounds bounds() {
    return new Bounds(low, high);
  }

  public double diagonal() {
    return high.minus(low).length();
  }

  /** The length along axis 0, 1 or 2. */
  public double size(int axis) {
    return high.get(axis) - low.get(axis);
  }

  /** The top: the topography, or else a level plane. */
  public Surface ground() {
    return topography == null ? Plane.atDepth(low.z()) : topography;
  }

  /** The z of the top at a place. */
  public double surfaceAt(double x, double y) {
    return topography == null ? low.z() : topography.depthAt(x, y);
  }

  /** Places over the box, close enough together to show the shape of these surfaces. */
  public Stream<Vec3> places(List<Surface> surfaces) {
    int nx = gaps(surfaces, 0);
    int ny = gaps(surfaces, 1);
    return IntStream.rangeClosed(0, nx)
        .boxed()
        .flatMap(i ->
            IntStream.rangeClosed(0, ny)
                .mapToObj(
                    j -> new Vec3(low.x() + size(0) * i / nx, low.y() + size(1) * j / ny, 0)));
  }

  private int gaps(List<Surface> surfaces, int axis) {
    double gaps = 1;
    for (Surface surface : surfaces) {
      if (surface instanceof SplineSurface relief && relief.count(axis) > 1) {
        gaps = Math.max(gaps, Math.clamp(2 * size(axis) / relief.spacing(axis), 64, 1000));
      }
    }
    return (int) Math.ceil(gaps);
  }
}
