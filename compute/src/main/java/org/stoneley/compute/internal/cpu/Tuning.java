package org.stoneley.compute.internal.cpu;

import org.jspecify.annotations.Nullable;
import org.stoneley.compute.internal.Backend;
import org.stoneley.compute.internal.cpu.code.Vectors;

/**
 * Choices that change the speed of the back end and never its results.
 *
 * @param lanes the floats in a vector
 * @param direct whether loops call HotSpot's intrinsics in place of the Vector API
 * @param loopSize the most instructions in one generated loop
 * @param tile the tile to use, or null to fit one to the program
 * @param warms whether compiling waits until HotSpot has optimised the code
 */
record Tuning(
    int threads, int lanes, boolean direct, int loopSize, @Nullable Tile tile, boolean warms) {
  /** Keeps a method under the 8,000 bytes that HotSpot will compile. */
  private static final int LOOP_SIZE = 160;

  static Tuning standard(int threads) {
    int lanes = Math.min(Backend.ALIGNMENT, Vectors.preferredLanes());
    return new Tuning(threads, lanes, Vectors.hasIntrinsics(), LOOP_SIZE, null, true);
  }
}
