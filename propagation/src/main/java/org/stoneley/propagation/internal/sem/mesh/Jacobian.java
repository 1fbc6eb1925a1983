package org.stoneley.propagation.internal.sem.mesh;

import org.stoneley.base.Vec3;

/**
 * The Jacobian matrix of a hexahedral element at one place: the derivatives of position along its
 * three reference coordinates.
 */
public record Jacobian(Vec3 u, Vec3 v, Vec3 w) {
  public Vec3 tangent(int axis) {
    return axis == 0 ? u : axis == 1 ? v : w;
  }

  public double jacobian() {
    return u.dot(v.cross(w));
  }

  /** The area, as a vector, of a unit square on which a reference coordinate is constant. */
  public Vec3 area(int axis) {
    return tangent((axis + 1) % 3).cross(tangent((axis + 2) % 3));
  }

  /** The gradient of a reference coordinate. */
  public Vec3 gradient(int axis) {
    return area(axis).times(1 / jacobian());
  }

  /** 1 where the tangents are square to each other, 0 where they are flat, and less if inverted. */
  double squareness() {
    double lengths = u.length() * v.length() * w.length();
    return lengths > 0 ? jacobian() / lengths : 0;
  }
}
