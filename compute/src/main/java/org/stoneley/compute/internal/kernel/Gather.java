package org.stoneley.compute.internal.kernel;

import java.util.List;

/**
 * Takes weighted sums over small patches of a field: how receivers record.
 *
 * <p>At step n each patch sets {@code samples(x = channel, y = n mod rows)}, where rows is the size
 * of {@code samples} along y. A patch may reach into the halo. It is summed by fused multiply-adds
 * in rising order: along y, then z, then x.
 */
public record Gather(Field source, Field samples, List<Patch> patches) implements Kernel {
  /** Weights for consecutive indices along one axis, from {@code first} on. */
  @SuppressWarnings("ArrayRecordComponent") // Never compared, and read in a hot loop.
  public record Taps(int first, float[] weights) {}

  /** The product of three sets of taps. */
  public record Patch(int channel, Taps x, Taps y, Taps z) {
    /** The points that are read. */
    public Box box() {
      return new Box(
          x.first,
          x.first + x.weights.length,
          y.first,
          y.first + y.weights.length,
          z.first,
          z.first + z.weights.length);
    }

    /** The point with the highest indices. */
    public Box last() {
      Box box = box();
      return Box.at(box.x1() - 1, box.y1() - 1, box.z1() - 1);
    }
  }

  public Gather {
    patches = List.copyOf(patches);
  }
}
