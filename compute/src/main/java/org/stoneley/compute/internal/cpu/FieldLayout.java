package org.stoneley.compute.internal.cpu;

import org.stoneley.compute.internal.Backend;
import org.stoneley.compute.internal.kernel.Axis;
import org.stoneley.compute.internal.kernel.Box;
import org.stoneley.compute.internal.kernel.Shape;

/**
 * Where a field's values lie, in bytes from the start of its memory.
 *
 * <p>Every x that is a multiple of {@link Backend#ALIGNMENT} starts a cache line. One gap of zeros
 * serves as the halo of the rows on both sides of it. A field that does not vary along x repeats
 * its value over a line, so that a vector load reads it too.
 *
 * @param origin the offset of index (0, 0, 0), which need not be in the field
 */
record FieldLayout(long origin, long xStride, long yStride, long zStride, long bytes) {
  static final int LINE = Backend.ALIGNMENT * Float.BYTES;

  static FieldLayout of(Shape shape) {
    Box box = shape.box();
    int xHalo = shape.halo(Axis.X);
    int yHalo = shape.halo(Axis.Y);
    int zHalo = shape.halo(Axis.Z);
    long first = Math.floorDiv(box.x0(), Backend.ALIGNMENT);
    long gap = Math.ceilDiv(xHalo, Backend.ALIGNMENT);
    long row = Math.max(0, Math.ceilDiv(box.x1(), Backend.ALIGNMENT) - first) + gap;
    // A stencil reads many rows and planes at once: keep them out of each other's cache sets.
    if (yHalo > 0 && row % 16 == 0) {
      row++;
    }
    long plane = row * (box.size(Axis.Y) + 2L * yHalo);
    if (zHalo > 0) {
      plane |= 1;
    }
    long lines = Math.multiplyExact(plane, box.size(Axis.Z) + 2L * zHalo) + gap + 1;
    long origin = gap - first + row * (yHalo - (long) box.y0()) + plane * (zHalo - (long) box.z0());
    return new FieldLayout(
        origin * LINE,
        shape.varies().contains(Axis.X) ? Float.BYTES : 0,
        shape.varies().contains(Axis.Y) ? row * LINE : 0,
        shape.varies().contains(Axis.Z) ? plane * LINE : 0,
        Math.multiplyExact(lines, LINE));
  }

  long offset(int x, int y, int z) {
    return origin + distance(x, y, z);
  }

  long distance(int dx, int dy, int dz) {
    return dx * xStride + dy * yStride + dz * zStride;
  }
}
