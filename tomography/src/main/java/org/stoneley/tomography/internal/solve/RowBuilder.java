package org.stoneley.tomography.internal.solve;

import java.util.BitSet;

/** Sums entries into a sparse row. It is reused, and serves one thread. */
public final class RowBuilder {
  private final double[] sums;
  private final BitSet touched;

  public RowBuilder(int columns) {
    sums = new double[columns];
    touched = new BitSet(columns);
  }

  public void add(int column, double value) {
    if (value != 0) {
      sums[column] += value;
      touched.set(column);
    }
  }

  public void add(SparseRow row, double factor) {
    for (int k = 0; k < row.size(); k++) {
      add(row.columns()[k], factor * row.values()[k]);
    }
  }

  /** Gives the row, and starts an empty one. */
  public SparseRow take() {
    int[] columns = touched.stream().toArray();
    float[] values = new float[columns.length];
    for (int k = 0; k < columns.length; k++) {
      values[k] = (float) sums[columns[k]];
      sums[columns[k]] = 0;
    }
    touched.clear();
    return new SparseRow(columns, values);
  }
}
