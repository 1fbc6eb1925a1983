package org.stoneley.parallel;

import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.function.IntUnaryOperator;
import org.stoneley.parallel.internal.storage.FlatStorage;
import org.stoneley.parallel.internal.storage.PrimitiveStorage;
import org.stoneley.parallel.internal.storage.ValueType;

/**
 * One rank's rows of numbers, each of its own length, end to end off the heap. For rows of objects,
 * put Java arrays in an array of {@link Element#OBJECT}.
 *
 * <pre>{@code
 * try (RaggedArray rows = RaggedArray.of(Element.FLOAT)) {
 *   rows.add(MemorySegment.ofArray(new float[] {1, 2, 3}));
 * }
 * }</pre>
 */
public final class RaggedArray implements AutoCloseable {
  private final Element element;
  private final long elementBytes;
  private PrimitiveStorage bytes = allocate(0);
  private long[] starts = new long[16];
  private int rows;

  private RaggedArray(Element element) {
    this.element = element;
    elementBytes = (long) element.kind.bytes * element.values();
  }

  /** An array with no rows yet. */
  public static RaggedArray of(Element element) {
    if (element.kind == ValueType.OBJECT) {
      throw new IllegalArgumentException("A ragged array holds numbers");
    }
    return new RaggedArray(element);
  }

  public Element element() {
    return element;
  }

  public int rows() {
    return rows;
  }

  /** The elements in a row. */
  public long length(int row) {
    return row(row).byteSize() / elementBytes;
  }

  /** A row's memory, good until a row is added. */
  public MemorySegment row(int row) {
    Objects.checkIndex(row, rows);
    return bytes.slice(starts[row], starts[row + 1] - starts[row]);
  }

  /** Adds a copy of a row, such as {@code MemorySegment.ofArray(floats)}. */
  public void add(MemorySegment row) {
    if (row.byteSize() % elementBytes != 0) {
      throw new IllegalArgumentException(
          row.byteSize() + " bytes are not whole elements of " + element);
    }
    if (starts[rows] + row.byteSize() > bytes.count()) {
      PrimitiveStorage larger = allocate(2 * starts[rows] + row.byteSize());
      bytes.copy(0, larger, 0, starts[rows]);
      // The row may be one of this array's own.
      larger.slice(starts[rows], row.byteSize()).copyFrom(row);
      bytes.close();
      bytes = larger;
    } else {
      bytes.slice(starts[rows], row.byteSize()).copyFrom(row);
    }
    extend(row.byteSize());
  }

  /**
   * The transpose of variable length: sends each row to a rank. Collective.
   *
   * @param destination the rank for each row's number
   * @return a new array of the rows sent here, in the order of their ranks and then their numbers
   */
  public RaggedArray transpose(Communicator ranks, IntUnaryOperator destination) {
    int size = ranks.size();
    int[] targets = new int[rows];
    int[] counts = new int[size];
    long[] ends = new long[size + 1];
    for (int row = 0; row < rows; row++) {
      targets[row] = Objects.checkIndex(destination.applyAsInt(row), size);
      counts[targets[row]]++;
      ends[targets[row] + 1] += starts[row + 1] - starts[row];
    }
    Arrays.parallelPrefix(ends, Long::sum);
    List<long[]> sizes = Arrays.stream(counts).mapToObj(long[]::new).toList();
    try (PrimitiveStorage packed = allocate(starts[rows])) {
      List<MemorySegment> leaving = new ArrayList<>();
      for (int rank = 0; rank < size; rank++) {
        leaving.add(packed.slice(ends[rank], ends[rank + 1] - ends[rank]));
      }
      Arrays.fill(counts, 0);
      for (int row = 0; row < rows; row++) {
        long length = starts[row + 1] - starts[row];
        bytes.copy(starts[row], packed, ends[targets[row]], length);
        ends[targets[row]] += length;
        sizes.get(targets[row])[counts[targets[row]]++] = length;
      }
      return receive(ranks, leaving, ranks.allToAllObjects(sizes));
    }
  }

  @Override
  public void close() {
    bytes.close();
  }

  private RaggedArray receive(Communicator ranks, List<MemorySegment> leaving, List<long[]> sizes) {
    RaggedArray result = new RaggedArray(element);
    result.bytes = allocate(sizes.stream().flatMapToLong(Arrays::stream).sum());
    List<MemorySegment> arriving = new ArrayList<>();
    for (long[] lengths : sizes) {
      arriving.add(result.bytes.slice(result.starts[result.rows], Arrays.stream(lengths).sum()));
      Arrays.stream(lengths).forEach(result::extend);
    }
    ranks.allToAll(leaving, arriving);
    return result;
  }

  private void extend(long rowBytes) {
    if (rows + 1 == starts.length) {
      starts = Arrays.copyOf(starts, Math.addExact(rows, rows / 2));
    }
    starts[rows + 1] = starts[rows] + rowBytes;
    rows++;
  }

  private static PrimitiveStorage allocate(long count) {
    return (PrimitiveStorage) FlatStorage.allocate(ValueType.BYTE, count);
  }
}
