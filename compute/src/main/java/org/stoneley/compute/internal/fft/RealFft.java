package org.stoneley.compute.internal.fft;

import java.lang.foreign.MemorySegment;
import java.lang.ref.Reference;
import org.stoneley.compute.internal.cpu.code.Codelet;
import org.stoneley.compute.internal.cpu.code.LaneCode;
import org.stoneley.compute.internal.cpu.code.Vectors;

/**
 * Transforms of contiguous real lines to their {@link #frequencies} from 0 to Nyquist, and back. An
 * even length costs a complex transform of half of it. Each thread needs its own plan.
 *
 * <p>Lines are {@code stride} floats apart, and may overlap where they are only read. Spectra lie
 * end to end. The two may be the same memory if the stride is twice the frequencies.
 */
public final class RealFft {
  private final int length;
  private final boolean even;
  private final Workspace space;
  private final Lines lines;
  private final Dft dft;
  private final Codelet join;
  private final long block;
  private final long spare;
  private final long samplesIn;
  private final long samplesOut;
  private final long inOrder;
  private final long forwardSlots;
  private final long backwardSlots;
  private final long forwardWeights;
  private final long backwardWeights;

  /** A plan for batches of lines. */
  public RealFft(int length) {
    this(length, LaneCode.widest());
  }

  /** A plan with so many lanes: a power of two up to the machine's, or 1 for single lines. */
  public RealFft(int length, int lanes) {
    this.length = Fft.checked(length);
    even = length % 2 == 0;
    int n = even ? length / 2 : length;
    space = new Workspace(lanes);
    lines = new Lines(lanes);
    dft = Dft.of(n, space);
    block = space.points(n + 1);
    spare = space.points(frequencies());
    inOrder = space.complexOffsets(frequencies(), j -> j);
    int point = space.point;
    if (even) {
      int pairs = n / 2 + 1;
      join = Butterflies.mirror(lanes);
      samplesIn = space.complexOffsets(n, dft::slot);
      samplesOut = inOrder;
      forwardSlots = space.ints(2 * pairs, i -> (i % 2 == 0 ? i / 2 : n - i / 2) * point);
      // Reversed, for an inverse. Point n repeats point 0, and goes where nothing reads it.
      backwardSlots =
          space.ints(
              2 * pairs,
              i -> (i == 1 ? n : dft.slot(i % 2 == 0 ? (n - i / 2) % n : i / 2)) * point);
      forwardWeights = space.mirrorWeights(length, false, 0);
      backwardWeights = space.mirrorWeights(length, true, 0);
    } else {
      join = Butterflies.product(lanes);
      samplesIn = space.ints(n, j -> dft.slot(j) * point);
      samplesOut = space.ints(n, j -> j * point);
      backwardSlots = space.complexOffsets(frequencies(), k -> dft.slot((n - k) % n));
      // The real part of the positive frequencies, doubled, stands for the negative ones.
      backwardWeights = space.weights(frequencies(), k -> k == 0 ? 1 : 2, _ -> 0);
      forwardSlots = 0;
      forwardWeights = 0;
    }
  }

  /** The complex numbers in a spectrum. */
  public int frequencies() {
    return length / 2 + 1;
  }

  public void forward(MemorySegment real, long stride, MemorySegment spectra, long count) {
    transform(true, real, stride, spectra, count);
  }

  /**
   * Undoes {@link #forward}, but for a factor of the length. It ignores the imaginary parts at 0
   * and at Nyquist, and leaves separate spectra as they were.
   */
  public void inverse(MemorySegment spectra, MemorySegment real, long stride, long count) {
    transform(false, real, stride, spectra, count);
  }

  private void transform(
      boolean forward, MemorySegment real, long stride, MemorySegment spectra, long count) {
    if (stride < (forward ? 0 : length)) {
      throw new IllegalArgumentException("Lines of " + length + " cannot be " + stride + " apart");
    }
    long extent = count == 0 ? 0 : Math.addExact(Math.multiplyExact(count - 1, stride), length);
    long samples = Workspace.address(real, extent, !forward);
    long bins = Workspace.address(spectra, Math.multiplyExact(count, 2L * frequencies()), forward);
    try {
      for (long line = 0; line < count; line += space.lanes) {
        int batch = (int) Math.min(space.lanes, count - line);
        long at = samples + 4 * line * stride;
        long spectrum = bins + 8 * line * frequencies();
        if (forward) {
          forwardBlock(at, 4 * stride, spectrum, batch);
        } else {
          inverseBlock(at, 4 * stride, spectrum, batch);
        }
      }
    } finally {
      Reference.reachabilityFence(real);
      Reference.reachabilityFence(spectra);
      Reference.reachabilityFence(this);
    }
  }

  private void forwardBlock(long samples, long stride, long spectra, int batch) {
    if (!even) {
      space.clear(block, length);
    }
    lines.read(samples, stride, batch, length, block, samplesIn);
    dft.run(block);
    if (even) {
      long last = block + (long) (length / 2) * space.point;
      MemorySegment.copy(Vectors.MEMORY, block, Vectors.MEMORY, last, space.point);
      join.run(block, block, last, forwardSlots, forwardWeights, length / 4 + 1, 0);
    }
    lines.write(spectra, 8L * frequencies(), batch, 2 * frequencies(), block, inOrder);
  }

  private void inverseBlock(long samples, long stride, long spectra, int batch) {
    lines.read(spectra, 8L * frequencies(), batch, 2 * frequencies(), spare, inOrder);
    dropImaginary(spare);
    if (even) {
      long last = spare + (long) (length / 2) * space.point;
      dropImaginary(last);
      join.run(spare, block, last, backwardSlots, backwardWeights, length / 4 + 1, 0);
    } else {
      space.clear(block, length);
      join.run(spare, block, 0, backwardSlots, backwardWeights, frequencies(), 0);
    }
    dft.run(block);
    lines.write(samples, stride, batch, length, block, samplesOut);
  }

  private void dropImaginary(long point) {
    Vectors.MEMORY.asSlice(point + space.point / 2, space.point / 2).fill((byte) 0);
  }
}
