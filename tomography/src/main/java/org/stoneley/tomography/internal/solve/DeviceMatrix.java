package org.stoneley.tomography.internal.solve;

import java.util.Arrays;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.stoneley.compute.internal.Backend;
import org.stoneley.compute.internal.backends.Backends;
import org.stoneley.compute.internal.kernel.SparseMatrix;

/** A weighted matrix and its transpose on a back end, in single precision. */
final class DeviceMatrix implements AutoCloseable {
  private final Backend backend;
  private final UnaryOperator<float[]> forward;
  private final UnaryOperator<float[]> backward;

  DeviceMatrix(String name, List<Equation> equations, int unknowns) {
    int[] starts = new int[equations.size() + 1];
    Arrays.setAll(
        starts, i -> i == 0 ? 0 : Math.addExact(starts[i - 1], equations.get(i - 1).row().size()));
    int[] columns = new int[starts[equations.size()]];
    float[] values = new float[columns.length];
    for (int i = 0; i < equations.size(); i++) {
      SparseRow row = equations.get(i).row();
      for (int k = 0; k < row.size(); k++) {
        columns[starts[i] + k] = row.columns()[k];
        values[starts[i] + k] = (float) (equations.get(i).weight() * row.values()[k]);
      }
    }
    SparseMatrix matrix = new SparseMatrix(starts, columns, values, unknowns);
    backend = Backends.open(name, 1);
    try {
      forward = backend.multiplier(matrix);
      backward = backend.multiplier(matrix.transposed());
    } catch (RuntimeException e) {
      backend.close();
      throw e;
    }
  }

  double[] times(double[] vector) {
    return apply(forward, vector);
  }

  double[] transposedTimes(double[] vector) {
    return apply(backward, vector);
  }

  @Override
  public void close() {
    backend.close();
  }

  private static double[] apply(UnaryOperator<float[]> matrix, double[] vector) {
    float[] single = new float[vector.length];
    for (int i = 0; i < single.length; i++) {
      single[i] = (float) vector[i];
    }
    float[] product = matrix.apply(single);
    return IntStream.range(0, product.length).mapToDouble(i -> product[i]).toArray();
  }
}
