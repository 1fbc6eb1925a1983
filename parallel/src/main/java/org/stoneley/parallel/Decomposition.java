package org.stoneley.parallel;

import java.util.Objects;

/**
 * How the indices of an axis are shared among ranks, as in High Performance Fortran.
 *
 * <pre>{@code
 * Range own = Decomposition.BLOCK.range(frames, ranks.rank(), ranks.size());
 * }</pre>
 */
public enum Decomposition {
  /** Equal blocks in order. The remainder falls at the end, so the last ranks may hold nothing. */
  BLOCK,
  /** Dealt out one at a time, which balances work that varies along the axis. */
  CIRCULAR;

  /** The indices that a rank holds. */
  public Range range(long length, int rank, int ranks) {
    Objects.checkIndex(rank, ranks);
    long block = Math.ceilDiv(length, ranks);
    return this == BLOCK
        ? Range.of(rank * block, Math.min(length, (rank + 1) * block) - 1, 1)
        : Range.of(rank, length - 1, ranks);
  }

  /** The rank that holds an index. */
  public int owner(long index, long length, int ranks) {
    Objects.checkIndex(index, length);
    return (int) (this == BLOCK ? index / Math.ceilDiv(length, ranks) : index % ranks);
  }
}
