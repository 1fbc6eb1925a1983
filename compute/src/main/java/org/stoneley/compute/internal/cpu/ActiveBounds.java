package org.stoneley.compute.internal.cpu;

import static java.lang.foreign.ValueLayout.JAVA_FLOAT_UNALIGNED;

import org.stoneley.compute.internal.cpu.code.Vectors;
import org.stoneley.compute.internal.kernel.ActiveRegion;

/** Reads the rectangles of an {@link ActiveRegion} on the CPU, straight from its table. */
record ActiveBounds(long table, long rowBytes, int intervalSteps, int lastInterval) {
  static ActiveBounds of(ActiveRegion region) {
    NativeField table = (NativeField) region.table();
    return new ActiveBounds(
        table.address(0, 0, 0),
        table.layout().yStride(),
        region.intervalSteps(),
        region.intervals() - 1);
  }

  /** The address of the rectangles of a step. */
  long row(int step) {
    return table + Math.min(step / intervalSteps, lastInterval) * rowBytes;
  }

  /** The address of a plane's rectangle in a row. */
  static long rectangle(long row, int z, boolean scratch) {
    return row + (long) ActiveRegion.column(z, scratch) * Float.BYTES;
  }

  static int x0(long rectangle) {
    return bound(rectangle, 0);
  }

  static int x1(long rectangle) {
    return bound(rectangle, 1);
  }

  static int y0(long rectangle) {
    return bound(rectangle, 2);
  }

  static int y1(long rectangle) {
    return bound(rectangle, 3);
  }

  private static int bound(long rectangle, long number) {
    return (int)
        Vectors.MEMORY.get(
            JAVA_FLOAT_UNALIGNED, (rectangle + number * Float.BYTES) & Vectors.ADDRESS_BITS);
  }
}
