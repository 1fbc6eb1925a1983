package org.stoneley.propagation.internal.method;

import org.stoneley.compute.internal.kernel.Axis;
import org.stoneley.compute.internal.kernel.Box;
import org.stoneley.compute.internal.kernel.Field;
import org.stoneley.compute.internal.kernel.Shape;

/** Values that the host keeps, as a field of one row, so that a checkpoint can hold them. */
@SuppressWarnings("ArrayRecordComponent") // Never compared.
public record ArrayField(String name, float[] values) implements Field {
  @Override
  public Shape shape() {
    return Shape.volume(Box.of(values.length, 1, 1), 0);
  }

  @Override
  public void read(Box part, float[] into) {
    System.arraycopy(values, part.x0(), into, 0, part.size(Axis.X));
  }

  @Override
  public void write(Box part, float[] from) {
    System.arraycopy(from, 0, values, part.x0(), part.size(Axis.X));
  }
}
