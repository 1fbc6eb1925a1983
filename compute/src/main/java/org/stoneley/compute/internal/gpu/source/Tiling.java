package org.stoneley.compute.internal.gpu.source;

import java.util.function.Predicate;
import org.stoneley.compute.internal.analysis.Access;
import org.stoneley.compute.internal.kernel.Axis;
import org.stoneley.compute.internal.kernel.Box;
import org.stoneley.compute.internal.kernel.GridKernel;

/**
 * How a grid kernel's points are shared among a GPU's threads. It changes speed and never results.
 *
 * @param lanes the points along x that a thread moves as one vector: 1, 2 or 4
 * @param ahead whether each plane loads the next one's values, which hides latency and costs
 *     registers
 */
public record Tiling(int lanes, boolean ahead) {
  /**
   * A box cut into blocks of threads.
   *
   * @param start the x at which the first block starts
   * @param width the threads of a block along x, a power of two
   * @param across the blocks along x
   * @param down the blocks along y
   * @param depth the planes that a block slides through
   */
  record Blocks(int start, int width, int across, int down, int depth, int count) {}

  /** Enough blocks for each multiprocessor that the last, partial wave of them is a small share. */
  private static final int BLOCKS_PER_UNIT = 48;

  /** Starting a column fills its windows, which shallower blocks would do too often. */
  private static final int DEPTH = 16;

  /** A small box is cut shallower still, until each multiprocessor has this many blocks. */
  private static final int FEWEST_BLOCKS_PER_UNIT = 12;

  /**
   * The fastest that is likely to fit a thread's 255 registers. The bounds come from what ptxas
   * takes for the kernels of finite differences at every order.
   */
  public static Tiling of(GridKernel kernel) {
    // The values that last from one plane to the next, and the further rows that a plane loads.
    int kept = 0;
    int rows = 0;
    for (Access access : Access.of(kernel)) {
      if (access.field().shape().varies().size() == 3) {
        kept += access.offsets().size(Axis.Z);
        rows += access.offsets().size(Axis.Y) - 1;
      }
    }
    if (kept <= 42) {
      return new Tiling(4, kept + rows <= 34 || (kept <= 29 && rows <= 10));
    }
    return kept <= 66 ? new Tiling(2, kept <= 48) : new Tiling(1, false);
  }

  /** This, or else the fastest with fewer registers, that the compiler fits without spilling. */
  public Tiling unspilled(Predicate<Tiling> spills) {
    if ((lanes == 1 && !ahead) || !spills.test(this)) {
      return this;
    }
    return (ahead ? new Tiling(lanes, false) : new Tiling(lanes / 2, lanes > 2)).unspilled(spills);
  }

  int threads() {
    return lanes > 1 ? 128 : GpuLimits.MAX_THREADS;
  }

  Blocks cut(Box box, GpuLimits limits) {
    int points = box.size(Axis.X);
    // In a thin box the threads of a wide block would idle, and lines are read in part anyway.
    int span =
        Math.clamp(
            Integer.highestOneBit(2 * points - 1),
            Strides.LINE / 2,
            Math.min(2, lanes) * Strides.LINE);
    int alignment = points < 2 * Strides.LINE ? lanes : Strides.LINE;
    int start = Math.floorDiv(box.x0(), alignment) * alignment;
    int width = span / lanes;
    int across = Math.ceilDiv(box.x1() - start, span);
    int down = Math.ceilDiv(box.size(Axis.Y), threads() / width);
    long tiles = (long) across * down;
    int planes = box.size(Axis.Z);
    int least = Math.clamp(tiles * planes / FEWEST_BLOCKS_PER_UNIT / limits.units(), 1, DEPTH);
    int layers =
        Math.clamp((long) BLOCKS_PER_UNIT * limits.units() / tiles, 1, Math.ceilDiv(planes, least));
    int depth = Math.ceilDiv(planes, layers);
    return new Blocks(
        start, width, across, down, depth, Math.toIntExact(tiles * Math.ceilDiv(planes, depth)));
  }
}
