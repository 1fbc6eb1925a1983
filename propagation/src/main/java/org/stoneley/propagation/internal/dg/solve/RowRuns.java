package org.stoneley.propagation.internal.dg.solve;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.stoneley.compute.internal.kernel.Box;
import org.stoneley.compute.internal.kernel.Expr;
import org.stoneley.compute.internal.kernel.Field;
import org.stoneley.compute.internal.kernel.GridKernel;
import org.stoneley.compute.internal.kernel.Kernel;
import org.stoneley.compute.internal.kernel.Shape;

/**
 * Helpers for the fields that hold a list of points in rows of a fixed length. A run is a range of
 * whole rows.
 */
final class RowRuns {
  static final int LENGTH = Shape.points(1).box().x1();

  private RowRuns() {}

  static long padded(long points) {
    return Math.ceilDiv(points, LENGTH) * LENGTH;
  }

  /** Kernels that zero some points, from the start of a row to the end of one. */
  static List<Kernel> clear(Field field, long first, long count) {
    return boxes(field, first, count).stream()
        .<Kernel>map(box -> GridKernel.over("clear", box).set(field, Expr.of(0)).build())
        .toList();
  }

  /** Writes whole rows. */
  static void write(Field field, long first, float[] values) {
    int done = 0;
    for (Box box : boxes(field, first, values.length)) {
      field.write(box, Arrays.copyOfRange(values, done, done + (int) box.points()));
      done += (int) box.points();
    }
  }

  /** The rest of a plane, whole planes, and the start of another. */
  private static List<Box> boxes(Field field, long first, long count) {
    int height = field.shape().box().y1();
    int end = (int) (padded(first + count) / LENGTH);
    List<Box> boxes = new ArrayList<>();
    for (int row = (int) (first / LENGTH); row < end; ) {
      int y = row % height;
      int planes = y == 0 ? Math.max(1, (end - row) / height) : 1;
      int rows = Math.min(height - y, end - row);
      boxes.add(new Box(0, LENGTH, y, y + rows, row / height, row / height + planes));
      row += rows * planes;
    }
    return boxes;
  }
}
