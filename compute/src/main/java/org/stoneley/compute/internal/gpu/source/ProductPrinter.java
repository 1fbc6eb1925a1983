package org.stoneley.compute.internal.gpu.source;

import org.stoneley.compute.internal.kernel.Field;
import org.stoneley.compute.internal.kernel.SparseMatrix;

/** Prints the product of a sparse matrix and a vector: a warp a row, four rows a block. */
public final class ProductPrinter {
  private static final int ROWS = 4;

  private static final String BODY =
      """
      SHARED float sums[128];
      const int row = BLOCK * 4 + THREAD / 32, lane = THREAD % 32;
      float sum = 0.0f;
      if (row < rows) {
        for (int k = starts[row] + lane; k < starts[row + 1]; k += 32) {
          sum = FMA(values[k], vector[from + columns[k]], sum);
        }
      }
      sums[THREAD] = sum;
      for (int apart = 16; apart > 0; apart /= 2) {
        BARRIER;
        if (lane < apart) {
          sums[THREAD] += sums[THREAD + apart];
        }
      }
      if (row < rows && lane == 0) {
        product[to + row] = sums[THREAD];
      }
      """;

  private ProductPrinter() {}

  /** Both fields are single rows that start at x = 0. */
  public static KernelSource print(SparseMatrix matrix, Field vector, Field product) {
    return new Parameters()
        .output("product", product)
        .add("vector", vector)
        .add("starts", matrix.starts())
        .add("columns", matrix.columns())
        .add("values", matrix.values())
        .add("rows", matrix.height())
        .add("from", Strides.of(vector.shape()).offset(0, 0, 0))
        .add("to", Strides.of(product.shape()).offset(0, 0, 0))
        .source(BODY, Math.ceilDiv(matrix.height(), ROWS), ROWS * SparseMatrix.LANES);
  }
}
