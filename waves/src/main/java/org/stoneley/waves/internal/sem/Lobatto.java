package org.stoneley.waves.internal.sem;

/** Lagrange polynomials on the Gauss-Lobatto-Legendre points of [-1, 1]. */
public final class Lobatto {
  private final int degree;
  private final double[] points;

  /** The Legendre polynomial of this degree at each point. */
  private final double[] legendre;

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
    if (i != l) {
      return legendre[i] / (legendre[l] * (points[i] - points[l]));
    }
    return i == 0 || i == degree ? points[i] * degree * (degree + 1) / 4 : 0;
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
