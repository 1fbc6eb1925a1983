package org.stoneley.propagation.internal.dg.mesh;

import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.stoneley.base.Bounds;
import org.stoneley.base.Vec3;

/**
 * The cells of a dg mesh's PML: slabs one cell thick on the sides of a box. No cell crosses the
 * plane between two, so damping may jump there and still be matched.
 *
 * @param counts the slabs on each side
 */
public record Slabs(Bounds box, List<Integer> counts, double thickness) {
  public static Slabs none(Bounds box) {
    return new Slabs(box, List.of(0, 0, 0, 0, 0, 0), 1);
  }

  /** The slab along an axis that holds a cell's centre, counted from 1, or 0 in the box. */
  public int depth(Vec3 centre, int axis) {
    for (int side = 2 * axis; side < 2 * axis + 2; side++) {
      if (counts.get(side) > 0 && box.beyond(side, centre) > 0) {
        return (int) Math.ceil(box.beyond(side, centre) / thickness);
      }
    }
    return 0;
  }

  /** Whether a point lies in a side of the box or of a slab, across this axis. */
  boolean holds(Vec3 point, int axis) {
    for (int side = 2 * axis; side < 2 * axis + 2; side++) {
      long slab = Math.clamp(Math.round(box.beyond(side, point) / thickness), 0, counts.get(side));
      if (Math.abs(box.beyond(side, point) - slab * thickness)
          <= Bounds.ROUNDING * box.size(axis)) {
        return true;
      }
    }
    return false;
  }

  /** Draws out the absorbing faces in each side, so that later sides cover edges and corners. */
  void addTo(MutableTetMesh draft) {
    for (int side = 0; side < Bounds.SIDES; side++) {
      for (int slab = 0; slab < counts.get(side); slab++) {
        extrude(draft, side / 2, box.plane(side) + Bounds.outward(side) * slab * thickness, side);
      }
    }
  }

  /** Each side of a prism is cut from its lower old point, so that neighbours agree. */
  private void extrude(MutableTetMesh draft, int axis, double plane, int side) {
    Set<Long> freeEdges = new HashSet<>();
    for (Face face : draft.free) {
      freeEdges.add(MutableTetMesh.edge(face.a(), face.b()));
      freeEdges.add(MutableTetMesh.edge(face.a(), face.c()));
      freeEdges.add(MutableTetMesh.edge(face.b(), face.c()));
    }
    boolean[] inPlane = new boolean[draft.points.size()];
    for (int point = 0; point < inPlane.length; point++) {
      inPlane[point] =
          Math.abs(draft.points.get(point).get(axis) - plane) <= Bounds.ROUNDING * box.size(axis);
    }
    double next = plane + Bounds.outward(side) * thickness;
    Map<Integer, Integer> copies = new HashMap<>();
    for (int[] cell : List.copyOf(draft.cells)) {
      int[] base = Arrays.stream(cell, 0, 4).filter(point -> inPlane[point]).sorted().toArray();
      if (base.length != 3 || draft.free.contains(Face.of(base))) {
        continue;
      }
      int[] cap = new int[3];
      for (int i = 0; i < 3; i++) {
        cap[i] =
            copies.computeIfAbsent(
                base[i], point -> draft.add(Bounds.with(draft.points.get(point), axis, next)));
        for (int j = 0; j < i; j++) {
          if (freeEdges.contains(MutableTetMesh.edge(base[j], base[i]))) {
            draft.free.add(Face.of(base[j], base[i], cap[i]));
            draft.free.add(Face.of(base[j], cap[j], cap[i]));
          }
        }
      }
      int label = cell[MutableTetMesh.LABEL];
      draft.cells.add(new int[] {base[0], base[1], base[2], cap[2], label});
      draft.cells.add(new int[] {base[0], base[1], cap[1], cap[2], label});
      draft.cells.add(new int[] {base[0], cap[0], cap[1], cap[2], label});
    }
  }
}
