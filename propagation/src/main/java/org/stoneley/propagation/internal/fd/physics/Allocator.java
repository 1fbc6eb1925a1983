package org.stoneley.propagation.internal.fd.physics;

import java.util.function.IntToDoubleFunction;
import org.stoneley.compute.internal.kernel.Box;
import org.stoneley.compute.internal.kernel.Field;
import org.stoneley.compute.internal.kernel.Shape;
import org.stoneley.propagation.internal.fd.grid.FdGrid;

/**
 * Allocates the fields of the finite-difference equations on a back end, or only counts the memory
 * that they would take.
 */
public interface Allocator {
  Field allocate(String name, Shape shape);

  /** A field with a value for each index along one axis of a box. */
  default Field profile(String name, Box box, int axis, IntToDoubleFunction value) {
    var along = FdGrid.AXES.get(axis);
    Field field = allocate(name, Shape.profile(box, along));
    Box held = field.shape().box();
    float[] values = new float[held.size(along)];
    for (int i = 0; i < values.length; i++) {
      values[i] = (float) value.applyAsDouble(held.low(along) + i);
    }
    field.write(held, values);
    return field;
  }
}
