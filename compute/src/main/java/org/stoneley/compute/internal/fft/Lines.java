package org.stoneley.compute.internal.fft;

import static java.lang.foreign.ValueLayout.JAVA_INT_UNALIGNED;
import static org.stoneley.compute.internal.cpu.code.LaneCode.COUNT;
import static org.stoneley.compute.internal.cpu.code.LaneCode.FROM;
import static org.stoneley.compute.internal.cpu.code.LaneCode.REPEATS;
import static org.stoneley.compute.internal.cpu.code.LaneCode.STRIDE;
import static org.stoneley.compute.internal.cpu.code.LaneCode.TABLE;
import static org.stoneley.compute.internal.cpu.code.LaneCode.TO;
import static org.stoneley.compute.internal.cpu.code.LaneCode.WEIGHTS;
import static org.stoneley.compute.internal.cpu.code.Vectors.MEMORY;

import org.stoneley.compute.internal.cpu.code.Codelet;
import org.stoneley.compute.internal.cpu.code.LaneCode;
import org.stoneley.compute.internal.cpu.code.Transpositions;

/**
 * Moves the lines that an FFT transforms between a caller's memory and its working blocks, which
 * have one line in each SIMD lane. A table gives each float's offset in the block, so that
 * reordering and reversal cost nothing. Strides are in bytes.
 */
final class Lines {
  private final int lanes;
  private final Codelet toLanes;
  private final Codelet toLines;
  private final Codelet unzip;
  private final Codelet zip;

  Lines(int lanes) {
    this.lanes = lanes;
    toLanes = Transpositions.linesToLanes(lanes);
    toLines = Transpositions.lanesToLines(lanes);
    unzip = LaneCode.define("Unzip", lanes, Lines::unzip);
    zip = LaneCode.define("Zip", lanes, Lines::zip);
  }

  /** Reads up to a vector of contiguous lines, of so many floats each. */
  void read(long data, long stride, int lines, int floats, long block, long table) {
    if (lines < lanes || floats < lanes) {
      slowly(true, data, stride, 2 * Float.BYTES, lines, floats, block, table);
      return;
    }
    toLanes.run(data, block, stride, table, 0, floats / lanes, 0);
    if (floats % lanes != 0) {
      // The last tile overlaps the one before it.
      long last = (long) (floats - lanes) * Float.BYTES;
      toLanes.run(data + last, block, stride, table + last, 0, 1, 0);
    }
  }

  void write(long data, long stride, int lines, int floats, long block, long table) {
    if (lines < lanes || floats < lanes) {
      slowly(false, data, stride, 2 * Float.BYTES, lines, floats, block, table);
      return;
    }
    toLines.run(block, data, stride, table, 0, floats / lanes, 0);
    if (floats % lanes != 0) {
      long last = (long) (floats - lanes) * Float.BYTES;
      toLines.run(block, data + last, stride, table + last, 0, 1, 0);
    }
  }

  /** Reads adjacent complex lines, whose points are a stride apart, into blocks a pitch apart. */
  void readAcross(long data, long stride, int lines, int n, long blocks, long pitch, long table) {
    int whole = lines / lanes;
    if (whole > 0) {
      unzip.run(data, blocks, stride, table, pitch, n, whole);
    }
    long rest = data + 8L * whole * lanes;
    slowly(true, rest, 8, stride, lines % lanes, 2 * n, blocks + whole * pitch, table);
  }

  void writeAcross(long data, long stride, int lines, int n, long blocks, long pitch, long table) {
    int whole = lines / lanes;
    if (whole > 0) {
      zip.run(blocks, data, stride, table, pitch, n, whole);
    }
    long rest = data + 8L * whole * lanes;
    slowly(false, rest, 8, stride, lines % lanes, 2 * n, blocks + whole * pitch, table);
  }

  private static void slowly(
      boolean in,
      long data,
      long lineStep,
      long pairStep,
      int lines,
      int floats,
      long block,
      long table) {
    for (int line = 0; line < lines; line++) {
      for (int j = 0; j < floats; j++) {
        long outer = data + line * lineStep + (j >> 1) * pairStep + (j & 1) * 4L;
        long inner = block + MEMORY.get(JAVA_INT_UNALIGNED, table + 4L * j) + 4L * line;
        MEMORY.set(
            JAVA_INT_UNALIGNED,
            in ? inner : outer,
            MEMORY.get(JAVA_INT_UNALIGNED, in ? outer : inner));
      }
    }
  }

  private static void unzip(LaneCode c) {
    across(c, FROM, TO, true, c.pattern(i -> 2 * i), c.pattern(i -> 2 * i + 1));
  }

  private static void zip(LaneCode c) {
    int n = c.lanes();
    int low = c.pattern(i -> i % 2 * n + i / 2);
    across(c, TO, FROM, false, low, c.pattern(i -> (i + n) % 2 * n + (i + n) / 2));
  }

  /** Moves {@code count} rows of {@code repeats} points, of blocks {@code weights} bytes apart. */
  private static void across(LaneCode c, int rows, int blocks, boolean in, int first, int second) {
    c.loop(
        COUNT,
        () -> {
          int row = c.copy(rows);
          int point = c.lookUp(blocks, TABLE, 0);
          c.loop(
              REPEATS,
              () -> {
                int a = c.load(in ? row : point, 0);
                int b = c.load(in ? row : point, c.width());
                c.store(c.shuffle(first, a, b), in ? point : row, 0);
                c.store(c.shuffle(second, a, b), in ? point : row, c.width());
                c.advance(row, 2L * c.width());
                c.advanceBy(point, WEIGHTS);
              });
          c.advanceBy(rows, STRIDE);
          c.advance(TABLE, 2 * Integer.BYTES);
        });
  }
}
