package org.stoneley.compute.internal.cpu;

import java.util.ArrayList;
import java.util.List;
import java.util.function.ToIntFunction;
import org.stoneley.compute.internal.kernel.Axis;
import org.stoneley.compute.internal.kernel.Box;

/**
 * An index of the points of sources or receivers by grid row, so that a CPU thread finds those in
 * its own rows. It sorts them by plane and then row, keeping their order within a row.
 */
final class RowIndex {
  private final Box bounds;
  private final int[] starts;

  /** An index of points that lie in the bounds. */
  <T> RowIndex(Box bounds, List<T> points, ToIntFunction<T> y, ToIntFunction<T> z) {
    this.bounds = bounds;
    starts = new int[Math.multiplyExact(bounds.size(Axis.Y), bounds.size(Axis.Z)) + 1];
    points.forEach(point -> starts[row(y.applyAsInt(point), z.applyAsInt(point)) + 1]++);
    for (int row = 1; row < starts.length; row++) {
      starts[row] += starts[row - 1];
    }
  }

  /** The same points in sorted order. */
  <T> List<T> sorted(List<T> points, ToIntFunction<T> y, ToIntFunction<T> z) {
    int[] next = starts.clone();
    List<T> sorted = new ArrayList<>(points);
    points.forEach(
        point -> sorted.set(next[row(y.applyAsInt(point), z.applyAsInt(point))]++, point));
    return sorted;
  }

  /** The sorted position at which a row starts, or at which the row before it ends. */
  int start(int y, int z) {
    return starts[row(y, z)];
  }

  /** The points at this y in all planes. */
  int count(int y) {
    int count = 0;
    for (int z = bounds.z0(); z < bounds.z1(); z++) {
      count += start(y + 1, z) - start(y, z);
    }
    return count;
  }

  private int row(int y, int z) {
    return (z - bounds.z0()) * bounds.size(Axis.Y) + y - bounds.y0();
  }
}
