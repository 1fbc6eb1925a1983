package org.stoneley.compute.internal.gpu;

import org.stoneley.compute.internal.analysis.Validation;
import org.stoneley.compute.internal.kernel.Box;
import org.stoneley.compute.internal.kernel.Field;
import org.stoneley.compute.internal.kernel.Shape;

/** A field in a device's memory. */
record DeviceField(String name, Shape shape, long buffer, Transfers transfers) implements Field {
  @Override
  public void read(Box part, float[] values) {
    Validation.checkCopy(this, part, values);
    transfers.read(this, part, values);
  }

  @Override
  public void write(Box part, float[] values) {
    Validation.checkCopy(this, part, values);
    transfers.write(this, part, values);
  }
}
