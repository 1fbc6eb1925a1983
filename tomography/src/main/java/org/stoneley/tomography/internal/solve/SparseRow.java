package org.stoneley.tomography.internal.solve;

import java.io.Serializable;
import java.util.Arrays;

/** A row of a sparse matrix. Its columns rise. */
@SuppressWarnings("ArrayRecordComponent") // Never compared.
public record SparseRow(int[] columns, float[] values) implements Serializable {
  public static SparseRow unit(int column) {
    return new SparseRow(new int[] {column}, new float[] {1});
  }

  public int size() {
    return columns.length;
  }

  public double dot(double[] x) {
    double sum = 0;
    for (int k = 0; k < columns.length; k++) {
      sum += values[k] * x[columns[k]];
    }
    return sum;
  }

  /** The row with more entries, from a column beyond its last on. */
  public SparseRow with(int column, float... more) {
    SparseRow longer =
        new SparseRow(
            Arrays.copyOf(columns, size() + more.length),
            Arrays.copyOf(values, size() + more.length));
    for (int k = 0; k < more.length; k++) {
      longer.columns[size() + k] = column + k;
      longer.values[size() + k] = more[k];
    }
    return longer;
  }

  /** The entries at and after a column. */
  public SparseRow from(int column) {
    int first = firstFrom(column);
    return new SparseRow(
        Arrays.copyOfRange(columns, first, size()), Arrays.copyOfRange(values, first, size()));
  }

  /** The place of the first entry at or after a column. */
  int firstFrom(int column) {
    int found = Arrays.binarySearch(columns, column);
    return found < 0 ? -found - 1 : found;
  }
}
