package org.stoneley.signal.internal.sets;

import static java.lang.foreign.ValueLayout.JAVA_LONG_UNALIGNED;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.foreign.MemorySegment;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.PriorityQueue;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.stoneley.base.internal.Channels;
import org.stoneley.base.internal.Inputs;
import org.stoneley.parallel.Element;
import org.stoneley.parallel.MultiArray;

/**
 * One rank's external merge sort of entries of one size, which begin with their keys as longs. Runs
 * that fill the memory are sorted into one scratch file, and all are merged in one pass.
 */
final class ExternalSort implements AutoCloseable {
  /** What an entry takes in the index while a run is sorted. */
  private static final int INDEX_BYTES = 32;

  private static final int BLOCK_BYTES = 1 << 20;

  private final int keys;
  private final int size;
  private final int capacity;
  private final Path folder;
  private final MultiArray memory;
  private final MemorySegment held;
  private int count;
  private long spilled;
  private @Nullable FileChannel file;

  ExternalSort(int keys, int size, long bytes, long mostEntries, Path folder) {
    this.keys = keys;
    this.size = size;
    this.folder = folder;
    capacity = Math.clamp(Math.min(bytes / (size + INDEX_BYTES), mostEntries), 2, 1 << 30);
    memory = MultiArray.of(Element.BYTE, (long) capacity * size);
    held = memory.storage();
  }

  long entries() {
    return spilled + count;
  }

  void add(MemorySegment entry) {
    if (count == capacity) {
      spill();
    }
    held.asSlice((long) count++ * size, size).copyFrom(entry);
  }

  /** Visits every entry in order, once. */
  void drain(Consumer<MemorySegment> visit) {
    if (spilled == 0) {
      inOrder(visit);
      return;
    }
    spill();
    int runs = Math.toIntExact(Math.ceilDiv(spilled, capacity));
    int share = Math.clamp(capacity / runs, 1, Math.max(1, BLOCK_BYTES / size));
    PriorityQueue<Reader> heads =
        new PriorityQueue<>((a, b) -> compare(a.block, a.at, b.block, b.at));
    for (int run = 0; run < runs; run++) {
      // Only a memory too small for one entry of each run is exceeded.
      MemorySegment block =
          runs <= capacity
              ? held.asSlice((long) run * share * size, (long) share * size)
              : MemorySegment.ofArray(new byte[size]);
      heads.add(new Reader(block, (long) run * capacity, Math.min(spilled, (run + 1L) * capacity)));
    }
    while (!heads.isEmpty()) {
      Reader least = heads.remove();
      visit.accept(least.block.asSlice(least.at, size));
      if (least.advance()) {
        heads.add(least);
      }
    }
  }

  @Override
  public void close() {
    memory.close();
    try {
      if (file != null) {
        file.close();
      }
    } catch (IOException e) {
      throw failure(e);
    }
  }

  private void inOrder(Consumer<MemorySegment> visit) {
    IntStream.range(0, count)
        .boxed()
        .sorted((a, b) -> compare(held, (long) a * size, held, (long) b * size))
        .forEachOrdered(entry -> visit.accept(held.asSlice((long) entry * size, size)));
  }

  private void spill() {
    ByteBuffer block = ByteBuffer.allocate(Math.max(1, BLOCK_BYTES / size) * size);
    inOrder(entry -> {
      if (!block.put(entry.asByteBuffer()).hasRemaining()) {
        flush(block);
      }
    });
    flush(block);
    count = 0;
  }

  private void flush(ByteBuffer block) {
    try {
      Channels.write(file(), spilled * size, block.flip());
    } catch (IOException e) {
      throw failure(e);
    }
    spilled += block.limit() / size;
    block.clear();
  }

  /** On Unix the file loses its name at once, so even a killed sort leaves nothing. */
  private FileChannel file() throws IOException {
    if (file == null) {
      Path made = Files.createTempFile(Files.createDirectories(folder), ".stoneley-sort", null);
      file =
          FileChannel.open(
              made,
              StandardOpenOption.READ,
              StandardOpenOption.WRITE,
              StandardOpenOption.DELETE_ON_CLOSE);
    }
    return file;
  }

  private int compare(MemorySegment a, long atA, MemorySegment b, long atB) {
    int order = 0;
    for (long k = 0; k < keys && order == 0; k++) {
      order =
          Long.compare(
              a.get(JAVA_LONG_UNALIGNED, atA + 8 * k), b.get(JAVA_LONG_UNALIGNED, atB + 8 * k));
    }
    return order;
  }

  private UncheckedIOException failure(IOException e) {
    return new UncheckedIOException(
        "The sort cannot keep its scratch file in %s: %s. Choose another place with `scratch`."
            .formatted(folder, Inputs.reason(e)),
        e);
  }

  private final class Reader {
    final MemorySegment block;
    final long end;
    long next;
    long at;
    long filled;

    Reader(MemorySegment block, long start, long end) {
      this.block = block;
      this.next = start;
      this.end = end;
      fill();
    }

    boolean advance() {
      at += size;
      if (at == filled) {
        fill();
      }
      return filled > 0;
    }

    private void fill() {
      filled = Math.min(block.byteSize(), (end - next) * size);
      try {
        Channels.read(file(), next * size, block.asSlice(0, filled).asByteBuffer());
      } catch (IOException e) {
        throw failure(e);
      }
      next += filled / size;
      at = 0;
    }
  }
}
