package org.stoneley.compute.internal.analysis;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.stoneley.compute.internal.kernel.Axis;
import org.stoneley.compute.internal.kernel.Box;
import org.stoneley.compute.internal.kernel.ElementArray;
import org.stoneley.compute.internal.kernel.ElementKernel;
import org.stoneley.compute.internal.kernel.Expr;
import org.stoneley.compute.internal.kernel.Field;
import org.stoneley.compute.internal.kernel.Gather;
import org.stoneley.compute.internal.kernel.GridKernel;
import org.stoneley.compute.internal.kernel.Kernel;
import org.stoneley.compute.internal.kernel.Phase;
import org.stoneley.compute.internal.kernel.Scatter;
import org.stoneley.compute.internal.kernel.Spectral;

/**
 * Which points of a grid field a kernel reads or writes. Validation and scheduling go by these.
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
      case ElementKernel elements -> elements.elements() == 0 ? List.of() : ofElements(elements);
      case Spectral spectral -> spectral.read().points() == 0 ? List.of() : ofSpectral(spectral);
      case Scatter scatter ->
          scatter.terms().stream()
              .map(term -> Box.at(term.x(), term.y(), term.z()))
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

  public boolean isPointwise() {
    return offsets.equals(HERE);
  }

  private static List<Access> ofGrid(GridKernel kernel) {
    Map<Field, Box> reads = new LinkedHashMap<>();
    for (Expr leaf : kernel.leaves()) {
      if (leaf instanceof Field field) {
        reads.merge(field, HERE, Box::hull);
      } else if (leaf instanceof Expr.Neighbour(Field field, int dx, int dy, int dz)) {
        reads.merge(field, Box.at(dx, dy, dz), Box::hull);
      }
    }
    List<Access> accesses = new ArrayList<>();
    for (GridKernel.Assignment assignment : kernel.assignments()) {

      accesses.add(new Access(assignment.target(), true, kernel.box(), HERE));
    }
    reads.forEach((field, reach) -> accesses.add(new Access(field, false, kernel.box(), reach)));
    return accesses;
  }

  /** Any element may touch any point, so each field counts whole. */
  private static List<Access> ofElements(ElementKernel kernel) {
    Set<Access> accesses = new LinkedHashSet<>();
    kernel.gathers().forEach(link -> accesses.add(whole(link.field(), false)));
    for (ElementKernel.Link link : kernel.scatters()) {
      accesses.addAll(List.of(whole(link.field(), false), whole(link.field(), true)));
    }
    for (Phase phase : kernel.phases()) {
      for (ElementArray array : Slots.reads(phase)) {
        if (array instanceof ElementArray.Stored(Field field)) {
          accesses.add(whole(field, false));
        }
      }
      for (Phase.Assignment assignment : phase.assignments()) {
        if (assignment.target() instanceof ElementArray.Stored(Field field)) {
          accesses.add(whole(field, true));
        }
      }
    }
    return List.copyOf(accesses);
  }

  private static List<Access> ofSpectral(Spectral kernel) {
    List<Access> accesses = new ArrayList<>(List.of(whole(kernel.source(), false)));
    kernel.targets().forEach(target -> accesses.add(whole(target, true)));
    return accesses;
  }

  private static Access whole(Field field, boolean writes) {
    return new Access(field, writes, field.shape().box(), HERE);
  }

  private static Access ofGather(Gather gather) {
    Box points = gather.patches().getFirst().last();
    Box offsets = HERE;
    for (Gather.Patch patch : gather.patches()) {
      Box box = patch.box();
      points = points.hull(patch.last());
      offsets =
          offsets.hull(Box.at(1 - box.size(Axis.X), 1 - box.size(Axis.Y), 1 - box.size(Axis.Z)));
    }
    return new Access(gather.source(), false, points, offsets);
  }
}
