package org.stoneley.earth.internal;

import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import org.stoneley.base.Vec3;

/**
 * Finds the cell of a user's {@link MeshModel} that holds a position, through a tree of bounding
 * boxes and Newton's method.
 */
final class CellIndex {
  /** In the reference cell: how far rounding may put a point on a face outside it. */
  private static final double SLACK = 1e-7;

  private static final int LEAF = 8;

  /** The cells from {@code first} to before {@code end} in the order, and the box round them. */
  private record Branch(Vec3 low, Vec3 high, int first, int end, List<Branch> halves) {
    double distance(Vec3 p) {
      return p.minus(p.max(low).min(high)).length();
    }
  }

  private final MeshModel mesh;
  private final Integer[] order;
  private final Branch root;

  CellIndex(MeshModel mesh) {
    this.mesh = mesh;
    order = IntStream.range(0, mesh.cellCount()).boxed().toArray(Integer[]::new);
    double[][] middles = new double[3][order.length];
    for (int cell = 0; cell < order.length; cell++) {
      for (int axis = 0; axis < 3; axis++) {
        middles[axis][cell] = middle(cell).get(axis);
      }
    }
    root = branch(0, order.length, middles);
  }

  Vec3 low() {
    return root.low;
  }

  Vec3 high() {
    return root.high;
  }

  private Branch branch(int first, int end, double[][] middles) {
    Vec3 low = mesh.node(mesh.cellNode(order[first], 0));
    Vec3 high = low;
    if (end - first <= LEAF) {
      for (int n = first; n < end; n++) {
        for (int k = 0; k < mesh.shape().nodes(); k++) {
          low = low.min(mesh.node(mesh.cellNode(order[n], k)));
          high = high.max(mesh.node(mesh.cellNode(order[n], k)));
        }
      }
      return new Branch(low, high, first, end, List.of());
    }
    double[] along =
        Arrays.stream(middles)
            .max(
                Comparator.comparingDouble(values -> {
                  var range =
                      Arrays.stream(order, first, end)
                          .mapToDouble(c -> values[c])
                          .summaryStatistics();
                  return range.getMax() - range.getMin();
                }))
            .orElseThrow();
    Arrays.sort(order, first, end, Comparator.comparingDouble(cell -> along[cell]));
    Branch a = branch(first, (first + end) >>> 1, middles);
    Branch b = branch(a.end, end, middles);
    return new Branch(a.low.min(b.low), a.high.max(b.high), first, end, List.of(a, b));
  }

  /** The middle of a diagonal, or of an edge of a tetrahedron. */
  private Vec3 middle(int cell) {
    int across = mesh.shape() == CellShape.TETRAHEDRON ? 3 : 6;
    return mesh.node(mesh.cellNode(cell, 0))
        .plus(mesh.node(mesh.cellNode(cell, across)))
        .times(0.5);
  }

  int holding(Vec3 position) {
    return holding(root, position);
  }

  private int holding(Branch branch, Vec3 position) {
    // A curved face may bulge past its nodes.
    double bulge = mesh.shape() == CellShape.CURVED_HEXAHEDRON ? 0.125 : SLACK;
    if (branch.distance(position) > bulge * branch.high.minus(branch.low).length()) {
      return -1;
    }
    if (!branch.halves.isEmpty()) {
      int cell = holding(branch.halves.getFirst(), position);
      return cell >= 0 ? cell : holding(branch.halves.getLast(), position);
    }
    for (int n = branch.first; n < branch.end; n++) {
      if (holds(order[n], position)) {
        return order[n];
      }
    }
    return -1;
  }

  int near(Vec3 position) {
    Branch branch = root;
    while (!branch.halves.isEmpty()) {
      branch =
          Collections.min(branch.halves, Comparator.comparingDouble(b -> b.distance(position)));
    }
    return Arrays.stream(order, branch.first, branch.end)
        .min(Comparator.comparingDouble(cell -> middle(cell).minus(position).length()))
        .orElseThrow();
  }

  private boolean holds(int cell, Vec3 position) {
    Vec3 target = position.minus(mesh.node(mesh.cellNode(cell, 0)));
    Vec3 at = new Vec3(0, 0, 0);
    for (int round = 0; round < 20 && at.length() < 10; round++) {
      Vec3 miss = target.minus(mesh.offset(cell, at));
      Vec3 u = tangent(cell, at, new Vec3(0.5, 0, 0));
      Vec3 v = tangent(cell, at, new Vec3(0, 0.5, 0));
      Vec3 w = tangent(cell, at, new Vec3(0, 0, 0.5));
      Vec3 step =
          new Vec3(miss.dot(v.cross(w)), miss.dot(w.cross(u)), miss.dot(u.cross(v)))
              .times(1 / u.dot(v.cross(w)));
      at = at.plus(step);
      if (mesh.shape() == CellShape.TETRAHEDRON || step.length() < SLACK / 100) {
        return mesh.shape().excess(at) <= SLACK;
      }
    }
    return false;
  }

  /** A central difference, which is exact for a map that is quadratic along each axis. */
  private Vec3 tangent(int cell, Vec3 at, Vec3 half) {
    return mesh.offset(cell, at.plus(half)).minus(mesh.offset(cell, at.minus(half)));
  }
}
