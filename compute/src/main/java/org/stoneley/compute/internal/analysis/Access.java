package org.stoneley.compute.internal.analysis;

import java.util.ArrayList;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.stoneley.compute.internal.kernel.Axis;
import org.stoneley.compute.internal.kernel.Box;
import org.stoneley.compute.internal.kernel.Expr;
import org.stoneley.compute.internal.kernel.Field;
import org.stoneley.compute.internal.kernel.Gather;
import org.stoneley.compute.internal.kernel.GridKernel;
import org.stoneley.compute.internal.kernel.Kernel;
import org.stoneley.compute.internal.kernel.Scatter;

/**
 * How a kernel touches a grid field.
 *
 * @param points the points that the kernel visits
 * @param offsets the bounds of the offsets from such a point
 */
public record Access(Field field, boolean writes, Box points, Box offsets) {
  private static final Box HERE = Box.of(1, 1, 1);

  /** The accesses of a kernel, without signals and samples. A patch is visited at its last tap. */
  public static List<Access> of(Kernel kernel) {
    return switch (kernel) {
      case GridKernel grid -> grid.box().points() == 0 ? List.of() : ofGrid(grid);
      case Scatter scatter ->
          scatter.terms().stream()
              .map(term -> point(term.x(), term.y(), term.z()))
              .reduce(Box::hull)
              .map(points -> new Access(scatter.target(), true, points, HERE))
              .stream()
              .toList();
      case Gather gather -> gather.patches().isEmpty() ? List.of() : List.of(ofGather(gather));
    };
  }

  /** The bounds of the indices touched. They span all of an axis that the field ignores. */
  public Box region() {
    Box region = points;
    for (Axis axis : Axis.values()) {
      region =
          field.shape().varies().contains(axis)
              ? region.with(
                  axis,
                  points.low(axis) + offsets.low(axis),
                  points.high(axis) + offsets.high(axis) - 1)
              : region.with(axis, Integer.MIN_VALUE, Integer.MAX_VALUE);
    }
    return region;
  }

  boolean isPointwise() {
    return offsets.equals(HERE);
  }

  private static List<Access> ofGrid(GridKernel kernel) {
    Map<Field, Box> reads = new LinkedHashMap<>();
    Set<Expr> seen = Collections.newSetFromMap(new IdentityHashMap<>());
    List<Access> accesses = new ArrayList<>();
    for (GridKernel.Assignment assignment : kernel.assignments()) {
      collect(assignment.value(), seen, reads);
      accesses.add(new Access(assignment.target(), true, kernel.box(), HERE));
    }
    reads.forEach((field, reach) -> accesses.add(new Access(field, false, kernel.box(), reach)));
    return accesses;
  }

  private static void collect(Expr expr, Set<Expr> seen, Map<Field, Box> reads) {
    if (!seen.add(expr)) {
      return;
    }
    switch (expr) {
      case Field field -> reads.merge(field, HERE, Box::hull);
      case Expr.Neighbour(Field field, int dx, int dy, int dz) ->
          reads.merge(field, point(dx, dy, dz), Box::hull);
      default -> expr.operands().forEach(operand -> collect(operand, seen, reads));
    }
  }

  private static Access ofGather(Gather gather) {
    Box points = gather.patches().getFirst().last();
    Box offsets = HERE;
    for (Gather.Patch patch : gather.patches()) {
      Box box = patch.box();
      points = points.hull(patch.last());
      offsets =
          offsets.hull(point(1 - box.size(Axis.X), 1 - box.size(Axis.Y), 1 - box.size(Axis.Z)));
    }
    return new Access(gather.source(), false, points, offsets);
  }

  private static Box point(int x, int y, int z) {
    return new Box(x, x + 1, y, y + 1, z, z + 1);
  }
}
