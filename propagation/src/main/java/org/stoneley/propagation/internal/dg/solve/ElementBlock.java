package org.stoneley.propagation.internal.dg.solve;

import org.stoneley.compute.internal.kernel.ElementKernel;

/**
 * A group of one rank's dg elements that run the same kernels at the same time. Each has a row in
 * the block's fields.
 *
 * @param cells first those that hold a planned source or receiver, then those beside a finer level
 * @param seam how many are of either sort
 * @param firstPoint where their traces start
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared.
record ElementBlock(Kind kind, int[] cells, int seam, int firstPoint) {
  /**
   * @param stretches how many axes the absorbing layer stretches
   * @param rim whether they wait for another rank
   */
  record Kind(int level, int stretches, boolean rim) {
    /** The wavefield's components, and as many memory variables for each stretch. */
    int unknowns() {
      return DgDiscretization.COMPONENTS * (1 + stretches);
    }
  }

  int rows() {
    return padded(cells.length);
  }

  static int padded(int rows) {
    return Math.ceilDiv(rows, ElementKernel.GROUP) * ElementKernel.GROUP;
  }
}
