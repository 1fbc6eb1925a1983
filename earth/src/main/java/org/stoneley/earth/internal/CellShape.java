package org.stoneley.earth.internal;

import org.stoneley.base.Vec3;

/** The cells of a mesh, with their nodes in Gmsh's order. */
public enum CellShape {
  /** Its nodes lie at the origin of (u, v, w) and at 1 along each axis. */
  TETRAHEDRON(4),
  /** On the cube from -1 to 1: round the face w = -1, then round w = 1. */
  HEXAHEDRON(8),
  /** The corners, then the middles of the edges, of the faces and of the cell. */
  CURVED_HEXAHEDRON(27);

  /** Each node's u, v and w on the cube. */
  private static final String CUBE =
      "--- +-- ++- -+- --+ +-+ +++ -++ 0-- -0- --0 +0- +-0 0+- ++0 -+0 0-+ -0+ +0+ 0++ 00- 0-0 -00 +00 0+0 00+ 000";

  private static final int[] SIDES = CUBE.chars().map(c -> "-0+".indexOf(c) - 1).toArray();

  private final int nodes;

  CellShape(int nodes) {
    this.nodes = nodes;
  }

  public int nodes() {
    return nodes;
  }

  /** The corners of a face. */
  public int faceCorners() {
    return this == TETRAHEDRON ? 3 : 4;
  }

  /** A node's coordinate along axis 0, 1 or 2 of the reference cell. */
  public int reference(int node, int axis) {
    if (this == TETRAHEDRON) {
      return node == axis + 1 ? 1 : 0;
    }
    return SIDES[4 * node + axis];
  }

  /** A node's shape function. */
  double weight(int node, Vec3 at) {
    if (this == TETRAHEDRON) {
      return node == 0 ? 1 - at.x() - at.y() - at.z() : at.get(node - 1);
    }
    return factor(node, 0, at.x()) * factor(node, 1, at.y()) * factor(node, 2, at.z());
  }

  private double factor(int node, int axis, double u) {
    int side = SIDES[4 * node + axis];
    return this == HEXAHEDRON ? (1 + side * u) / 2 : side == 0 ? 1 - u * u : u * (u + side) / 2;
  }

  /** How far a point is outside the reference cell: 0 or less if it is inside. */
  double excess(Vec3 at) {
    return this == TETRAHEDRON
        ? Math.max(at.x() + at.y() + at.z() - 1, -Math.min(at.x(), Math.min(at.y(), at.z())))
        : Math.max(Math.abs(at.x()), Math.max(Math.abs(at.y()), Math.abs(at.z()))) - 1;
  }
}
