package org.stoneley.propagation.internal.fd.adjoint;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.util.ArrayList;
import java.util.List;
import org.stoneley.compute.internal.Backend;
import org.stoneley.compute.internal.kernel.Axis;
import org.stoneley.compute.internal.kernel.Box;
import org.stoneley.compute.internal.kernel.Field;

/**
 * Keeps frames of the forward field outside the heap, in half precision. Each part of a frame is
 * scaled by a power of two, so values keep 11 bits down to 2e-9 of the part's largest.
 */
final class ForwardFrames {
  /** About the most values in a part, which then stays in the cache while it is converted. */
  private static final int PART = 1 << 16;

  /** A part's largest value is scaled to between this power of two and the next. */
  private static final int EXPONENT = 14;

  private final List<Backend.Part> parts = new ArrayList<>();
  private final long frameBytes;
  private final MemorySegment memory;
  private final float[][] units;
  private final float[] values;
  private final short[] halves;

  ForwardFrames(List<Field> frame, int capacity, Arena arena) {
    for (Field field : frame) {
      Box box = field.shape().box();
      int planes = Math.max(1, PART / (box.size(Axis.X) * box.size(Axis.Y)));
      for (int z = box.z0(); z < box.z1(); z += planes) {
        parts.add(new Backend.Part(field, box.with(Axis.Z, z, Math.min(box.z1(), z + planes))));
      }
    }
    frameBytes = bytes(frame);
    memory = arena.allocate(frameBytes * capacity, Long.BYTES);
    units = new float[capacity][parts.size()];
    values = new float[parts.stream().mapToInt(part -> (int) part.box().points()).max().orElse(0)];
    halves = new short[values.length];
  }

  /** What one frame takes. */
  static long bytes(List<Field> frame) {
    return Short.BYTES * frame.stream().mapToLong(field -> field.shape().box().points()).sum();
  }

  /** Copies the frame's fields into a slot. */
  void put(int slot) {
    long offset = slot * frameBytes;
    for (int p = 0; p < parts.size(); p++) {
      Backend.Part part = parts.get(p);
      int count = (int) part.box().points();
      part.field().read(part.box(), values);
      int exponent = Math.getExponent(largest(values, count));
      units[slot][p] = Math.scalb(1f, Math.max(exponent, -100) - EXPONENT);
      compress(values, 1 / units[slot][p], halves, count);
      MemorySegment.copy(halves, 0, memory, ValueLayout.JAVA_SHORT, offset, count);
      offset += (long) Short.BYTES * count;
    }
  }

  /** Copies a slot into the frame's fields. */
  void get(int slot) {
    long offset = slot * frameBytes;
    for (int p = 0; p < parts.size(); p++) {
      Backend.Part part = parts.get(p);
      int count = (int) part.box().points();
      MemorySegment.copy(memory, ValueLayout.JAVA_SHORT, offset, halves, 0, count);
      expand(halves, units[slot][p], values, count);
      part.field().write(part.box(), values);
      offset += (long) Short.BYTES * count;
    }
  }

  /** HotSpot vectorises these three loops. */
  private static float largest(float[] values, int count) {
    float largest = 0;
    for (int n = 0; n < count; n++) {
      largest = Math.max(largest, Math.abs(values[n]));
    }
    return largest;
  }

  private static void compress(float[] values, float scale, short[] halves, int count) {
    for (int n = 0; n < count; n++) {
      halves[n] = Float.floatToFloat16(values[n] * scale);
    }
  }

  private static void expand(short[] halves, float unit, float[] values, int count) {
    for (int n = 0; n < count; n++) {
      values[n] = Float.float16ToFloat(halves[n]) * unit;
    }
  }
}
