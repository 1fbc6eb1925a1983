package org.stoneley.compute.internal.fft;

import java.util.List;
import org.stoneley.compute.internal.cpu.code.Codelet;

/**
 * The core of the FFTs: an in-place forward discrete Fourier transform of a block of several lines,
 * one in each SIMD lane.
 */
sealed interface Dft permits MixedRadix, Bluestein {
  /** Joins {@code radix} transforms of {@code span} points each. */
  record Pass(int radix, int span, long weights) {}

  static Dft of(int length, Workspace space) {
    return MixedRadix.handles(length)
        ? new MixedRadix(length, space)
        : new Bluestein(length, space);
  }

  /** The point of the block at which input j must be put. Output k is left at point k. */
  int slot(int j);

  void run(long block);

  /** A first pass that the caller may do itself as it fills the block. Radix 1 stands for none. */
  default Pass opening() {
    return new Pass(1, 1, 0);
  }

  /** The like for the last pass, as the caller empties the block. */
  default Pass closing() {
    return new Pass(1, 1, 0);
  }

  default void runAfterOpening(long block) {
    run(block);
  }

  default void runBeforeClosing(long block) {
    run(block);
  }

  /** The generated code that it runs. */
  List<Codelet> codelets();

  /** What it does, for a generator of another kind of code. */
  FftPlan plan();
}
