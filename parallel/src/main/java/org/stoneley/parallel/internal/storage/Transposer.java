package org.stoneley.parallel.internal.storage;

import java.util.function.LongUnaryOperator;
import org.stoneley.parallel.internal.storage.FlatStorage.Matrix;

/**
 * Transposes matrices of chunks in place, with a fixed scratch and a bit a chunk or tile row.
 *
 * <p>A matrix that fits the scratch goes through it. A larger one has its panels transposed that
 * way, which joins chunks into long runs, and the runs then follow the cycles of their permutation.
 */
public final class Transposer implements AutoCloseable {
  /** The most scratch that a transpose takes. */
  public static final long SCRATCH_BYTES = 4 << 20;

  /** A run this long is moved as fast on its own as in a tile. */
  private static final long LONG_RUN_BYTES = 256;

  private final FlatStorage cells;
  private final FlatStorage scratch;

  public Transposer(FlatStorage cells, long scratchBytes) {
    this.cells = cells;
    long most = scratchBytes / cells.kind().bytes;
    scratch = FlatStorage.allocate(cells.kind(), Math.max(2, Math.min(most, 2 * cells.count())));
  }

  public FlatStorage scratch() {
    return scratch;
  }

  /** Turns [chunk, fast, slow, count] into [chunk, slow, fast, count], first axis fastest. */
  public void swap(long chunk, long fast, long slow, long count) {
    if (fast <= 1 || slow <= 1 || chunk == 0) {
      return;
    }
    for (long i = 0; i < count; i++) {
      transpose(i * chunk * fast * slow, chunk, fast, slow);
    }
  }

  /** Turns [chunk, a, b, c] into [chunk, c, b, a], in one pass if the chunks are long. */
  public void reverse(long chunk, long a, long b, long c) {
    if (isLong(chunk)) {
      permute(0, chunk, a * b * c, at -> (at % c * b + at / c % b) * a + at / c / b);
    } else {
      swap(chunk, a * b, c, 1);
      swap(chunk * c, a, b, 1);
    }
  }

  /** Moves rows that are one pitch apart to be another apart, keeping a length of each. */
  public void respace(long start, long rows, long length, long from, long to) {
    for (long i = 1; i < rows && from != to; i++) {
      long row = to > from ? rows - i : i;
      cells.copy(start + row * from, cells, start + row * to, length);
    }
  }

  private void transpose(long start, long chunk, long fast, long slow) {
    long panel = scratch.count() / (chunk * Math.min(fast, slow));
    if (isLong(chunk) || panel < 2) {
      followCycles(start, chunk, fast, slow);
    } else if (panel >= Math.max(fast, slow)) {
      throughScratch(start, chunk, fast, slow);
    } else if (fast <= slow) {
      tall(start, chunk, fast, slow, Long.highestOneBit(panel));
    } else {
      wide(start, chunk, fast, slow, Long.highestOneBit(panel));
    }
  }

  private boolean isLong(long chunk) {
    return chunk * cells.kind().bytes >= LONG_RUN_BYTES;
  }

  private void throughScratch(long start, long chunk, long fast, long slow) {
    long row = chunk * fast;
    // A line more in each row keeps a power-of-two pitch from falling on one set of the cache.
    long padded = row + 64 / cells.kind().bytes;
    long pitch = row >= 64 && padded * slow <= scratch.count() ? padded : row;
    for (long i = 0; i < slow; i++) {
      cells.copy(start + i * row, scratch, i * pitch, row);
    }
    // In strips, so that each fills whole rows of the result in order.
    for (long column = 0; column < fast; column += 16) {
      scratch.transpose(
          new Matrix(column * chunk, pitch, slow, Math.min(16, fast - column), chunk),
          cells,
          start + column * chunk * slow,
          chunk * slow);
    }
  }

  /** Cuts the slow axis into panels. What is left over waits in the scratch. */
  private void tall(long start, long chunk, long fast, long slow, long panel) {
    long panels = slow / panel;
    long whole = panels * panel;
    for (long p = 0; p < panels; p++) {
      throughScratch(start + p * panel * fast * chunk, chunk, fast, panel);
    }
    followCycles(start, chunk * panel, fast, panels);
    cells.copy(start + whole * fast * chunk, scratch, 0, (slow - whole) * fast * chunk);
    respace(start, fast, whole * chunk, whole * chunk, slow * chunk);
    scratch.transpose(
        new Matrix(0, fast * chunk, slow - whole, fast, chunk),
        cells,
        start + whole * chunk,
        slow * chunk);
  }

  /** The steps of {@link #tall} undone, for a long fast axis. */
  private void wide(long start, long chunk, long fast, long slow, long panel) {
    long panels = fast / panel;
    long whole = panels * panel;
    cells.transpose(
        new Matrix(start + whole * chunk, fast * chunk, slow, fast - whole, chunk),
        scratch,
        0,
        slow * chunk);
    respace(start, slow, whole * chunk, fast * chunk, whole * chunk);
    scratch.copy(0, cells, start + whole * slow * chunk, (fast - whole) * slow * chunk);
    followCycles(start, chunk * panel, panels, slow);
    for (long p = 0; p < panels; p++) {
      throughScratch(start + p * panel * slow * chunk, chunk, panel, slow);
    }
  }

  private void followCycles(long start, long chunk, long fast, long slow) {
    permute(start, chunk, fast * slow, at -> at % slow * fast + at / slow);
  }

  /** Fills each place from its source. The first and the last are their own. */
  private void permute(long start, long chunk, long count, LongUnaryOperator source) {
    long[] moved = new long[Math.toIntExact(Math.ceilDiv(count, Long.SIZE))];
    for (long first = 1; first < count - 1; first++) {
      if ((moved[(int) (first >> 6)] & 1L << first) != 0 || source.applyAsLong(first) == first) {
        continue;
      }
      for (long done = 0; done < chunk; done += scratch.count()) {
        long length = Math.min(scratch.count(), chunk - done);
        long base = start + done;
        cells.copy(base + first * chunk, scratch, 0, length);
        long hole = first;
        for (long next = source.applyAsLong(hole); next != first; next = source.applyAsLong(hole)) {
          cells.copy(base + next * chunk, cells, base + hole * chunk, length);
          moved[(int) (next >> 6)] |= 1L << next;
          hole = next;
        }
        scratch.copy(0, cells, base + hole * chunk, length);
      }
    }
  }

  @Override
  public void close() {
    scratch.close();
  }
}
