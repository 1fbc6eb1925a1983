package org.stoneley.compute.internal.cpu.code;

import static org.stoneley.compute.internal.cpu.code.LaneCode.COUNT;
import static org.stoneley.compute.internal.cpu.code.LaneCode.FROM;
import static org.stoneley.compute.internal.cpu.code.LaneCode.TABLE;
import static org.stoneley.compute.internal.cpu.code.LaneCode.TO;
import static org.stoneley.compute.internal.cpu.code.LaneCode.WEIGHTS;

import org.stoneley.compute.internal.kernel.GridKernel;

/**
 * Gathers and scatters by shuffling whole vectors. Each does {@code count} moves from {@code
 * table}. A move is three offsets in bytes: of a vector at {@code from}, of one at {@code to}, and
 * of a pattern at {@code weights}. The pattern names a source lane for each lane of the target, or
 * that lane plus the width to leave it as it is.
 */
public final class LineMoves {
  /** The ints in a move. */
  public static final int WORDS = 3;

  private LineMoves() {}

  public static Codelet copier(int lanes) {
    return LaneCode.define(
        "CopyLines",
        lanes,
        c ->
            c.loop(
                COUNT,
                () -> {
                  int source = c.load(c.lookUp(FROM, TABLE, 0), 0);
                  int target = c.lookUp(TO, TABLE, 1);
                  int pattern = c.load(c.lookUp(WEIGHTS, TABLE, 2), 0);
                  c.store(c.shuffle(pattern, source, c.load(target, 0)), target, 0);
                  c.advance(TABLE, WORDS * Integer.BYTES);
                }));
  }

  /** Adds and flushes. The other lanes are written too, with the values that they had. */
  public static Codelet adder(int lanes) {
    return LaneCode.define(
        "AddLines",
        lanes,
        c ->
            c.loop(
                COUNT,
                () -> {
                  int source = c.load(c.lookUp(FROM, TABLE, 0), 0);
                  int target = c.lookUp(TO, TABLE, 1);
                  int pattern = c.load(c.lookUp(WEIGHTS, TABLE, 2), 0);
                  int zero = c.constant(0);
                  int bias = c.shuffle(pattern, c.constant(GridKernel.FLUSH_BIAS), zero);
                  int sum = c.add(c.load(target, 0), c.shuffle(pattern, source, zero));
                  c.store(c.sub(c.add(sum, bias), bias), target, 0);
                  c.advance(TABLE, WORDS * Integer.BYTES);
                }));
  }
}
