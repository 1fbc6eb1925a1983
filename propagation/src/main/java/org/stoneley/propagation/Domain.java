package org.stoneley.propagation;

import static org.stoneley.base.internal.Numbers.number;
import static org.stoneley.base.internal.Numbers.show;

import java.io.Serializable;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.stoneley.base.Bounds;
import org.stoneley.base.Plane;
import org.stoneley.base.Polyline;
import org.stoneley.base.SplineSurface;
import org.stoneley.base.Surface;
import org.stoneley.base.Vec3;
import org.stoneley.earth.RegularGrid;
import org.stoneley.formats.BadValueException;

/**
 * The box in which the wavefield is wanted. Absorbing layers lie outside it.
 *
 * {@snippet :
 * Domain land = Domain.of(new Vec3(0, 0, 0), new Vec3(2000, 1000, 800)); // under a free surface
 * Domain wholeSpace = Domain.covering(grid).withAbsorbingTop();
 * Domain profile = Domain.section(0, 2000, 0, 800);                      // 2D
 * }
 *
 * <p>A domain whose y is 0 at both corners is 2D. Nothing then varies along y, every position has y
 * = 0, and each source is a line along y, with its strength for each metre.
 *
 * @param freeTop whether the top is a free surface, or else absorbs as the other sides do
 * @param topography the ground, if it is not the top of the box, which then moves to its highest
 *     point
 */
public record Domain(Vec3 low, Vec3 high, boolean freeTop, @Nullable Surface topography)
    implements Serializable {
  public Domain {
    for (int axis : axes(low, high)) {
      if (!(low.get(axis) < high.get(axis) && high.get(axis) - low.get(axis) <= 1e9)) {
        throw new BadValueException(
            "xyz".substring(axis, axis + 1),
            "found [%s, %s]. Give [low, high] with low under high, 1e9 m apart at most; z points down."
                .formatted(show(low.get(axis)), show(high.get(axis))));
      }
    }
    if (topography != null && !freeTop) {
      throw new BadValueException("top", "topography is a free surface, so the top cannot absorb.");
    }
    if (topography != null) {
      DoubleSummaryStatistics depths =
          places(low, high, List.of(topography))
              .mapToDouble(topography::depthAt)
              .summaryStatistics();
      if (depths.getMax() >= high.z()) {
        throw new BadValueException(
            "topography",
            "the ground sinks to z = %s m, and the domain ends at %s m. Deepen the domain; z points down, and is minus the elevation."
                .formatted(show(depths.getMax()), show(high.z())));
      }
      low = new Vec3(low.x(), low.y(), depths.getMin());
    }
  }

  public Domain(Vec3 low, Vec3 high, boolean freeTop) {
    this(low, high, freeTop, null);
  }

  /** The box between two corners, under a free surface. */
  public static Domain of(Vec3 low, Vec3 high) {
    return new Domain(low, high, true);
  }

  /** The 2D domain between two values of x and two depths, under a free surface. */
  public static Domain section(double xLow, double xHigh, double zLow, double zHigh) {
    return of(new Vec3(xLow, 0, zLow), new Vec3(xHigh, 0, zHigh));
  }

  /** The box from a grid's first sample to its last, under a free surface. */
  public static Domain covering(RegularGrid grid) {
    return of(grid.origin(), grid.end());
  }

  public Domain withAbsorbingTop() {
    return new Domain(low, high, false, topography);
  }

  /** This box under a ground, whose highest point becomes the top. */
  public Domain withTopography(Surface ground) {
    return new Domain(low, high, freeTop, ground);
  }

  /**
   * A position, moved onto the boundary if only rounding puts it outside.
   *
   * @throws BadValueException under this name, if it lies outside or above the ground
   */
  public Vec3 inside(String name, Vec3 given) {
    if (is2D() && given.y() != 0) {
      throw new BadValueException(
          name, "%s has a y, and the domain is 2D. Make y 0.".formatted(show(given)));
    }
    double surface = surfaceAt(given.x(), given.y());
    double[] p = new double[3];
    for (int axis = 0; axis < 3; axis++) {
      double from = axis == 2 ? surface : low.get(axis);
      double to = high.get(axis);
      p[axis] = Math.min(Math.max(given.get(axis), from), to);
      if (!(Math.abs(p[axis] - given.get(axis)) <= 1e-12 * (Math.abs(from) + Math.abs(to)))) {
        throw new BadValueException(
            name,
            axis == 2 && topography != null && given.z() < surface
                ? "%s is %s m above the ground, whose z is %s m there. Move it down, or place it by its depth below the surface; z points down."
                    .formatted(describe(given), show(surface - given.z(), 4), number(surface))
                : "%s is outside the domain, whose %s runs from %s to %s m. Move it or widen the domain; x is north, y east and z down."
                    .formatted(describe(given), "xyz".charAt(axis), number(from), number(to)));
      }
    }
    return Vec3.of(p);
  }

  public boolean is2D() {
    return axes().size() == 2;
  }

  /** Those along which the wavefield varies: 0, 1 and 2, or in 2D 0 and 2. */
  public List<Integer> axes() {
    return axes(low, high);
  }

  private static List<Integer> axes(Vec3 low, Vec3 high) {
    return low.y() == 0 && high.y() == 0 ? List.of(0, 2) : List.of(0, 1, 2);
  }

  /** A position's coordinates as a case file gives them. */
  public List<Double> coordinates(Vec3 position) {
    return axes().stream().map(position::get).toList();
  }

  /** The same, for a message. */
  public String describe(Vec3 position) {
    return is2D()
        ? "[%s, %s]".formatted(number(position.x()), number(position.z()))
        : show(position);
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
    return topography == null ? low.z() : topography.depthAt(new Vec3(x, y, 0));
  }

  /** Places over the box, close enough together to show the shape of these surfaces. */
  public Stream<Vec3> places(List<Surface> surfaces) {
    return places(low, high, surfaces);
  }

  private static Stream<Vec3> places(Vec3 low, Vec3 high, List<Surface> surfaces) {
    Vec3 size = high.minus(low);
    boolean section = size.y() == 0;
    int nx = gaps(surfaces, 0, size.x(), section ? 100_000 : 1000);
    int ny = section ? 1 : gaps(surfaces, 1, size.y(), 1000);
    DoubleStream corners =
        surfaces.stream()
            .flatMapToDouble(surface ->
                surface instanceof Polyline line
                    ? line.corners(low.x(), high.x())
                    : DoubleStream.empty());
    return DoubleStream.concat(
            IntStream.rangeClosed(0, nx).mapToDouble(i -> low.x() + size.x() * i / nx), corners)
        .boxed()
        .flatMap(x ->
            IntStream.rangeClosed(0, ny)
                .mapToObj(j -> new Vec3(x, low.y() + size.y() * j / ny, 0)));
  }

  private static int gaps(List<Surface> surfaces, int axis, double length, int most) {
    double gaps = 1;
    for (Surface surface : surfaces) {
      if (surface instanceof SplineSurface relief && relief.count(axis) > 1) {
        gaps = Math.max(gaps, Math.clamp(2 * length / relief.spacing(axis), 64, most));
      }
    }
    return (int) Math.ceil(gaps);
  }
}
