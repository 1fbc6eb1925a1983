package org.stoneley.propagation.internal.dg.mesh;

import java.util.Arrays;

/**
 * A triangular face of a tetrahedral mesh, by its points in rising order, so that both its cells
 * name it alike.
 */
record Face(int a, int b, int c) {
  static Face of(int... points) {
    int[] sorted = points.clone();
    Arrays.sort(sorted);
    return new Face(sorted[0], sorted[1], sorted[2]);
  }

  static Face opposite(int[] cell, int corner) {
    return of(cell[(corner + 1) % 4], cell[(corner + 2) % 4], cell[(corner + 3) % 4]);
  }

  int[] points() {
    return new int[] {a, b, c};
  }

  /** The corner of a cell that is not on this face, or -1 if the cell lacks the face. */
  int cornerOf(int[] cell) {
    int other = -1;
    for (int corner = 0; corner < 4; corner++) {
      if (cell[corner] != a && cell[corner] != b && cell[corner] != c) {
        if (other >= 0) {
          return -1;
        }
        other = corner;
      }
    }
    return other;
  }
}
