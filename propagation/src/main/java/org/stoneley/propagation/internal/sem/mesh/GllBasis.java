package org.stoneley.propagation.internal.sem.mesh;

import java.util.List;
import org.stoneley.base.Vec3;

/**
 * Lagrange polynomials on the Gauss-Lobatto-Legendre points of [-1, 1], and their products over an
 * element. In 2D an element has one node across y, whose polynomial is the constant 1.
 */
public final class GllBasis {
  private final int degree;
  private final List<Integer> axes;
  private final int[] sizes = {1, 1, 1};
  private final double[] points;

  /** The Legendre polynomial of this degree at each point. */
  private final double[] legendre;

  private final double[][] derivatives;

  /** Each of the {@link #products} at its own point. */
  private final double[] peaks;

  /** Tables for each node, which spare the divisions: its index along each axis, and its weight. */
  private final int[] indices;

  private final double[] volumes;

  public GllBasis(int degree) {
    this(degree, HexMesh.ALL_AXES);
  }

  /** For fields that vary along some axes alone. */
  public GllBasis(int degree, List<Integer> axes) {
    if (degree < 1) {
      throw new IllegalArgumentException("The degree cannot be " + degree);
    }
    this.degree = degree;
    this.axes = axes;
    axes.forEach(axis -> sizes[axis] = degree + 1);
    points = new double[degree + 1];
    legendre = new double[degree + 1];
    for (int i = 0; i <= degree; i++) {
      // Newton's method on (1 - x²) P'(x), from a Chebyshev point.
      double x = -StrictMath.cos(Math.PI * i / degree);
      for (int iteration = 0; iteration < 50; iteration++) {
        double p = legendre(degree, x);
        x -= (x * p - legendre(degree - 1, x)) / ((degree + 1) * p);
      }
      points[i] = x;
      legendre[i] = legendre(degree, x);
    }
    derivatives = new double[degree + 1][degree + 1];
    for (int i = 0; i <= degree; i++) {
      for (int l = 0; l <= degree; l++) {
        derivatives[i][l] = i == l ? 0 : legendre[i] / (legendre[l] * (points[i] - points[l]));
      }
    }
    derivatives[0][0] = -degree * (degree + 1) / 4.0;
    derivatives[degree][degree] = degree * (degree + 1) / 4.0;
    peaks = new double[degree + 1];
    for (int l = 0; l <= degree; l++) {
      peaks[l] = products(points[l])[l];
    }
    indices = new int[3 * nodes()];
    volumes = new double[nodes()];
    for (int node = 0; node < volumes.length; node++) {
      volumes[node] = 1;
      for (int axis = 0; axis < 3; axis++) {
        indices[3 * node + axis] = node / stride(axis) % size(axis);
        volumes[node] *= varies(axis) ? weight(index(node, axis)) : 2;
      }
    }
  }

  public int degree() {
    return degree;
  }

  public int size() {
    return degree + 1;
  }

  /** The reference axes along which fields vary. */
  public List<Integer> axes() {
    return axes;
  }

  public boolean varies(int axis) {
    return sizes[axis] > 1;
  }

  /** The nodes along an axis of an element. */
  public int size(int axis) {
    return sizes[axis];
  }

  public double point(int i) {
    return points[i];
  }

  /** The weight of a point in a quadrature that is exact to degree {@code 2 degree - 1}. */
  public double weight(int i) {
    return 2 / (degree * (degree + 1) * legendre[i] * legendre[i]);
  }

  /** The slope at point i of the polynomial that is one at point l. */
  public double derivative(int i, int l) {
    return derivatives[i][l];
  }

  /** The value of each polynomial at any place. */
  public double[] values(double x) {
    double[] values = products(x);
    for (int l = 0; l <= degree; l++) {
      values[l] /= peaks[l];
    }
    return values;
  }

  /** The slope of each polynomial at any place. */
  public double[] slopes(double x) {
    double[] values = values(x);
    double[] slopes = new double[size()];
    for (int l = 0; l <= degree; l++) {
      for (int i = 0; i <= degree; i++) {
        slopes[l] += values[i] * derivative(i, l);
      }
    }
    return slopes;
  }

  /** The nodes of an element, numbered with i fastest. */
  public int nodes() {
    return sizes[0] * sizes[1] * sizes[2];
  }

  /** How far apart the numbers of two nodes are that follow each other along an axis. */
  public int stride(int axis) {
    return axis == 0 ? 1 : axis == 1 ? sizes[0] : sizes[0] * sizes[1];
  }

  /** The value of each polynomial along an axis of an element. */
  double[] values(int axis, double x) {
    return varies(axis) ? values(x) : new double[] {1};
  }

  /** And its slope. */
  double[] slopes(int axis, double x) {
    return varies(axis) ? slopes(x) : new double[] {0};
  }

  /** The nodes on a face across an axis that fields vary along. */
  public int faceNodes() {
    return nodes() / size();
  }

  /** A node's index along an axis. */
  public int index(int node, int axis) {
    return indices[3 * node + axis];
  }

  /** A node's place in the reference cube. */
  public Vec3 reference(int node) {
    return new Vec3(
        point(index(node, 0)), varies(1) ? point(index(node, 1)) : 0, point(index(node, 2)));
  }

  /** The weight of a node in the reference cube. */
  public double volume(int node) {
    return volumes[node];
  }

  /**
   * The nodes on a face, which is {@code 2 axis} at the low end of an axis and one more at the
   * high.
   */
  public int[] face(int face) {
    int axis = face / 2;
    int first = face % 2 * degree * stride(axis);
    int[] nodes = new int[faceNodes()];
    for (int n = 0; n < nodes.length; n++) {
      nodes[n] = first + n % stride(axis) + n / stride(axis) * stride(axis) * size();
    }
    return nodes;
  }

  /** The numerators of the Lagrange polynomials: for each l, the product of x - x_m over m ≠ l. */
  private double[] products(double x) {
    double[] products = new double[size()];
    double before = 1;
    for (int l = 0; l <= degree; l++) {
      products[l] = before;
      before *= x - points[l];
    }
    double after = 1;
    for (int l = degree; l >= 0; l--) {
      products[l] *= after;
      after *= x - points[l];
    }
    return products;
  }

  /** The Legendre polynomial of a degree. */
  public static double legendre(int degree, double x) {
    double previous = 0;
    double value = 1;
    for (int n = 1; n <= degree; n++) {
      double next = ((2 * n - 1) * x * value - (n - 1) * previous) / n;
      previous = value;
      value = next;
    }
    return value;
  }
}
