package org.stoneley.earth.internal;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.DoubleUnaryOperator;
import java.util.stream.IntStream;
import org.stoneley.base.Plane;
import org.stoneley.base.Vec3;

/**
 * Recovers a plane from the staircase that sampling makes of it.
 *
 * <p>Each column of a grid brackets the plane between two samples, or on one side only where the
 * plane has left the grid. The fit is the plane that clears all the brackets by the widest margin.
 * It is found by exchange: fit a few columns, add the two that then fit worst, and repeat.
 */
final class StaircasePlane {
  private static final int MOST_EXCHANGES = 60;
  private static final int SECTIONS = 70;

  /** Fewer depths than this are a step, and no slope. */
  private static final int LEAST_STAIRS = 3;

  /** In samples: a plane may pass through a sample. */
  private static final double ROUNDING = 1e-6;

  private final int[] floors;
  private final int nx;
  private final int ny;
  private final int nz;

  private StaircasePlane(int[] floors, int ny, int nz) {
    this.floors = floors;
    this.nx = floors.length / ny;
    this.ny = ny;
    this.nz = nz;
  }

  /**
   * The plane that parts the samples, if one does.
   *
   * @param floors for each column, y fastest, how many of its {@code nz} samples lie above
   */
  static Optional<Plane> of(GriddedModel grid, int[] floors, int ny, int nz) {
    if (Arrays.stream(floors).allMatch(k -> k == floors[0])) {
      return Optional.of(Plane.atDepth(grid.origin().z() + (floors[0] - 0.5) * grid.spacing().z()));
    }
    return Arrays.stream(floors).filter(k -> k > 0 && k < nz).distinct().count() < LEAST_STAIRS
        ? Optional.empty()
        : new StaircasePlane(floors, ny, nz).fit(grid.origin(), grid.spacing());
  }

  private Optional<Plane> fit(Vec3 origin, Vec3 spacing) {
    List<Integer> active = new ArrayList<>();
    double a = 0;
    double b = 0;
    for (int exchange = 0; exchange < MOST_EXCHANGES; exchange++) {
      double p = a;
      double q = b;
      int deepest = greatest(Comparator.comparingDouble(n -> above(n, p, q)));
      int shallowest = greatest(Comparator.comparingDouble(n -> -below(n, p, q)));
      double low = above(deepest, a, b);
      double high = below(shallowest, a, b);
      if (exchange > 0 && low - high <= overlap(active, a, b) + ROUNDING / 10) {
        Vec3 normal = new Vec3(-a * spacing.z() / spacing.x(), -b * spacing.z() / spacing.y(), 1);
        Vec3 point = origin.plus(new Vec3(0, 0, (low + high) / 2 * spacing.z()));
        return Optional.of(new Plane(point, normal.unit()));
      }
      active.addAll(List.of(deepest, shallowest));
      a = least(nx, s -> overlap(active, s, least(ny, t -> overlap(active, s, t))));
      double along = a;
      b = least(ny, t -> overlap(active, along, t));
      if (overlap(active, a, b) > ROUNDING) {
        break;
      }
    }
    return Optional.empty();
  }

  private int greatest(Comparator<Integer> order) {
    return IntStream.range(0, floors.length).boxed().max(order).orElseThrow();
  }

  /** The index of a column's last sample above the plane, less the rise of slopes a and b. */
  private double above(int column, double a, double b) {
    return floors[column] == 0 ? Double.NEGATIVE_INFINITY : floors[column] - 1 - rise(column, a, b);
  }

  private double below(int column, double a, double b) {
    return floors[column] == nz ? Double.POSITIVE_INFINITY : floors[column] - rise(column, a, b);
  }

  private double rise(int column, double a, double b) {
    int i = column / ny;
    return a * i + b * (column % ny);
  }

  /** Negative where a plane with these slopes fits the columns. It is convex in the slopes. */
  private double overlap(List<Integer> columns, double a, double b) {
    double low = Double.NEGATIVE_INFINITY;
    double high = Double.POSITIVE_INFINITY;
    for (int column : columns) {
      low = Math.max(low, above(column, a, b));
      high = Math.min(high, below(column, a, b));
    }
    return low - high;
  }

  /** The slope at which a convex function is least, along an axis with this many columns. */
  private double least(int count, DoubleUnaryOperator f) {
    double low = -nz;
    double high = nz;
    for (int n = 0; count > 1 && n < SECTIONS; n++) {
      double inset = 0.45 * (high - low);
      if (f.applyAsDouble(low + inset) < f.applyAsDouble(high - inset)) {
        high -= inset;
      } else {
        low += inset;
      }
    }
    return (low + high) / 2;
  }
}
