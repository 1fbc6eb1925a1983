package org.stoneley.compute.internal.cpu;

import org.jspecify.annotations.Nullable;
import org.stoneley.compute.internal.Backend;
import org.stoneley.compute.internal.cpu.code.Vectors;

/**
 * The CPU back end's settings for threads, vectors and tiles, which change its speed and never its
 * results.
 *
 * @param lanes the floats in a vector
 * @param direct whether loops call HotSpot's intrinsics in place of the Vector API
 * @param loopSize the most instructions in one generated loop
 * @param fusedPoints the size from which a grid kernel is fused with those that follow it, and does
 *     two planes in a loop
 * @param tile the tile to use, or null to fit one to the program
 * @param warms whether compiling waits until HotSpot has optimised the code
 */
record Tuning(
    int threads,
    int lanes,
    boolean direct,
    int loopSize,
    long fusedPoints,
    @Nullable Tile tile,
    boolean warms) {
  /** Keeps a method under the 8,000 bytes that HotSpot will compile. */
  private static final int DIRECT_LOOP_SIZE = 190;

  /** Through the API, HotSpot gives up inlining in longer loops, and boxes their vectors. */
  private static final int API_LOOP_SIZE = 64;

  /** A thread with fewer points than this would spend its time waiting. */
  private static final long POINTS_PER_THREAD = 16_384;

  /** A smaller run would spend more on compiling the fused loops than they save. */
  private static final long FUSED_POINTS_PER_THREAD = 500_000;

  int threadsFor(long points) {
    return Math.clamp(points / POINTS_PER_THREAD, 1, threads);
  }

  /** For kernels that run alone and a plane at a time, so that no loop is compiled in vain. */
  Tuning unfused() {
    return new Tuning(threads, lanes, direct, loopSize, Long.MAX_VALUE, tile, warms);
  }

  static Tuning standard(int threads) {
    return standard(threads, Vectors.hasIntrinsics());
  }

  static Tuning standard(int threads, boolean direct) {
    int lanes = Math.min(Backend.ALIGNMENT, Vectors.preferredLanes());
    return new Tuning(
        threads,
        lanes,
        direct,
        direct ? DIRECT_LOOP_SIZE : API_LOOP_SIZE,
        FUSED_POINTS_PER_THREAD * threads,
        null,
        true);
  }
}
