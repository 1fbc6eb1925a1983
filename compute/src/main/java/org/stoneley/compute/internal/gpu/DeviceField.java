package org.stoneley.compute.internal.gpu;

import java.lang.foreign.MemorySegment;
import java.util.List;
import org.stoneley.compute.internal.Backend;
import org.stoneley.compute.internal.analysis.Validation;
import org.stoneley.compute.internal.kernel.Box;
import org.stoneley.compute.internal.kernel.Field;
import org.stoneley.compute.internal.kernel.Shape;

/** A field in a device's memory. */
record DeviceField(String name, Shape shape, long buffer, GpuBackend owner) implements Field {
  @Override
  public void read(Box part, float[] values) {
    Validation.checkCopy(this, part, values);
    owner.pack(List.of(new Backend.Part(this, part)), MemorySegment.ofArray(values));
  }

  @Override
  public void write(Box part, float[] values) {
    Validation.checkCopy(this, part, values);
    owner.unpack(List.of(new Backend.Part(this, part)), MemorySegment.ofArray(values));
  }
}
