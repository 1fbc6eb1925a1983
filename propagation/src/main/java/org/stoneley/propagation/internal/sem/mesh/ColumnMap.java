package org.stoneley.propagation.internal.sem.mesh;

import java.util.function.Function;
import org.stoneley.base.Vec3;

/**
 * A straight line down through one layer of a spectral-element mesh, along which nodes are placed.
 * The element layer lies between two fractions of the line's span. Finding it is most of a
 * position's cost, and in a plain element layer a whole column of nodes shares it.
 */
record ColumnMap(Vec3 top, Vec3 span, double from, double to) {
  /** The position at a share of the way through the element layer. */
  Vec3 at(double share) {
    double down = from + (to - from) * share;
    return new Vec3(
        top.x() + span.x() * down, top.y() + span.y() * down, top.z() + span.z() * down);
  }

  /**
   * The nodes of an element in a plain element layer, given the line through each {@link
   * DoublingLayers#place}.
   */
  static Vec3[] nodes(
      int[] corners, int elementLayer, GllBasis basis, Function<Vec3, ColumnMap> through) {
    int n = basis.size();
    Vec3[] diagonal = new Vec3[n];
    for (int i = 0; i < n; i++) {
      double point = basis.point(i);
      diagonal[i] =
          DoublingLayers.place(
              corners, elementLayer, new Vec3(point, basis.varies(1) ? point : 0, point));
    }
    Vec3[] nodes = new Vec3[basis.nodes()];
    for (int column = 0; column < basis.faceNodes(); column++) {
      ColumnMap line =
          through.apply(new Vec3(diagonal[column % n].x(), diagonal[column / n].y(), 0));
      for (int k = 0; k < n; k++) {
        nodes[column + k * basis.stride(2)] = line.at(diagonal[k].z());
      }
    }
    return nodes;
  }
}
