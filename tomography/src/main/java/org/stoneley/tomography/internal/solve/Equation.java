package org.stoneley.tomography.internal.solve;

import java.io.Serializable;
import java.util.List;

/** One term of a least-squares problem: the square of weight times (row · x - value). */
public record Equation(SparseRow row, double value, double weight) implements Serializable {
  double residual(double[] x) {
    return weight * (value - row.dot(x));
  }

  public Equation scaled(double factor) {
    return new Equation(row, value, weight * factor);
  }

  /** The root of the sum of the terms. */
  public static double norm(List<Equation> equations, double[] x) {
    return Math.sqrt(equations.stream().mapToDouble(e -> Math.pow(e.residual(x), 2)).sum());
  }
}
