package org.stoneley.compute.internal.cpu;

import static java.lang.foreign.ValueLayout.JAVA_INT;

import java.lang.foreign.MemorySegment;
import org.jspecify.annotations.Nullable;
import org.stoneley.compute.internal.Backend;
import org.stoneley.compute.internal.analysis.Validation;
import org.stoneley.compute.internal.kernel.Axis;
import org.stoneley.compute.internal.kernel.Box;
import org.stoneley.compute.internal.kernel.HostField;
import org.stoneley.compute.internal.kernel.Shape;

/** A field in off-heap memory. */
record NativeField(String name, Shape shape, FieldLayout layout, MemorySegment memory)
    implements HostField {
  static NativeField allocate(String name, Shape shape, Pages pages) {
    FieldLayout layout = FieldLayout.of(shape);
    return new NativeField(name, shape, layout, pages.allocate(layout.bytes()));
  }

  /** Schedules compare fields for each pair of kernels, and no two fields share their memory. */
  @Override
  @SuppressWarnings("ReferenceEquality")
  public boolean equals(@Nullable Object other) {
    return this == other;
  }

  @Override
  public int hashCode() {
    return Long.hashCode(memory.address());
  }

  long address(int x, int y, int z) {
    return memory.address() + layout.offset(x, y, z);
  }

  @Override
  public void read(Box part, float[] values) {
    pack(part, MemorySegment.ofArray(values));
  }

  @Override
  public void write(Box part, float[] values) {
    unpack(part, MemorySegment.ofArray(values));
  }

  @Override
  public void pack(Box part, MemorySegment values) {
    Validation.checkCopy(this, part, values.byteSize() / Float.BYTES);
    long width = (long) part.size(Axis.X) * Float.BYTES;
    long next = 0;
    for (int z = part.z0(); z < part.z1() && width > 0; z++) {
      for (int y = part.y0(); y < part.y1(); y++, next += width) {
        MemorySegment.copy(memory, layout.offset(part.x0(), y, z), values, next, width);
      }
    }
  }

  @Override
  public void unpack(Box part, MemorySegment values) {
    Validation.checkCopy(this, part, values.byteSize() / Float.BYTES);
    long width = (long) part.size(Axis.X) * Float.BYTES;
    int copies = layout.xStride() == 0 ? Backend.ALIGNMENT : 1;
    long next = 0;
    for (int z = part.z0(); z < part.z1() && width > 0; z++) {
      for (int y = part.y0(); y < part.y1(); y++, next += width) {
        for (long copy = 0; copy < copies; copy++) {
          long offset = layout.offset(part.x0(), y, z) + copy * Float.BYTES;
          MemorySegment.copy(values, next, memory, offset, width);
        }
      }
    }
  }

  /** The first of the largest magnitudes among some planes, with NaN as the largest of all. */
  Backend.Peak peak(int z0, int z1) {
    Box box = shape.box();
    int[] row = new int[box.size(Axis.X)];
    Backend.Peak peak = new Backend.Peak(0, box.x0(), box.y0(), box.z0());
    for (int z = z0; z < z1; z++) {
      for (int y = box.y0(); y < box.y1(); y++) {
        MemorySegment.copy(memory, JAVA_INT, layout.offset(box.x0(), y, z), row, 0, row.length);
        if (largest(row) > Float.floatToRawIntBits(peak.magnitude())) {
          peak = raised(peak, row, y, z);
        }
      }
    }
    return peak;
  }

  /** Magnitudes sort as their bits do, and HotSpot vectorises a maximum of integers. */
  private static int largest(int[] bits) {
    int largest = 0;
    for (int value : bits) {
      largest = Math.max(largest, value & Integer.MAX_VALUE);
    }
    return largest;
  }

  private Backend.Peak raised(Backend.Peak peak, int[] row, int y, int z) {
    for (int i = 0; i < row.length; i++) {
      float magnitude = Math.abs(Float.intBitsToFloat(row[i]));
      if (Float.compare(magnitude, peak.magnitude()) > 0) {
        peak = new Backend.Peak(magnitude, shape.box().x0() + i, y, z);
      }
    }
    return peak;
  }
}
