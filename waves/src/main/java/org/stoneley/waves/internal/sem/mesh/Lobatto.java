package org.stoneley.waves.internal.sem.mesh;

import java.util.stream.IntStream;

/** Lagrange polynomials on the Gauss-Lobatto-Legendre points of [-1, 1]. */
public final class Lobatto {
  private final int degree;
  private final double[] points;

  /** The Legendre polynomial of this degree at each point. */
  private final double[] legendre;

  private final double[][] derivatives;

  public Lobatto(int degree) {
    if (degree < 1) {
      throw new IllegalArgumentException("The degree cannot be " + degree);
    }
    this.degree = degree;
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
  }

  public int degree() {
    return degree;
  }

  public int size() {
    return degree + 1;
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
    double[] values = new double[size()];
    for (int l = 0; l <= degree; l++) {
      values[l] = 1;
      for (int m = 0; m <= degree; m++) {
        values[l] *= m == l ? 1 : (x - points[m]) / (points[l] - points[m]);
      }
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
    return size() * size() * size();
  }

  /** How far apart the numbers of two nodes are that follow each other along an axis. */
  public int stride(int axis) {
    return axis == 0 ? 1 : axis == 1 ? size() : size() * size();
  }

  /** A node's index along an axis. */
  public int index(int node, int axis) {
    return node / stride(axis) % size();
  }

  /** The weight of a node in the reference cube. */
  public double volume(int node) {
    return weight(index(node, 0)) * weight(index(node, 1)) * weight(index(node, 2));
  }

  /**
   * The nodes on a face, which is {@code 2 axis} at the low end of an axis and one more at the
   * high.
   */
  public int[] face(int face) {
    int end = face % 2 * degree;
    return IntStream.range(0, nodes()).filter(node -> index(node, face / 2) == end).toArray();
  }

  private static double legendre(int degree, double x) {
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
