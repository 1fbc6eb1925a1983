package org.stoneley.parallel;

import java.util.function.ObjIntConsumer;

/**
 * Parallel patterns that use transposes to work along the axis that a distributed array shares
 * among ranks: separable transforms, reductions and overlapping blocks. All are collective.
 *
 * <pre>{@code
 * Patterns.transformTranspose(volume, (line, axis) -> smooth(line));
 * }</pre>
 */
public final class Patterns {
  private Patterns() {}

  /**
   * Transforms along every axis in turn, first to last, as a separable filter does. Each axis is
   * transposed to the front, where its lines are whole and have no gaps. The array ends in its
   * first order.
   *
   * @param transform changes one line in place. It is also told the line's axis
   */
  public static void transformTranspose(
      DistributedArray array, ObjIntConsumer<MultiArray> transform) {
    if (array.last() == 0) {
      throw new IllegalArgumentException("An array of one axis has no whole lines");
    }
    for (int axis = 0; axis <= array.last(); axis++) {
      for (int place = axis; place > 0; place--) {
        array.swap(place - 1);
      }
      int along = axis;
      array.local().forEachLine(line -> transform.accept(line, along));
    }
    // The axes are now in reverse.
    for (int end = array.last(); end > 0; end--) {
      for (int place = 0; place < end; place++) {
        array.swap(place);
      }
    }
  }

  /**
   * Reduces an array of numbers along its shared axis, as when an image is summed over frequencies.
   * Each rank reduces its own part, and a transpose brings the partial results together. So the
   * rounding of a sum depends on the number of ranks.
   *
   * @return a new array of the other axes, shared along the last of them
   */
  public static DistributedArray transposeReduce(DistributedArray array, Reduction how) {
    int last = array.last();
    if (last == 0 || array.length(last) == 0) {
      throw new IllegalArgumentException(
          array + " has nothing to reduce, or nothing would be left");
    }
    Communicator ranks = array.communicator();
    long[] lengths = array.lengths();
    // One index for each rank that holds something. Those are always the first ranks.
    lengths[last] = ranks.reduce(Math.min(array.owned().count(), 1), Reduction.SUM);
    try (DistributedArray partial = like(array, lengths)) {
      if (array.owned().count() > 0) {
        reduceLast(array.local(), partial.local().slice(last, 0), how);
      }
      partial.swap(last - 1);
      DistributedArray result = like(array, Layout.without(lengths, last));
      MultiArray parts = partial.local();
      MultiArray sums = result.local();
      for (long i = 0; i < parts.length(last); i++) {
        MultiArray each = parts.slice(last, i);
        if (last == 1) {
          for (long j = 0; j < each.length(0); j++) {
            fold(j, sums.view(Range.of(i, i, 1)), each.view(Range.of(j, j, 1)), how);
          }
        } else {
          reduceLast(each, sums.slice(last - 1, i), how);
        }
      }
      return result.named(array.names().subList(0, last).toArray(String[]::new));
    }
  }

  /**
   * Swaps the last two axes into blocks that overlap, for an operator that needs its neighbours
   * along the axis that becomes shared. The array itself is left as it is.
   *
   * @return a new array whose last axis is this rank's {@link Decomposition#BLOCK} range, with
   *     {@code overlap} more indices on each side. Those beyond the array hold zeros or nulls. It
   *     is empty if the range is
   */
  public static MultiArray transposeOverlap(DistributedArray array, int overlap) {
    int axis = array.last() - 1;
    if (axis < 0 || overlap < 0) {
      throw new IllegalArgumentException(array + " cannot take an overlap of " + overlap);
    }
    Communicator ranks = array.communicator();
    long length = array.length(axis);
    long block = Math.ceilDiv(length, ranks.size());
    long[] lengths = array.lengths();
    lengths[axis] = (block + 2L * overlap) * ranks.size();
    try (DistributedArray wide = like(array, lengths).named(array.names().toArray(String[]::new))) {
      for (int rank = 0; rank < ranks.size(); rank++) {
        long start = rank * block - overlap;
        long low = Math.max(start, 0);
        long high = Math.min(length, start + block + 2L * overlap) - 1;
        wide.local()
            .view(axis, array.decomposition().range(lengths[axis], rank, ranks.size()))
            .view(axis, Range.of(low - start, high - start, 1))
            .copyFrom(array.local().view(axis, Range.of(low, high, 1)));
      }
      wide.swap(axis);
      long owned = Decomposition.BLOCK.range(length, ranks.rank(), ranks.size()).count();
      MultiArray live =
          wide.local().view(axis + 1, Range.all(owned == 0 ? 0 : owned + 2L * overlap));
      MultiArray result = MultiArray.of(array.element(), live.lengths());
      result.copyFrom(live);
      return result.named(live.names().toArray(String[]::new));
    }
  }

  private static void reduceLast(MultiArray from, MultiArray into, Reduction how) {
    int last = from.lengths().length - 1;
    for (long i = 0; i < from.length(last); i++) {
      fold(i, into, from.slice(last, i), how);
    }
  }

  private static void fold(long turn, MultiArray into, MultiArray next, Reduction how) {
    if (turn == 0) {
      into.copyFrom(next);
    } else {
      into.combine(next, how);
    }
  }

  private static DistributedArray like(DistributedArray array, long[] lengths) {
    return DistributedArray.of(
        array.communicator(), array.element(), array.decomposition(), lengths);
  }
}
