package org.stoneley.compute.internal.cpu.code;

import static org.stoneley.compute.internal.cpu.code.LaneCode.COUNT;
import static org.stoneley.compute.internal.cpu.code.LaneCode.FROM;
import static org.stoneley.compute.internal.cpu.code.LaneCode.TABLE;
import static org.stoneley.compute.internal.cpu.code.LaneCode.TO;
import static org.stoneley.compute.internal.cpu.code.LaneCode.WEIGHTS;

import org.stoneley.compute.internal.kernel.GridKernel;

/**
 * Generates the routines that gather and scatter a mesh's points by shuffling whole SIMD vectors.
 * Each does {@code count} moves from {@code table}. A move is three offsets in bytes: of a vector
 * at {@code from}, of one at {@code to}, and of a pattern at {@code weights}. The pattern names a
 * source lane for each lane of the target, or that lane plus the width to leave it as it is.
 */
public final class LineMoves {
  /** The ints in a move. */
  public static final int WORDS = 3;

  private LineMoves() {}

  /** The new value of a target. */
  private interface Move {
    int onto(LaneCode c, int old, int source, int pattern);
  }

  public static Codelet copier(int lanes) {
    return define("CopyLines", lanes, (c, old, source, pattern) -> c.shuffle(pattern, source, old));
  }

  /** Adds and flushes. The other lanes are written too, with the values that they had. */
  public static Codelet adder(int lanes) {
    return define(
        "AddLines",
        lanes,
        (c, old, source, pattern) -> {
          int zero = c.constant(0);
          int bias = c.shuffle(pattern, c.constant(GridKernel.FLUSH_BIAS), zero);
          return c.sub(c.add(c.add(old, c.shuffle(pattern, source, zero)), bias), bias);
        });
  }

  private static Codelet define(String name, int lanes, Move move) {
    return LaneCode.define(
        name,
        lanes,
        c ->
            c.loop(
                COUNT,
                () -> {
                  int source = c.load(c.lookUp(FROM, TABLE, 0), 0);
                  int target = c.lookUp(TO, TABLE, 1);
                  int pattern = c.load(c.lookUp(WEIGHTS, TABLE, 2), 0);
                  c.store(move.onto(c, c.load(target, 0), source, pattern), target, 0);
                  c.advance(TABLE, WORDS * Integer.BYTES);
                }));
  }
}
