package org.stoneley.compute.internal.kernel;

import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;

/**
 * A matrix in compressed rows, for products with a vector.
 *
 * <p>Every back end sums a row alike, as a warp does: {@link #LANES} partial sums take its entries
 * in turn by fused multiply-adds, and are then added by halves.
 *
 * @param starts the first entry of each row, and then the number of entries
 * @param width the length of the vectors that it multiplies
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared, and read in a hot loop.
public record SparseMatrix(int[] starts, int[] columns, float[] values, int width) {
  public static final int LANES = 32;

  public SparseMatrix {
    // A device checks no index.
    Objects.checkIndex(0, starts.length - 1);
    Objects.checkIndex(0, width);
    for (int row = 1; row < starts.length; row++) {
      Objects.checkFromToIndex(
          starts[row - 1], starts[row], Math.min(columns.length, values.length));
    }
    for (int column : columns) {
      Objects.checkIndex(column, width);
    }
  }

  public int height() {
    return starts.length - 1;
  }

  public SparseMatrix transposed() {
    int[] next = new int[width + 1];
    for (int k = starts[0]; k < starts[height()]; k++) {
      next[columns[k] + 1]++;
    }
    Arrays.parallelPrefix(next, Integer::sum);
    int[] firsts = next.clone();
    int[] rows = new int[firsts[width]];
    float[] moved = new float[rows.length];
    for (int row = 0; row < height(); row++) {
      for (int k = starts[row]; k < starts[row + 1]; k++) {
        rows[next[columns[k]]] = row;
        moved[next[columns[k]]++] = values[k];
      }
    }
    return new SparseMatrix(firsts, rows, moved, height());
  }

  /** Blocks of whole rows, in order, each with at most so many entries unless it is one row. */
  public List<SparseMatrix> inBlocksOf(long entries) {
    if (values.length <= entries || height() == 1) {
      return List.of(this);
    }
    return Stream.of(rows(0, height() / 2), rows(height() / 2, height()))
        .flatMap(half -> half.inBlocksOf(entries).stream())
        .toList();
  }

  private SparseMatrix rows(int first, int end) {
    return new SparseMatrix(
        Arrays.stream(starts, first, end + 1).map(start -> start - starts[first]).toArray(),
        Arrays.copyOfRange(columns, starts[first], starts[end]),
        Arrays.copyOfRange(values, starts[first], starts[end]),
        width);
  }

  /** The product on this thread. */
  public float[] times(float[] vector) {
    float[] product = new float[height()];
    float[] sums = new float[LANES];
    for (int row = 0; row < product.length; row++) {
      Arrays.fill(sums, 0);
      for (int k = starts[row]; k < starts[row + 1]; k++) {
        int lane = (k - starts[row]) & (LANES - 1);
        sums[lane] = Math.fma(values[k], vector[columns[k]], sums[lane]);
      }
      for (int half = LANES / 2; half > 0; half /= 2) {
        for (int lane = 0; lane < half; lane++) {
          sums[lane] += sums[lane + half];
        }
      }
      product[row] = sums[0];
    }
    return product;
  }
}
