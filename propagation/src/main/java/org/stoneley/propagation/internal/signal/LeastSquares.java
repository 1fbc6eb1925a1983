package org.stoneley.propagation.internal.signal;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.apache.commons.math3.linear.Array2DRowRealMatrix;
import org.apache.commons.math3.linear.ArrayRealVector;
import org.apache.commons.math3.linear.QRDecomposition;

/** A small weighted least-squares problem, gathered an equation at a time. */
public final class LeastSquares {
  private final int unknowns;
  private final List<double[]> rows = new ArrayList<>();
  private final List<Double> targets = new ArrayList<>();

  /** The ridge pulls each unknown towards zero, so that there is always one solution. */
  public LeastSquares(int unknowns, double ridge) {
    this.unknowns = unknowns;
    for (int i = 0; i < unknowns; i++) {
      double[] row = new double[unknowns];
      row[i] = 1;
      add(row, 0, ridge);
    }
  }

  /** Asks that {@code row · x = target}. The weight multiplies the residual. */
  public void add(double[] row, double target, double weight) {
    rows.add(Arrays.stream(row).map(value -> value * weight).toArray());
    targets.add(target * weight);
  }

  public double[] solve() {
    if (unknowns == 0) {
      return new double[0];
    }
    var matrix = new Array2DRowRealMatrix(rows.toArray(double[][]::new), false);
    var right = new ArrayRealVector(targets.toArray(Double[]::new));
    return new QRDecomposition(matrix).getSolver().solve(right).toArray();
  }
}
