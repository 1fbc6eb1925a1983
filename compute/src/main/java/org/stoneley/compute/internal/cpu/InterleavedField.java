package org.stoneley.compute.internal.cpu;

import static java.lang.foreign.ValueLayout.JAVA_FLOAT;

import java.lang.foreign.MemorySegment;
import org.stoneley.compute.internal.Backend;
import org.stoneley.compute.internal.analysis.Validation;
import org.stoneley.compute.internal.kernel.Box;
import org.stoneley.compute.internal.kernel.ElementKernel;
import org.stoneley.compute.internal.kernel.Field;
import org.stoneley.compute.internal.kernel.Shape;

/**
 * A CPU field with a row of values for each element of a mesh, laid out so that one SIMD vector
 * holds the same slot of several elements.
 */
record InterleavedField(String name, Shape shape, int lanes, MemorySegment memory)
    implements Field {
  static long bytes(Shape shape) {
    long groups = Math.ceilDiv(shape.box().y1(), ElementKernel.GROUP);
    return groups * ElementKernel.GROUP * shape.box().x1() * Float.BYTES;
  }

  @Override
  public void read(Box part, float[] values) {
    Validation.checkCopy(this, part, values);
    int next = 0;
    for (int element = part.y0(); element < part.y1() && part.points() > 0; element++) {
      for (int slot = part.x0(); slot < part.x1(); slot++) {
        values[next++] = memory.getAtIndex(JAVA_FLOAT, index(slot, element));
      }
    }
  }

  @Override
  public void write(Box part, float[] values) {
    Validation.checkCopy(this, part, values);
    int next = 0;
    for (int element = part.y0(); element < part.y1() && part.points() > 0; element++) {
      long first = index(0, element);
      for (int slot = part.x0(); slot < part.x1(); slot++) {
        memory.setAtIndex(JAVA_FLOAT, first + (long) slot * lanes, values[next++]);
      }
    }
  }

  Backend.Peak peak() {
    Backend.Peak peak = new Backend.Peak(0, 0, 0, 0);
    for (int element = 0; element < shape.box().y1(); element++) {
      for (int slot = 0; slot < shape.box().x1(); slot++) {
        float magnitude = Math.abs(memory.getAtIndex(JAVA_FLOAT, index(slot, element)));
        if (Float.compare(magnitude, peak.magnitude()) > 0) {
          peak = new Backend.Peak(magnitude, slot, element, 0);
        }
      }
    }
    return peak;
  }

  private long index(int slot, int element) {
    return ((long) (element / lanes) * shape.box().x1() + slot) * lanes + element % lanes;
  }
}
