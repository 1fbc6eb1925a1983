package org.stoneley.compute.internal.fft;

import java.lang.ref.Reference;
import java.util.List;

/** The passes and tables of a complex transform, so that a device can repeat its bits. */
@SuppressWarnings("ArrayRecordComponent") // Never compared.
public sealed interface FftPlan {
  /** The point at which each input must be put. Output k is left at point k. */
  int[] slots();

  /**
   * Butterflies whose legs are {@code span} points apart. Unless the span is 1, leg j of the i-th
   * butterfly in a span is first multiplied by weight {@code i (radix - 1) + j - 1}.
   */
  record Pass(int radix, int span, float[] weights) {}

  /** Passes in place. */
  record Direct(int[] slots, List<Pass> passes) implements FftPlan {}

  /**
   * The input times the chirp is padded with zeros and transformed. That times the response is
   * reversed and transformed, and the output is the start of that times the chirp.
   */
  record Chirped(int[] slots, FftPlan inner, float[] chirp, float[] response) implements FftPlan {}

  static FftPlan of(int length) {
    Workspace space = new Workspace(1);
    try {
      return Dft.of(Fft.checked(length), space).plan();
    } finally {
      Reference.reachabilityFence(space);
    }
  }

  /** For {@link Algebra#mirrored} on a real line of even length: s, then each w. */
  static float[] mirrorWeights(int length, boolean inverse) {
    Workspace space = new Workspace(1);
    try {
      return Workspace.floatsAt(
          space.mirrorWeights(length, inverse, 0), 1 + Algebra.WEIGHT_FLOATS * (length / 4 + 1));
    } finally {
      Reference.reachabilityFence(space);
    }
  }
}
