package org.stoneley.tomography.internal.solve;

import java.util.List;
import org.stoneley.compute.internal.kernel.SparseMatrix;

/**
 * Rows of the inversion's least-squares matrix with their weights, in compressed sparse row (CSR)
 * form, for LSQR's products. They lie end to end in flat arrays because, scattered over the heap,
 * each row would cost several cache misses.
 */
final class PackedRows {
  private final int[] starts;
  private final int[] columns;
  private final float[] values;
  private final double[] weights;

  PackedRows(List<Equation> equations) {
    weights = equations.stream().mapToDouble(Equation::weight).toArray();
    starts = new int[weights.length + 1];
    for (int i = 0; i < weights.length; i++) {
      starts[i + 1] = Math.addExact(starts[i], equations.get(i).row().size());
    }
    columns = new int[starts[weights.length]];
    values = new float[columns.length];
    for (int i = 0; i < weights.length; i++) {
      SparseRow row = equations.get(i).row();
      System.arraycopy(row.columns(), 0, columns, starts[i], row.size());
      System.arraycopy(row.values(), 0, values, starts[i], row.size());
    }
  }

  /** The same rows for a back end, with their weights multiplied in. */
  SparseMatrix weighted(int unknowns) {
    float[] products = new float[values.length];
    for (int i = 0; i < weights.length; i++) {
      for (int k = starts[i]; k < starts[i + 1]; k++) {
        products[k] = (float) (weights[i] * values[k]);
      }
    }
    return new SparseMatrix(starts, columns, products, unknowns);
  }

  /** Sets u to A v - α before, and gives Aᵀ u, with one reading of the matrix. */
  double[] bothProducts(double[] v, double alpha, double[] before, double[] u) {
    double[] back = new double[v.length];
    for (int i = 0; i < u.length; i++) {
      double sum = 0;
      for (int k = starts[i]; k < starts[i + 1]; k++) {
        sum += values[k] * v[columns[k]];
      }
      u[i] = weights[i] * sum - alpha * before[i];
      double factor = weights[i] * u[i];
      for (int k = starts[i]; k < starts[i + 1]; k++) {
        back[columns[k]] += factor * values[k];
      }
    }
    return back;
  }
}
