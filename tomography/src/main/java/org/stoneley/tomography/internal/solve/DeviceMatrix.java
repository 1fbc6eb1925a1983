package org.stoneley.tomography.internal.solve;

import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.stoneley.compute.internal.Backend;
import org.stoneley.compute.internal.backends.Backends;
import org.stoneley.compute.internal.kernel.SparseMatrix;

/**
 * Rows of the inversion's weighted least-squares matrix A, copied to a compute back end such as a
 * GPU. It gives LSQR's two products, A v and Aᵀ u, in single precision, and holds the transpose too
 * for that.
 */
final class DeviceMatrix implements AutoCloseable {
  private final Backend backend;
  private final UnaryOperator<float[]> forward;
  private final UnaryOperator<float[]> backward;

  DeviceMatrix(String name, List<Equation> equations, int unknowns) {
    SparseMatrix matrix = new PackedRows(equations).weighted(unknowns);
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
