package org.stoneley.formats.internal.hdf5;

import io.jhdf.api.Dataset;
import io.jhdf.api.dataset.ChunkedDataset;
import io.jhdf.api.dataset.ContiguousDataset;
import io.jhdf.object.datatype.FixedPoint;
import io.jhdf.object.datatype.FloatingPoint;
import io.jhdf.object.datatype.OrderedDataType;
import java.io.EOFException;
import java.lang.reflect.Array;
import java.nio.ByteBuffer;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/**
 * A dataset, of which any block can be read without the rest. A block has three axes, slowest
 * first; a dataset with fewer has leading axes of length 1.
 */
public final class Hdf5Array {
  private static final int RANK = 3;

  /** Takes a number, with its place in the block. */
  private interface Sink {
    void accept(int place, double value);
  }

  private final Hdf5Input file;
  private final Dataset data;
  private final long[] lengths;
  private final int size;
  private final boolean floating;

  /** The chunks of the last block, since the next is likely to lie in them too. */
  private Map<List<Integer>, ByteBuffer> chunks = Map.of();

  Hdf5Array(Hdf5Input file, Dataset data) {
    this.file = file;
    this.data = data;
    lengths = padded(data.getDimensionsAsLong());
    size = data.getDataType().getSize();
    floating = data.getDataType() instanceof FloatingPoint;
    if (!data.isEmpty()) {
      file.requireHeld(data);
    }
  }

  private static long[] padded(long[] lengths) {
    return LongStream.concat(
            LongStream.generate(() -> 1).limit(Math.max(0, RANK - lengths.length)),
            LongStream.of(lengths))
        .toArray();
  }

  /** The lengths of three or more axes, slowest first. */
  public long[] lengths() {
    return lengths.clone();
  }

  public Optional<String> attribute(String name) {
    return file.attribute(data, name);
  }

  /** Whether it holds integers or floats of 4 or 8 bytes, and they have been written. */
  public boolean holdsNumbers() {
    return (floating || data.getDataType() instanceof FixedPoint)
        && (size == 4 || size == 8)
        && !file.guarded(data::isEmpty);
  }

  public void read(long[] start, int[] count, float[] values) {
    visit(start, count, (place, value) -> values[place] = (float) value);
  }

  /** All of a dataset that fits an array. Integers are exact up to 2^53. */
  public double[] readAll() {
    int[] count = LongStream.of(lengths).mapToInt(Math::toIntExact).toArray();
    if (IntStream.of(count).allMatch(length -> length > 0)) {
      // If the lengths are wrong, this fails before they size the array.
      visit(
          LongStream.of(lengths).map(length -> length - 1).toArray(),
          new int[] {1, 1, 1},
          (_, _) -> {});
    }
    double[] values = new double[IntStream.of(count).reduce(1, Math::multiplyExact)];
    visit(new long[RANK], count, (place, value) -> values[place] = value);
    chunks = Map.of();
    return values;
  }

  private void visit(long[] start, int[] count, Sink sink) {
    switch (data) {
      case ContiguousDataset flat -> contiguous(flat.getDataAddress(), start, count, sink);
      case ChunkedDataset chunked -> chunked(chunked, start, count, sink);
      default -> {
        Object all = file.guarded(data::getDataFlat);
        for (int place = 0; place < count[0] * count[1] * count[2]; place++) {
          long index = rowStart(start, count, place / count[2]) + place % count[2];
          sink.accept(place, ((Number) Array.get(all, (int) index)).doubleValue());
        }
      }
    }
  }

  private long rowStart(long[] start, int[] count, int row) {
    return ((start[0] + row / count[1]) * lengths[1] + start[1] + row % count[1]) * lengths[2]
        + start[2];
  }

  private void contiguous(long address, long[] start, int[] count, Sink sink) {
    // Whole rows follow each other, so some can be read at once.
    int most = count[2] == lengths[2] ? Math.max(1, (1 << 14) / Math.max(1, count[2])) : 1;
    ByteBuffer bytes = ordered(ByteBuffer.allocate(Math.min(most, count[1]) * count[2] * size));
    for (int row = 0, rows; row < count[0] * count[1]; row += rows) {
      rows = Math.min(most, count[1] - row % count[1]);
      file.read(
          address + rowStart(start, count, row) * size,
          bytes.clear().limit(rows * count[2] * size));
      decode(bytes, 0, rows * count[2], row * count[2], sink);
    }
  }

  private void chunked(ChunkedDataset chunked, long[] start, int[] count, Sink sink) {
    int rank = chunked.getChunkDimensions().length;
    long[] shape = padded(IntStream.of(chunked.getChunkDimensions()).asLongStream().toArray());
    Map<List<Integer>, ByteBuffer> last = chunks;
    chunks = new HashMap<>();
    for (int row = 0; row < count[0] * count[1]; row++) {
      long k = start[0] + row / count[1];
      long j = start[1] + row % count[1];
      for (int done = 0, run; done < count[2]; done += run) {
        long i = start[2] + done;
        run = (int) Math.min(count[2] - done, shape[2] - i % shape[2]);
        ByteBuffer chunk =
            chunks.computeIfAbsent(
                List.of(
                    (int) (k - k % shape[0]), (int) (j - j % shape[1]), (int) (i - i % shape[2])),
                corner ->
                    last.containsKey(corner)
                        ? last.get(corner)
                        : fetch(chunked, corner.subList(RANK - rank, RANK)));
        int first = (int) ((k % shape[0] * shape[1] + j % shape[1]) * shape[2] + i % shape[2]);
        decode(chunk, first, run, row * count[2] + done, sink);
      }
    }
  }

  private ByteBuffer fetch(ChunkedDataset chunked, List<Integer> corner) {
    int[] offset = corner.stream().mapToInt(i -> i).toArray();
    byte[] bytes = file.guarded(() -> chunked.getDecompressedChunk(offset));
    if (bytes.length
        < IntStream.of(chunked.getChunkDimensions()).asLongStream().reduce(size, (a, b) -> a * b)) {
      throw file.damaged(new EOFException("a chunk of " + data.getName() + " is short"));
    }
    return ordered(ByteBuffer.wrap(bytes));
  }

  private ByteBuffer ordered(ByteBuffer bytes) {
    return bytes.order(((OrderedDataType) data.getDataType()).getByteOrder());
  }

  private void decode(ByteBuffer bytes, int first, int count, int place, Sink sink) {
    for (int n = 0; n < count; n++) {
      int at = (first + n) * size;
      sink.accept(
          place + n,
          floating
              ? size == 4 ? bytes.getFloat(at) : bytes.getDouble(at)
              : (double) (size == 4 ? bytes.getInt(at) : bytes.getLong(at)));
    }
  }
}
