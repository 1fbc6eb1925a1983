package org.stoneley.compute.internal.gpu.source;

import java.util.List;
import org.stoneley.compute.internal.kernel.Axis;
import org.stoneley.compute.internal.kernel.Box;

/**
 * The threads of a block, one for each column of a tile. It changes speed and never results.
 *
 * @param ahead whether each plane fetches the next one's values, which hides latency and costs
 *     registers
 * @param blocks about how many blocks keep the device busy to the end of a kernel
 */
public record Tiling(int width, int rows, boolean ahead, int blocks) {
  /** Every device allows this many, and each may then use all the registers that it can name. */
  public static final int MAX_THREADS = 256;

  /** OpenCL promises 32 KiB of shared memory, of which a driver may keep a little. */
  static final int SHARED_FLOATS = 7680;

  /** Where scratch overflows shared memory, this many blocks each keep theirs in the device's. */
  static final int SPILLING_BLOCKS = 256;

  static final int WARP = 32;

  /** Starting a column fills its windows, which shallow blocks would do too often. */
  private static final int MIN_DEPTH = 16;

  /** The shapes worth timing. The first serves kernels too small to be worth it. */
  public static List<Tiling> candidates() {
    return List.of(
        new Tiling(32, 8, false, 1),
        new Tiling(64, 4, true, 1),
        new Tiling(32, 4, true, 1),
        new Tiling(16, 16, false, 1),
        new Tiling(32, 8, true, 1));
  }

  public int threads() {
    return width * rows;
  }

  public Tiling withBlocks(int blocks) {
    return new Tiling(width, rows, ahead, blocks);
  }

  /** A narrower tile for a thin box, or most of its threads would idle. */
  Tiling fitted(Box box) {
    int narrow = Strides.LINE / 2;
    return width > narrow && box.size(Axis.X) < 2 * Strides.LINE
        ? new Tiling(narrow, threads() / narrow, ahead, blocks)
        : this;
  }

  /** Where the first tile starts, so that each warp reads whole lines. */
  int start(Box box) {
    int line = Math.min(width, Strides.LINE);
    return Math.floorDiv(box.x0(), line) * line;
  }

  int across(Box box) {
    return Math.ceilDiv(box.x1() - start(box), width);
  }

  int down(Box box) {
    return Math.ceilDiv(box.size(Axis.Y), rows);
  }

  /** The planes that one block slides through. */
  int depth(Box box) {
    int planes = box.size(Axis.Z);
    int layers =
        Math.clamp(blocks / ((long) across(box) * down(box)), 1, Math.ceilDiv(planes, MIN_DEPTH));
    return Math.ceilDiv(planes, layers);
  }
}
