package org.stoneley.propagation.internal.fd.grid;

import java.util.Arrays;
import java.util.List;
import java.util.function.DoubleUnaryOperator;
import org.stoneley.propagation.internal.signal.LeastSquares;

/**
 * The coefficients of a centred finite difference on points one unit apart.
 *
 * <p>They start as Taylor's and are then fitted to the wavenumbers that a case holds (Holberg
 * 1987), staying exact for long waves. As the grid is refined they return to Taylor's, so the order
 * of convergence is the stencil's width.
 */
public final class Stencil {
  private static final int WAVENUMBERS = 96;

  /** The staggered first derivative, or the second derivative on one grid. */
  public enum Kind {
    FIRST,
    SECOND
  }

  private final Kind kind;
  private final double[] coefficients;

  private Stencil(Kind kind, double[] coefficients) {
    this.kind = kind;
    this.coefficients = coefficients;
  }

  /** The stencil that is exact for polynomials of the highest degree. */
  static Stencil taylor(Kind kind, int order) {
    double[] coefficients = new double[order / 2];
    for (int m = 0; m < coefficients.length; m++) {
      double x = offset(kind, m);
      coefficients[m] = kind == Kind.FIRST ? 1 / (2 * x) : 1 / (x * x);
      for (int j = 0; j < coefficients.length; j++) {
        double other = offset(kind, j);
        coefficients[m] *= j == m ? 1 : other * other / (other * other - x * x);
      }
    }
    return new Stencil(kind, coefficients);
  }

  /** The stencil with the least error in wavenumber, under a weight on (0, π). */
  public static Stencil fitted(Kind kind, int order, DoubleUnaryOperator weight) {
    Stencil taylor = taylor(kind, order);
    double[] coefficients = taylor.coefficients.clone();
    var system = new LeastSquares(coefficients.length - 1, 1e-9);
    for (int i = 0; i < WAVENUMBERS; i++) {
      double k = Math.PI * (i + 0.5) / WAVENUMBERS;
      double[] row = new double[coefficients.length - 1];
      for (int m = 1; m < coefficients.length; m++) {
        row[m - 1] = taylor.term(m, k) - taylor.longWaveShare(m) * taylor.term(0, k);
      }
      boolean first = kind == Kind.FIRST;
      system.add(
          row,
          (first ? k : k * k) - taylor.symbol(k),
          weight.applyAsDouble(k) / (first ? 1 : 2 * k));
    }
    double[] changes = system.solve();
    for (int m = 1; m < coefficients.length; m++) {
      coefficients[m] += changes[m - 1];
      coefficients[0] -= changes[m - 1] * taylor.longWaveShare(m);
    }
    return new Stencil(kind, coefficients);
  }

  /** The stencil with these weights of its pairs of neighbours, from the nearest. */
  public static Stencil of(Kind kind, List<Double> coefficients) {
    return new Stencil(kind, coefficients.stream().mapToDouble(Double::doubleValue).toArray());
  }

  public List<Double> coefficients() {
    return Arrays.stream(coefficients).boxed().toList();
  }

  private static double offset(Kind kind, int m) {
    return kind == Kind.FIRST ? m + 0.5 : m + 1;
  }

  private double longWaveShare(int m) {
    return kind == Kind.FIRST ? 2 * m + 1 : (m + 1.0) * (m + 1);
  }

  private double term(int m, double k) {
    double angle = offset(kind, m) * k;
    return kind == Kind.FIRST ? 2 * StrictMath.sin(angle) : 2 - 2 * StrictMath.cos(angle);
  }

  private double symbol(double k) {
    double sum = 0;
    for (int m = 0; m < coefficients.length; m++) {
      sum += coefficients[m] * term(m, k);
    }
    return sum;
  }

  public int radius() {
    return coefficients.length;
  }

  /** The weight of the m-th pair of neighbours, from 0. */
  public double coefficient(int m) {
    return coefficients[m];
  }

  /** The wavenumber that the stencil takes k for. */
  public double wavenumber(double k) {
    return kind == Kind.FIRST ? symbol(k) : Math.sqrt(Math.max(0, symbol(k)));
  }

  /** The largest wavenumber that the stencil sees, which limits the time step. */
  public double largestWavenumber() {
    double largest = 0;
    for (int i = 1; i <= WAVENUMBERS; i++) {
      largest = Math.max(largest, wavenumber(Math.PI * i / WAVENUMBERS));
    }
    return largest;
  }

  /**
   * A first derivative that, taken twice, never exceeds this second derivative. An absorbing layer
   * subtracts the one from the other, and would feed any wave for which too little remained.
   */
  public Stencil firstDerivativeWithin() {
    Stencil first = taylor(Kind.FIRST, 2 * Math.min(radius() - 1, 4));
    double scale = 1;
    for (int i = 1; i <= WAVENUMBERS; i++) {
      double k = Math.PI * i / WAVENUMBERS;
      scale = Math.min(scale, wavenumber(k) / first.wavenumber(k));
    }
    for (int m = 0; m < first.radius(); m++) {
      first.coefficients[m] *= scale;
    }
    return first;
  }
}
