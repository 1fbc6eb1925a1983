package org.stoneley.compute.internal.kernel;

import java.util.List;

/**
 * Takes weighted sums over small patches of a field: how receivers record.
 *
 * <p>At step n each patch sets {@code samples(x = channel, y = n mod rows)}, where rows is the size
 * of {@code samples} along y. A patch may reach into the halo.
 */
public record Gather(Field source, Field samples, List<Patch> patches) implements Kernel {
  /** Weights for consecutive indices along one axis, from {@code first} on. */
  @SuppressWarnings("ArrayRecordComponent") // Never compared, and read in a hot loop.
  public record Taps(int first, float[] weights) {}

  /** The product of three sets of taps. */
  public record Patch(int channel, Taps x, Taps y, Taps z) {}

  public Gather {
    patches = List.copyOf(patches);
  }
}
