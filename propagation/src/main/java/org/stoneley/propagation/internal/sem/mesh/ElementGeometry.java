package org.stoneley.propagation.internal.sem.mesh;

import org.jspecify.annotations.Nullable;
import org.stoneley.base.Vec3;

/**
 * The shape of one spectral element as the solver sees it: the polynomial through its GLL nodes,
 * with its Jacobians and gradients.
 */
public final class ElementGeometry {
  /** The tangent across a 2D mesh, which its one node there cannot show. */
  private static final Vec3 ACROSS = new Vec3(0, HexMesh.HALF_BREADTH, 0);

  private final GllBasis basis;
  private final Vec3[] nodes;

  /** Each is found when it is first asked for. A brick has one for all its nodes. */
  private final @Nullable Jacobian[] jacobians;

  public ElementGeometry(HexMesh mesh, GllBasis basis, int element) {
    this.basis = basis;
    nodes = mesh.nodes(element, basis);
    jacobians = new Jacobian[mesh.form(element) == HexMesh.Form.BRICK ? 1 : nodes.length];
  }

  public Vec3 position(int node) {
    return nodes[node];
  }

  public Jacobian frame(int node) {
    int own = jacobians.length == 1 ? 0 : node;
    Jacobian jacobian = jacobians[own];
    if (jacobian == null) {
      jacobian = new Jacobian(tangent(own, 0), tangent(own, 1), tangent(own, 2));
      jacobians[own] = jacobian;
    }
    return jacobian;
  }

  /** The gradient at a node of the polynomial through some values. */
  public Vec3 gradient(double[] values, int node) {
    Jacobian jacobian = frame(node);
    Vec3 gradient = new Vec3(0, 0, 0);
    for (int axis : basis.axes()) {
      int i = basis.index(node, axis);
      double slope = 0;
      for (int l = 0; l < basis.size(); l++) {
        slope += basis.derivative(i, l) * values[node + (l - i) * basis.stride(axis)];
      }
      gradient = gradient.plus(jacobian.gradient(axis).times(slope));
    }
    return gradient;
  }

  /** The value of each node's polynomial at any reference coordinates. */
  public static double[] values(GllBasis basis, Vec3 at) {
    return product(basis.values(at.x()), basis.values(1, at.y()), basis.values(at.z()));
  }

  /** The value at any reference coordinates of the polynomial through some values. */
  public static double interpolate(GllBasis basis, double[] values, Vec3 at) {
    double[] x = basis.values(at.x());
    double[] y = basis.values(1, at.y());
    int node = 0;
    double sum = 0;
    for (double c : basis.values(at.z())) {
      for (double b : y) {
        double row = 0;
        for (double a : x) {
          row += a * values[node++];
        }
        sum += b * c * row;
      }
    }
    return sum;
  }

  /** The gradient of each node's polynomial at any reference coordinates, by component. */
  public double[][] gradients(Vec3 at) {
    double[][] slopes = new double[3][];
    Vec3[] tangents = new Vec3[3];
    for (int axis = 0; axis < 3; axis++) {
      double[][] lines = new double[3][];
      for (int a = 0; a < 3; a++) {
        lines[a] = a == axis ? basis.slopes(a, at.get(a)) : basis.values(a, at.get(a));
      }
      slopes[axis] = product(lines[0], lines[1], lines[2]);
      tangents[axis] = basis.varies(axis) ? new Vec3(0, 0, 0) : ACROSS;
      for (int node = 0; node < nodes.length; node++) {
        tangents[axis] = tangents[axis].plus(nodes[node].minus(nodes[0]).times(slopes[axis][node]));
      }
    }
    Jacobian jacobian = new Jacobian(tangents[0], tangents[1], tangents[2]);
    double[][] gradients = new double[3][nodes.length];
    for (int axis = 0; axis < 3; axis++) {
      Vec3 gradient = jacobian.gradient(axis);
      for (int d = 0; d < 3; d++) {
        for (int node = 0; node < nodes.length; node++) {
          gradients[d][node] += slopes[axis][node] * gradient.get(d);
        }
      }
    }
    return gradients;
  }

  private Vec3 tangent(int node, int axis) {
    if (!basis.varies(axis)) {
      return ACROSS;
    }
    int i = basis.index(node, axis);
    int stride = basis.stride(axis);
    Vec3 own = nodes[node];
    double x = 0;
    double y = 0;
    double z = 0;
    for (int l = 0; l < basis.size(); l++) {
      Vec3 other = nodes[node + (l - i) * stride];
      double weight = basis.derivative(i, l);
      x += weight * (other.x() - own.x());
      y += weight * (other.y() - own.y());
      z += weight * (other.z() - own.z());
    }
    return new Vec3(x, y, z);
  }

  private static double[] product(double[] x, double[] y, double[] z) {
    double[] values = new double[x.length * y.length * z.length];
    int node = 0;
    for (double c : z) {
      for (double b : y) {
        for (double a : x) {
          values[node++] = a * b * c;
        }
      }
    }
    return values;
  }
}
