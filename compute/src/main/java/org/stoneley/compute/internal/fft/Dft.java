package org.stoneley.compute.internal.fft;

import java.util.List;
import org.stoneley.compute.internal.cpu.code.Codelet;

/** The forward transform of a block of points, one line in each lane, in place. */
sealed interface Dft permits MixedRadix, Bluestein {
  static Dft of(int length, Workspace space) {
    return MixedRadix.handles(length)
        ? new MixedRadix(length, space)
        : new Bluestein(length, space);
  }

  /** The point of the block at which input j must be put. Output k is left at point k. */
  int slot(int j);

  void run(long block);

  /** The generated code that it runs. */
  List<Codelet> codelets();

  /** What it does, for a generator of another kind of code. */
  Recipe recipe();
}
