package org.stoneley.propagation.internal.fd.points;

import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.stoneley.base.Bounds;
import org.stoneley.base.Plane;
import org.stoneley.base.Vec3;
import org.stoneley.earth.internal.EarthModel;
import org.stoneley.earth.internal.GriddedModel;
import org.stoneley.earth.internal.Material;
import org.stoneley.propagation.Domain;
import org.stoneley.propagation.internal.fd.grid.FdAxis;
import org.stoneley.propagation.internal.fd.grid.FdGrid;

/**
 * Finds the strongest jump in stiffness within a few cells of a position, in layers or in a grid.
 * Places are in cells from that position. A solid's stiffness is its rigidity. A fluid's is one
 * over its density, which is to the slope of pressure what rigidity is to that of displacement.
 *
 * @param axes those along which the model varies
 * @param centre the grid's coordinates of the position
 * @param fluid whether the jump is sought among fluids, or else among solids
 */
record JumpFinder(
    FdGrid grid, List<Integer> axes, EarthModel model, Domain domain, Vec3 centre, boolean fluid) {
  /** A jump under this ratio bends a wave too little to matter. */
  private static final double WEAKEST = 1.25;

  /** The steps of half a cell that are taken each way. */
  private static final int STEPS = 5;

  /** Two places on a line along an axis, and the stiffness halfway up the jump between them. */
  private record Jump(int axis, Vec3 stiff, Vec3 soft, double ratio, double middle) {}

  /** The plane of the jump, with its normal towards the soft side. A steady gradient has none. */
  Optional<Plane> plane() {
    return axes.stream()
        .flatMap(axis -> strongest(axis, new Vec3(0, 0, 0), STEPS).stream())
        .min(Comparator.comparingDouble(jump -> jump.stiff.plus(jump.soft).length()))
        .flatMap(this::plane);
  }

  /** By where lines beside the first one cross the jump. */
  private Optional<Plane> plane(Jump jump) {
    Vec3 point = crossing(jump);
    Vec3 normal = jump.soft.minus(jump.stiff).unit();
    double sense = normal.get(jump.axis);
    for (int axis : axes.stream().filter(other -> other != jump.axis).toList()) {
      List<Vec3> ends =
          Stream.of(-0.5, 0.5)
              .flatMap(offset ->
                  strongest(jump.axis, point.plus(along(axis, offset)), 2 * STEPS).stream())
              .map(this::crossing)
              .toList();
      if (ends.size() < 2) {
        return Optional.empty();
      }
      normal =
          normal.minus(
              along(
                  axis, sense * (ends.getLast().get(jump.axis) - ends.getFirst().get(jump.axis))));
    }
    return Optional.of(new Plane(point, normal.unit()));
  }

  private Optional<Jump> strongest(int axis, Vec3 through, int steps) {
    Jump best = null;
    Vec3 before = through.plus(along(axis, 0.25 - 0.5 * steps));
    double a = stiffness(before);
    for (int n = 1; n < 2 * steps; n++) {
      Vec3 next = before.plus(along(axis, 0.5));
      double b = stiffness(next);
      double ratio = Math.max(a / b, b / a);
      if (Math.min(a, b) > 0 && ratio > (best == null ? WEAKEST : best.ratio)) {
        best =
            new Jump(axis, a > b ? before : next, a > b ? next : before, ratio, Math.sqrt(a * b));
      }
      before = next;
      a = b;
    }
    return Optional.ofNullable(best);
  }

  private Vec3 crossing(Jump jump) {
    Vec3 stiff = jump.stiff;
    Vec3 soft = jump.soft;
    for (int n = 0; n < 8; n++) {
      Vec3 middle = stiff.plus(soft).times(0.5);
      if (stiffness(middle) > jump.middle) {
        stiff = middle;
      } else {
        soft = middle;
      }
    }
    return stiff.plus(soft).times(0.5);
  }

  /** It keeps between the end cells of the position's slab, so that a break is no jump. */
  private double stiffness(Vec3 cells) {
    FdAxis z = grid.axis(2);
    int slab = z.slabAt(centre.z());
    Vec3 on = centre.plus(cells.times(grid.spacing()));
    double depth =
        Math.clamp(
            on.z(),
            z.position(false, z.firstCell(slab)),
            z.position(false, z.firstCell(slab + 1) - 1));
    var place =
        new Vec3(
            grid.mapping(0).place(on.x()),
            grid.mapping(1).place(on.y()),
            grid.mapping(2).place(depth));
    Material material =
        model.at(model instanceof GriddedModel ? domain.bounds().nearest(place) : place);
    if (fluid) {
      return material.isFluid() ? 1 / material.density() : 0;
    }
    return material.density() * material.vs() * material.vs();
  }

  private static Vec3 along(int axis, double cells) {
    return Bounds.with(new Vec3(0, 0, 0), axis, cells);
  }
}
