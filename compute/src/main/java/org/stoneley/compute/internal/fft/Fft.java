package org.stoneley.compute.internal.fft;

import java.lang.foreign.MemorySegment;
import java.lang.ref.Reference;
import org.stoneley.compute.internal.cpu.code.LaneCode;

/**
 * Complex transforms of one length along any axis of an array, in place. It is fastest on many
 * lines at once, and at a {@link #fastLength}. A plan holds scratch, so each thread needs its own.
 */
public final class Fft {
  /** Offsets in a block of points must fit an int, also for a padded convolution. */
  public static final int LONGEST = 1 << 22;

  /** Lines with far-apart points are read in panels this large, to keep the reads long. */
  private static final int PANEL_BYTES = 256 << 10;

  /** A slab up to this size stays in the second-level cache, and needs no panels. */
  private static final int NEAR_BYTES = 512 << 10;

  private final int length;
  private final Workspace space;
  private final Lines lines;
  private final Dft dft;
  private final long pitch;
  private final int panel;
  private final long blocks;
  private final long forward;
  private final long backward;
  private final long inOrder;

  /** A plan for batches of lines. */
  public Fft(int length) {
    this(length, LaneCode.widest());
  }

  /** A plan with so many lanes: a power of two up to the machine's, or 1 for single lines. */
  public Fft(int length, int lanes) {
    this.length = checked(length);
    space = new Workspace(lanes);
    lines = new Lines(lanes);
    dft = Dft.of(length, space);
    // The extra point keeps blocks from meeting in the cache.
    pitch = (length + 1L) * space.point;
    panel = Math.clamp(PANEL_BYTES / (pitch - space.point), 1, 32);
    blocks = space.points(panel * (length + 1L));
    forward = space.complexOffsets(length, dft::slot);
    backward = space.complexOffsets(length, j -> dft.slot((length - j) % length));
    inOrder = space.complexOffsets(length, j -> j);
  }

  static int checked(int length) {
    if (length < 1 || length > LONGEST) {
      throw new IllegalArgumentException(
          "A transform's length must be from 1 to " + LONGEST + ", not " + length);
    }
    return length;
  }

  /** The first length, no smaller, that is 1 or even with no prime factor over 5. */
  public static int fastLength(int atLeast) {
    for (int n = Math.max(atLeast, 1); ; n = Math.incrementExact(n)) {
      int rest = n >> Integer.numberOfTrailingZeros(n);
      for (int prime = 3; prime <= 5; prime += 2) {
        while (rest % prime == 0) {
          rest /= prime;
        }
      }
      if (rest == 1 && (n % 2 == 0 || n == 1)) {
        return n;
      }
    }
  }

  public int length() {
    return length;
  }

  /**
   * Transforms the middle axis of a complex array of inner × length × outer, first axis fastest.
   */
  public void forward(MemorySegment data, long inner, long outer) {
    transform(data, inner, outer, forward);
  }

  /** Undoes {@link #forward}, but for a factor of the length. */
  public void inverse(MemorySegment data, long inner, long outer) {
    transform(data, inner, outer, backward);
  }

  private void transform(MemorySegment data, long inner, long outer, long table) {
    long floats = Math.multiplyExact(Math.multiplyExact(inner, outer), 2L * length);
    long start = Workspace.address(data, inner < 0 ? -1 : floats, true);
    try {
      if (inner == 1) {
        contiguous(start, outer, table);
      } else {
        for (long slab = 0; slab < outer; slab++) {
          strided(start + 8 * slab * inner * length, inner, table);
        }
      }
    } finally {
      Reference.reachabilityFence(data);
      Reference.reachabilityFence(this);
    }
  }

  private void contiguous(long start, long count, long table) {
    long stride = 8L * length;
    for (long line = 0; line < count; line += space.lanes) {
      int batch = (int) Math.min(space.lanes, count - line);
      lines.read(start + line * stride, stride, batch, 2 * length, blocks, table);
      dft.run(blocks);
      lines.write(start + line * stride, stride, batch, 2 * length, blocks, inOrder);
    }
  }

  private void strided(long start, long count, long table) {
    long stride = 8 * count;
    long step = (long) (stride * length <= NEAR_BYTES ? 1 : panel) * space.lanes;
    for (long line = 0; line < count; line += step) {
      int batch = (int) Math.min(step, count - line);
      lines.readAcross(start + 8 * line, stride, batch, length, blocks, pitch, table);
      for (int block = 0; block * space.lanes < batch; block++) {
        dft.run(blocks + block * pitch);
      }
      lines.writeAcross(start + 8 * line, stride, batch, length, blocks, pitch, inOrder);
    }
  }
}
