package org.stoneley.parallel;

import java.util.Arrays;
import java.util.List;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;
import org.stoneley.parallel.internal.storage.FlatStorage;
import org.stoneley.parallel.internal.storage.Transposer;
import org.stoneley.parallel.internal.storage.ValueType;

/**
 * An array whose last axis is shared among ranks. Each holds the whole of the other axes.
 *
 * <p>The storage is padded so that transposes can trade equal tiles in place. Nothing here shows
 * that padding: {@link #local} is the live part, with no gaps, and may be empty.
 *
 * <pre>{@code
 * try (var a = DistributedArray.of(ranks, Element.FLOAT, Decomposition.BLOCK, 512, 256, 128)) {
 *   a.forEach((global, local) -> a.local().setDouble(global[2], local));
 * }
 * }</pre>
 */
public final class DistributedArray implements AutoCloseable {
  private final Communicator ranks;
  private final Element element;
  private final Decomposition decomposition;
  private Layout whole;
  private FlatStorage cells;
  private long scratchBytes = Transposer.SCRATCH_BYTES;

  /** Kept from one transpose to the next, since fresh pages cost more than a small transpose. */
  private @Nullable Transposer transposer;

  private DistributedArray(
      Communicator ranks, Element element, Decomposition decomposition, Layout whole) {
    this.ranks = ranks;
    this.element = element;
    this.decomposition = decomposition;
    this.whole = whole;
    cells = FlatStorage.allocate(element.kind, reserve());
  }

  /** A new array of zeros or nulls. Every rank gives the same arguments. */
  public static DistributedArray of(
      Communicator ranks, Element element, Decomposition decomposition, long... lengths) {
    return new DistributedArray(
        ranks, element, decomposition, Layout.dense(element.values(), lengths));
  }

  public Communicator communicator() {
    return ranks;
  }

  public Element element() {
    return element;
  }

  public Decomposition decomposition() {
    return decomposition;
  }

  /** The lengths of the whole array. */
  public long[] lengths() {
    return whole.lengths.clone();
  }

  public long length(int axis) {
    return whole.lengths[axis];
  }

  /** Gives each axis a logical name, which follows it through transposes, and returns this. */
  public DistributedArray named(String... names) {
    whole = whole.named(List.of(names));
    return this;
  }

  public List<String> names() {
    return whole.names;
  }

  /** The indices of the last axis that this rank holds, in the order of {@link #local}. */
  public Range owned() {
    return decomposition.range(length(last()), ranks.rank(), ranks.size());
  }

  /** A view of this rank's part, good until the next transpose. */
  public MultiArray local() {
    long[] lengths = lengths();
    lengths[last()] = owned().count();
    return new MultiArray(
        element, cells, Layout.dense(element.values(), lengths).named(names()), true);
  }

  /** Visits this rank's elements, with each one's index in the whole and in {@link #local}. */
  public void forEach(BiConsumer<long[], long[]> visit) {
    Range owned = owned();
    long[] global = lengths();
    local()
        .forEach(index -> {
          System.arraycopy(index, 0, global, 0, index.length);
          global[last()] = owned.get(index[last()]);
          visit.accept(global, index);
        });
  }

  /**
   * Reorders the axes in place, with at most 4 MiB of scratch. The new last axis is shared out in
   * the same way. Collective.
   */
  public void transpose(Transpose order) {
    order.swaps(last() + 1).forEach(this::swap);
  }

  /** Sets another bound on the scratch, the same on all ranks. */
  void limitScratch(long bytes) {
    dropScratch();
    scratchBytes = bytes;
  }

  /** Makes an axis change places with the next. */
  void swap(int axis) {
    boolean across = axis == last() - 1 && ranks.size() > 1;
    if (across) {
      grow(padded(axis, last()));
    }
    if (transposer == null) {
      transposer = new Transposer(cells, scratchBytes);
    }
    if (across) {
      long chunk = element.values() * whole.count(0, axis);
      new TileExchange(ranks, decomposition, cells, transposer, scratchBytes)
          .swap(chunk, length(axis), length(last()));
    } else {
      local().swap(transposer, axis);
    }
    whole = whole.swapped(element.values(), axis);
  }

  /** A new copy of the whole array, on every rank. Collective. */
  public MultiArray gather() {
    MultiArray all = MultiArray.of(element, lengths()).named(names().toArray(String[]::new));
    for (int rank = 0; rank < ranks.size(); rank++) {
      MultiArray part = all.view(last(), decomposition.range(length(last()), rank, ranks.size()));
      int count =
          element.kind == ValueType.OBJECT ? Math.toIntExact(part.count() * element.values()) : 0;
      Object[] objects = new Object[count];
      try (MultiArray copy =
          element.kind == ValueType.OBJECT
              ? MultiArray.over(objects, element, part.lengths())
              : MultiArray.of(element, part.lengths())) {
        if (rank == ranks.rank()) {
          copy.copyFrom(local());
        }
        if (element.kind == ValueType.OBJECT) {
          System.arraycopy(ranks.broadcastObject(objects, rank), 0, objects, 0, count);
        } else {
          ranks.broadcast(copy.dense(), rank);
        }
        part.copyFrom(copy);
      }
    }
    return all;
  }

  @Override
  public void close() {
    dropScratch();
    cells.close();
  }

  @Override
  public String toString() {
    return element + Arrays.toString(whole.lengths) + " " + names() + " " + decomposition;
  }

  int last() {
    return whole.lengths.length - 1;
  }

  /** Room for any transpose, unless an axis much shorter than the ranks would double the need. */
  private long reserve() {
    long least =
        element.values() * whole.count(0, last()) * Math.ceilDiv(length(last()), ranks.size());
    long most = least;
    for (int a = 0; a < last(); a++) {
      for (int b = a + 1; b <= last(); b++) {
        most = padded(a, b) <= 2 * least ? Math.max(most, padded(a, b)) : most;
      }
    }
    return most;
  }

  /** The values that a rank holds while two axes trade tiles. */
  private long padded(int a, int b) {
    long values = (long) element.values() * ranks.size();
    for (int axis = 0; axis <= last(); axis++) {
      values *= axis == a || axis == b ? Math.ceilDiv(length(axis), ranks.size()) : length(axis);
    }
    return values;
  }

  private void grow(long count) {
    if (count > cells.count()) {
      FlatStorage larger = FlatStorage.allocate(element.kind, count);
      cells.copy(0, larger, 0, local().count() * element.values());
      close();
      cells = larger;
    }
  }

  private void dropScratch() {
    if (transposer != null) {
      transposer.close();
      transposer = null;
    }
  }
}
