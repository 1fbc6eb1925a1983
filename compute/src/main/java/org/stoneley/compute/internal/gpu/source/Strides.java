package org.stoneley.compute.internal.gpu.source;

import org.stoneley.compute.internal.kernel.Axis;
import org.stoneley.compute.internal.kernel.Box;
import org.stoneley.compute.internal.kernel.Shape;

/**
 * The layout of a field in GPU memory, in floats. Every x that is a multiple of a memory line's
 * length starts a line, whatever the size of the grid. One gap of zeros is the halo of the rows on
 * both its sides.
 *
 * @param origin the offset of index (0, 0, 0), which need not be in the field
 * @param length the size of the buffer
 */
public record Strides(long origin, int x, long y, long z, long length) {
  /** The floats that a warp reads in one transaction. */
  static final int LINE = 32;

  /** A spare line at each end keeps in bounds the vectors that straddle the edge of a box. */
  public static Strides of(Shape shape) {
    Box box = shape.box();
    boolean alongX = shape.varies().contains(Axis.X);
    // Thin slabs are read by half warps, and whole lines would double their memory.
    int line = !alongX ? 1 : box.size(Axis.X) < 2 * LINE ? LINE / 2 : LINE;
    long first = Math.floorDiv(box.x0(), line);
    long gap = Math.ceilDiv(shape.halo(Axis.X), line);
    long row = (Math.max(0, Math.ceilDiv(box.x1(), line) - first) + gap) * line;
    long yHalo = shape.halo(Axis.Y);
    long zHalo = shape.halo(Axis.Z);
    long plane = row * (box.size(Axis.Y) + 2 * yHalo);
    return new Strides(
        LINE + (gap - first) * line + row * (yHalo - box.y0()) + plane * (zHalo - box.z0()),
        alongX ? 1 : 0,
        shape.varies().contains(Axis.Y) ? row : 0,
        shape.varies().contains(Axis.Z) ? plane : 0,
        Math.multiplyExact(plane, box.size(Axis.Z) + 2 * zHalo) + gap * line + 2 * LINE);
  }

  public long offset(int i, int j, int k) {
    return origin + (long) i * x + j * y + k * z;
  }
}
