package org.stoneley.compute.internal.cpu.code;

import static org.stoneley.compute.internal.cpu.code.LaneCode.COUNT;
import static org.stoneley.compute.internal.cpu.code.LaneCode.FROM;
import static org.stoneley.compute.internal.cpu.code.LaneCode.STRIDE;
import static org.stoneley.compute.internal.cpu.code.LaneCode.TABLE;
import static org.stoneley.compute.internal.cpu.code.LaneCode.TO;
import static org.stoneley.compute.internal.cpu.code.LaneCode.WEIGHTS;

import java.util.function.UnaryOperator;
import java.util.stream.IntStream;

/**
 * Generates the vector routines that transpose data. The FFTs use them to put one line in each SIMD
 * lane, and arrays to swap two axes. A square tile of n rows is transposed in registers, by log n
 * perfect shuffles (Stone 1971).
 */
public final class Transpositions {
  private Transpositions() {}

  /**
   * Transposes {@code count} tiles that lie side by side at {@code from}, with rows {@code stride}
   * bytes apart, into a column of tiles at {@code to}, with rows {@code weights} bytes apart.
   *
   * @param words the 4-byte words in an element. A tile has {@code lanes / words} a side.
   */
  public static Codelet transposer(int lanes, int words) {
    return LaneCode.define(
        "Transpose" + words,
        lanes,
        c -> {
          UnaryOperator<int[]> transpose = transposition(c, words);
          c.loop(
              COUNT,
              () -> {
                for (int row : transpose.apply(loadRows(c, lanes / words))) {
                  c.store(row, TO, 0);
                  c.advanceBy(TO, WEIGHTS);
                }
                c.advance(FROM, c.width());
              });
        });
  }

  /**
   * Deals lines into lanes. Float j of the lines at {@code from}, which are {@code stride} bytes
   * apart, goes to {@code to + table[j]}, for {@code count} tiles.
   */
  public static Codelet linesToLanes(int lanes) {
    return LaneCode.define(
        "LinesToLanes",
        lanes,
        c -> {
          UnaryOperator<int[]> transpose = transposition(c, 1);
          c.loop(
              COUNT,
              () -> {
                int[] columns = transpose.apply(loadRows(c, lanes));
                for (int j = 0; j < lanes; j++) {
                  c.store(columns[j], c.lookUp(TO, TABLE, j), 0);
                }
                c.advance(FROM, c.width());
                c.advance(TABLE, c.width());
              });
        });
  }

  /** Undoes {@link #linesToLanes}: the lanes are at {@code from}, and the lines at {@code to}. */
  public static Codelet lanesToLines(int lanes) {
    return LaneCode.define(
        "LanesToLines",
        lanes,
        c -> {
          UnaryOperator<int[]> transpose = transposition(c, 1);
          c.loop(
              COUNT,
              () -> {
                int[] columns = new int[lanes];
                for (int j = 0; j < lanes; j++) {
                  columns[j] = c.load(c.lookUp(FROM, TABLE, j), 0);
                }
                int line = c.copy(TO);
                for (int row : transpose.apply(columns)) {
                  c.store(row, line, 0);
                  c.advanceBy(line, STRIDE);
                }
                c.advance(TO, c.width());
                c.advance(TABLE, c.width());
              });
        });
  }

  /**
   * Transposes {@code count} tiles that lie side by side at {@code from}, with rows two vectors
   * apart. Column j of each goes to {@code to + table[j]}, side by side too.
   */
  public static Codelet placed(int lanes) {
    return LaneCode.define(
        "Placed",
        lanes,
        c -> {
          UnaryOperator<int[]> transpose = transposition(c, 1);
          c.loop(
              COUNT,
              () -> {
                int[] rows =
                    IntStream.range(0, lanes).map(j -> c.load(FROM, 2L * j * c.width())).toArray();
                int j = 0;
                for (int column : transpose.apply(rows)) {
                  c.store(column, c.lookUp(TO, TABLE, j++), 0);
                }
                c.advance(FROM, c.width());
                c.advance(TO, c.width());
              });
        });
  }

  private static int[] loadRows(LaneCode c, int count) {
    int[] rows = new int[count];
    int at = c.copy(FROM);
    for (int i = 0; i < count; i++) {
      rows[i] = c.load(at, 0);
      c.advanceBy(at, STRIDE);
    }
    return rows;
  }

  /** Loads the patterns here, outside the loop that will use the result. */
  private static UnaryOperator<int[]> transposition(LaneCode c, int words) {
    int lanes = c.lanes();
    int side = lanes / words;
    int[] zip = new int[2];
    for (int half = 0; half < 2; half++) {
      int start = half * lanes / 2;
      zip[half] = c.pattern(i -> i / words % 2 * lanes + start + i / words / 2 * words + i % words);
    }
    return tile -> {
      int[] rows = tile;
      for (int done = 1; done < side; done *= 2) {
        int[] next = new int[side];
        for (int i = 0; i < side; i++) {
          next[i] = c.shuffle(zip[i % 2], rows[i / 2], rows[i / 2 + side / 2]);
        }
        rows = next;
      }
      return rows;
    };
  }
}
