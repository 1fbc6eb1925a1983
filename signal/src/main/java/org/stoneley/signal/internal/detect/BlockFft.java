package org.stoneley.signal.internal.detect;

import static java.lang.foreign.ValueLayout.JAVA_FLOAT;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.HashMap;
import java.util.Map;
import org.stoneley.compute.internal.fft.RealFft;

/**
 * The real FFT that template matching correlates with. It transforms a batch of data blocks of one
 * length at once, one in each SIMD lane, and serves one thread.
 */
final class BlockFft {
  /** As many as the widest vector has lanes. */
  static final int BATCH = 16;

  /** Plans are dear to make, and their memory goes only when they are collected. */
  private static final ThreadLocal<Map<Integer, BlockFft>> PLANS =
      ThreadLocal.withInitial(HashMap::new);

  // HotSpot counts calls more than turns of loops, so many short transforms get the FFT optimised
  // with a small part of the slow work that long ones would do.
  static {
    BlockFft brief = new BlockFft(128);
    for (int i = 0; i < 2000; i++) {
      brief.forward();
    }
  }

  private final int length;
  private final RealFft fft;
  private final MemorySegment blocks;
  private final MemorySegment spectra;

  private BlockFft(int length) {
    this.length = length;
    fft = new RealFft(length);
    blocks = Arena.ofAuto().allocate(JAVA_FLOAT, (long) BATCH * length);
    spectra = Arena.ofAuto().allocate(JAVA_FLOAT, (long) BATCH * spectrumLength());
  }

  static BlockFft ofLength(int length) {
    return PLANS.get().computeIfAbsent(length, BlockFft::new);
  }

  int length() {
    return length;
  }

  /** The floats in a spectrum. */
  int spectrumLength() {
    return 2 * fft.frequencies();
  }

  MemorySegment block(int lane) {
    return blocks.asSlice(4L * lane * length, 4L * length);
  }

  MemorySegment spectrum(int lane) {
    return spectra.asSlice(4L * lane * spectrumLength(), 4L * spectrumLength());
  }

  /** Fills a block with some samples, and zeros after them. */
  void load(int lane, float[] samples) {
    block(lane).fill((byte) 0).copyFrom(MemorySegment.ofArray(samples));
  }

  /** Transforms every block, in use or not: a part of a batch takes the FFT longer than all. */
  void forward() {
    fft.forward(blocks, length, spectra, BATCH);
  }

  /** Undoes {@link #forward}, but for a factor of the length. */
  void inverse() {
    fft.inverse(spectra, blocks, length, BATCH);
  }

  float[] spectrumOf(float[] samples) {
    load(0, samples);
    forward();
    return spectrum(0).toArray(JAVA_FLOAT);
  }
}
