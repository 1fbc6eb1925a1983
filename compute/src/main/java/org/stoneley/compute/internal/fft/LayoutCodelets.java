package org.stoneley.compute.internal.fft;

import static org.stoneley.compute.internal.cpu.code.LaneCode.COUNT;
import static org.stoneley.compute.internal.cpu.code.LaneCode.FROM;
import static org.stoneley.compute.internal.cpu.code.LaneCode.REPEATS;
import static org.stoneley.compute.internal.cpu.code.LaneCode.STRIDE;
import static org.stoneley.compute.internal.cpu.code.LaneCode.TABLE;
import static org.stoneley.compute.internal.cpu.code.LaneCode.TO;
import static org.stoneley.compute.internal.cpu.code.LaneCode.WEIGHTS;

import java.util.function.BiConsumer;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import org.stoneley.compute.internal.cpu.code.Codelet;
import org.stoneley.compute.internal.cpu.code.LaneCode;
import org.stoneley.compute.internal.fft.Algebra.Point;

/**
 * Generates the routines that move data between a field's rows and an FFT's working blocks of
 * points, where each x has a SIMD lane. A move does {@code count} rows of {@code repeats} vectors,
 * each of which has its own block. Its table starts with the bytes from a real row to the imaginary
 * one, and those from block to block.
 */
final class LayoutCodelets {
  /** What a field's rows hold. */
  enum Rows {
    COMPLEX,
    REAL,
    /** Complex values that count twice. */
    DOUBLED
  }

  private static final int HEADER = 2;

  private final LaneCode c;
  private final int imaginaryRow;
  private final int pitch;

  private LayoutCodelets(LaneCode c) {
    this.c = c;
    imaginaryRow = c.offset(TABLE, 0);
    pitch = c.offset(TABLE, 1);
    c.advance(TABLE, HEADER * Integer.BYTES);
  }

  static long table(Workspace space, int row, int pitch, int count, IntUnaryOperator offsets) {
    return space.ints(
        HEADER + count, i -> i == 0 ? row : i == 1 ? pitch : offsets.applyAsInt(i - HEADER));
  }

  /** Takes rows that are {@code stride} apart to the points at the table's offsets. */
  static Codelet in(int lanes, Rows rows) {
    return LaneCode.define("In" + rows, lanes, c -> new LayoutCodelets(c).in(rows));
  }

  /** The reverse of {@link #in}. */
  static Codelet out(int lanes, Rows rows) {
    return LaneCode.define("Out" + rows, lanes, c -> new LayoutCodelets(c).out(rows));
  }

  /**
   * Does the first butterflies on the way in. The j-th has rows j, j + {@code count} and so on as
   * its legs, and fills the points from the table's j-th offset.
   */
  static Codelet first(int lanes, int radix) {
    return LaneCode.define("FirstIn" + radix, lanes, c -> new LayoutCodelets(c).first(radix));
  }

  /** Does the last butterflies on the way out. Their legs are {@code count} points apart. */
  static Codelet last(int lanes, int radix) {
    return LaneCode.define("LastOut" + radix, lanes, c -> new LayoutCodelets(c).last(radix));
  }

  /**
   * Applies {@link Algebra#mirrored} on the way in or out. For each pair the table has the offsets
   * of a, b and the two results.
   */
  static Codelet mirror(int lanes, boolean in, Rows rows) {
    return LaneCode.define(
        "Mirror" + in + rows, lanes, c -> new LayoutCodelets(c).mirror(in, rows));
  }

  /**
   * Puts point j of a block, times its gain, at {@code to + table[2j]}. The magnitudes are at
   * {@code weights + table[2j + 1]}. The factors start {@code repeats} bytes after the block, as
   * points that are {@code stride} apart.
   */
  static Codelet gain(int lanes) {
    return LaneCode.define(
        "Gain",
        lanes,
        c -> {
          int factor = c.plus(FROM, REPEATS);
          c.loop(
              COUNT,
              () -> {
                Point out =
                    new Algebra(c)
                        .gained(
                            new Point(c.load(FROM, 0), c.load(FROM, c.width())),
                            c.load(c.lookUp(WEIGHTS, TABLE, 1), 0),
                            new Point(c.load(factor, 0), c.load(factor, c.width())));
                int to = c.lookUp(TO, TABLE, 0);
                c.store(out.re(), to, 0);
                c.store(out.im(), to, c.width());
                c.advance(FROM, 2L * c.width());
                c.advance(TABLE, 2 * Integer.BYTES);
                c.advanceBy(factor, STRIDE);
              });
        });
  }

  private void in(Rows rows) {
    overRows(FROM, TO, 0, (row, point) -> store(read(row, rows), point, false));
  }

  private Point read(int row, Rows rows) {
    Point x = rows == Rows.REAL ? new Point(c.load(row, 0), c.constant(0)) : load(row, true);
    return rows == Rows.DOUBLED ? new Point(c.add(x.re(), x.re()), c.add(x.im(), x.im())) : x;
  }

  private void out(Rows rows) {
    overRows(
        TO,
        FROM,
        0,
        (row, point) -> {
          if (rows == Rows.REAL) {
            c.store(c.load(point, 0), row, 0);
          } else {
            store(load(point, false), row, true);
          }
        });
  }

  private void first(int radix) {
    int leg = c.times(STRIDE, COUNT);
    overRows(
        FROM,
        TO,
        0,
        (row, point) -> {
          Point[] x =
              IntStream.of(c.series(row, leg, radix))
                  .mapToObj(at -> load(at, true))
                  .toArray(Point[]::new);
          Point[] y = new Algebra(c).dft(x);
          for (int j = 0; j < radix; j++) {
            c.store(y[j].re(), point, 2L * j * c.width());
            c.store(y[j].im(), point, (2L * j + 1) * c.width());
          }
        });
  }

  private void last(int radix) {
    int rowLeg = c.times(STRIDE, COUNT);
    int pointLeg = c.times(c.number(2L * c.width()), COUNT);
    overRows(
        TO,
        FROM,
        radix - 1,
        (row, point) -> {
          int[] points = c.series(point, pointLeg, radix);
          Point[] y =
              new Algebra(c)
                  .butterfly(radix, j -> load(points[j], false), i -> c.weight(WEIGHTS, i));
          int[] rows = c.series(row, rowLeg, radix);
          for (int j = 0; j < radix; j++) {
            store(y[j], rows[j], true);
          }
        });
  }

  /** Each row takes so many weights. */
  private void overRows(int rows, int blocks, int weights, BiConsumer<Integer, Integer> move) {
    c.loop(
        COUNT,
        () -> {
          int row = c.copy(rows);
          int point = c.lookUp(blocks, TABLE, 0);
          c.loop(
              REPEATS,
              () -> {
                move.accept(row, point);
                next(row, true);
                next(point, false);
              });
          c.advanceBy(rows, STRIDE);
          c.advance(TABLE, Integer.BYTES);
          c.advance(WEIGHTS, (long) weights * Algebra.WEIGHT_FLOATS * Float.BYTES);
        });
  }

  private void mirror(boolean in, Rows rows) {
    int scale = c.copy(WEIGHTS);
    c.advance(WEIGHTS, Float.BYTES);
    c.loop(
        COUNT,
        () -> {
          int[] at =
              IntStream.range(0, 4).map(i -> c.lookUp(i < 2 ? FROM : TO, TABLE, i)).toArray();
          c.loop(
              REPEATS,
              () -> {
                Point[] out =
                    new Algebra(c)
                        .mirrored(
                            in ? read(at[0], rows) : load(at[0], false),
                            in ? read(at[1], rows) : load(at[1], false),
                            c.weight(scale, 0),
                            i -> c.weight(WEIGHTS, i));
                store(out[0], at[2], !in);
                store(out[1], at[3], !in);
                for (int i = 0; i < at.length; i++) {
                  next(at[i], i < 2 == in);
                }
              });
          c.advance(TABLE, 4 * Integer.BYTES);
          c.advance(WEIGHTS, Algebra.WEIGHT_FLOATS * Float.BYTES);
        });
  }

  private void next(int address, boolean inRow) {
    if (inRow) {
      c.advance(address, c.width());
    } else {
      c.advanceBy(address, pitch);
    }
  }

  private Point load(int address, boolean inRow) {
    return new Point(
        c.load(address, 0),
        inRow ? c.load(c.plus(address, imaginaryRow), 0) : c.load(address, c.width()));
  }

  private void store(Point x, int address, boolean inRow) {
    c.store(x.re(), address, 0);
    c.store(x.im(), inRow ? c.plus(address, imaginaryRow) : address, inRow ? 0 : c.width());
  }
}
