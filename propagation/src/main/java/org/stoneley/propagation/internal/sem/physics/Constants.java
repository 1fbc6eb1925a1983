package org.stoneley.propagation.internal.sem.physics;

import java.util.List;
import java.util.stream.IntStream;
import org.stoneley.compute.internal.kernel.ElementArray;
import org.stoneley.compute.internal.kernel.Expr;

/**
 * The layout in memory of a spectral element's geometric and material coefficients. All lie in one
 * row, so that a kernel reads them in one pass.
 */
final class Constants {
  /** A coefficient that varies along no axis of the element, or along all. */
  static final int NOWHERE = 0;

  static final int EVERYWHERE = 7;

  /** Where a coefficient lies in the row. Its values follow each other, with i fastest. */
  record Entry(int first, int di, int dj, int dk) {
    Expr in(ElementArray row) {
      return new Expr.Slot(row, first, di, dj, dk);
    }
  }

  private final int[] sides;
  private int size;

  /** For so many nodes along i, j and k. */
  Constants(int ni, int nj, int nk) {
    sides = new int[] {ni, nj, nk};
  }

  /** Makes room for a coefficient that varies along some axes, given as bits. */
  Entry add(int axes) {
    int[] strides = new int[3];
    int count = 1;
    for (int axis = 0; axis < 3; axis++) {
      if ((axes >> axis & 1) == 1) {
        strides[axis] = count;
        count *= sides[axis];
      }
    }
    size += count;
    return new Entry(size - count, strides[0], strides[1], strides[2]);
  }

  /** Makes room for some values that belong to no node, and gives the place of the first. */
  int addTable(int length) {
    size += length;
    return size - length;
  }

  List<Entry> add(int axes, int count) {
    return IntStream.range(0, count).mapToObj(_ -> add(axes)).toList();
  }

  int size() {
    return size;
  }
}
