package org.stoneley.propagation.internal.sem.mesh;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.stoneley.base.Vec3;

/**
 * Curved hexahedra that meet face to face. Each is the image of the cube [-1, 1]³.
 *
 * <p>The mesh of a 2D case is one element across y, from -0.5 to 0.5 m. So its masses and forces
 * are those of each metre, as its sources are.
 */
public interface HexMesh {
  List<Integer> ALL_AXES = List.of(0, 1, 2);

  /** Half the breadth of a 2D mesh, in metres. */
  double HALF_BREADTH = 0.5;

  /** What is known of an element's shape. A simpler one stores and computes less. */
  enum Form {
    /** A box along the axes. */
    BRICK,
    /** Such a box, whose nodes are stretched along some axes. */
    GRADED,
    /** Upright sides along x and y, under any top and over any bottom. */
    COLUMN,
    CURVED;

    /** Whether a reference coordinate changes along an axis of space. */
    public boolean couples(int reference, int axis) {
      return reference == axis || this == CURVED || (this == COLUMN && reference == 2);
    }
  }

  int elements();

  /** The reference axes along which fields vary. In 2D the other one is y itself. */
  default List<Integer> fieldAxes() {
    return ALL_AXES;
  }

  /** The vertex at a corner, whose bits 0, 1 and 2 say which end of each axis it lies at. */
  int vertex(int element, int corner);

  /** The map from the reference cube. It runs on a little way outside it. */
  Vec3 position(int element, Vec3 reference);

  /** The position of each node. */
  default Vec3[] nodes(int element, GllBasis basis) {
    Vec3[] nodes = new Vec3[basis.nodes()];
    for (int node = 0; node < nodes.length; node++) {
      nodes[node] = position(element, basis.reference(node));
    }
    return nodes;
  }

  Form form(int element);

  RegionMaterial filling(int element);

  /** The absorbing layer that a reference axis of an element runs across, if there is one. */
  default SupergridLayer.@Nullable Ring ring(int element, int axis) {
    return null;
  }

  /** The reference axes that run across absorbing layers, as bits. */
  default int stretched(int element) {
    int axes = 0;
    for (int axis = 0; axis < 3; axis++) {
      axes |= ring(element, axis) == null ? 0 : 1 << axis;
    }
    return axes;
  }

  /** The number that users know an element by. */
  default long number(int element) {
    return element + 1L;
  }

  /** The mesh in which places and materials are looked up, before it is moved. */
  default HexMesh unbent() {
    return this;
  }

  default Vec3 centre(int element) {
    return position(element, new Vec3(0, 0, 0));
  }

  /** The reference coordinates of a corner. */
  static Vec3 corner(int corner) {
    return new Vec3(2 * (corner & 1) - 1, (corner & 2) - 1, (corner & 4) / 2.0 - 1);
  }

  /** The map's derivatives at a place. */
  default Jacobian frame(int element, Vec3 reference) {
    double step = 1e-4;
    Vec3 at = position(element, reference);
    Vec3[] tangents = new Vec3[3];
    for (int axis = 0; axis < 3; axis++) {
      // Inwards, since the map may have a kink on a face.
      double[] move = new double[3];
      move[axis] = reference.get(axis) > 0 ? -step : step;
      tangents[axis] =
          position(element, reference.plus(Vec3.of(move))).minus(at).times(1 / move[axis]);
    }
    return new Jacobian(tangents[0], tangents[1], tangents[2]);
  }
}
