package org.stoneley.propagation.internal.mesh;

import java.util.Arrays;
import java.util.function.IntConsumer;
import java.util.function.IntFunction;
import org.stoneley.base.Bounds;
import org.stoneley.base.Vec3;

/**
 * A spatial index for finding the cell of a mesh that holds a point: a regular grid of bins, each
 * with a list of the cells whose bounding boxes reach it.
 */
public final class Bins {
  /** Or a thin mesh would have far more bins than cells. */
  private static final int MOST_ALONG = 400;

  private final Vec3 low;
  private final double[] sides = new double[3];
  private final int[] counts = new int[3];
  private final int[] starts;
  private final int[] members;

  /** Cuts an extent into cubes of about this side. Those at its faces run on without end. */
  public Bins(Bounds extent, double side, int[] cells, IntFunction<Bounds> box) {
    low = extent.low();
    Arrays.setAll(sides, axis -> Math.max(side, extent.size(axis) / MOST_ALONG));
    Arrays.setAll(counts, axis -> Math.max(1, (int) Math.ceil(extent.size(axis) / sides[axis])));
    starts = new int[counts[0] * counts[1] * counts[2] + 1];
    for (int cell : cells) {
      forBins(box.apply(cell), bin -> starts[bin]++);
    }
    Arrays.parallelPrefix(starts, Integer::sum);
    members = new int[starts[starts.length - 1]];
    for (int cell : cells) {
      forBins(box.apply(cell), bin -> members[--starts[bin]] = cell);
    }
  }

  /** The cells that may hold a point, from the last that was given to the first. */
  public int[] near(Vec3 point) {
    int bin = index(point, 0) + counts[0] * (index(point, 1) + counts[1] * index(point, 2));
    return Arrays.copyOfRange(members, starts[bin], starts[bin + 1]);
  }

  private void forBins(Bounds box, IntConsumer visit) {
    for (int k = index(box.low(), 2); k <= index(box.high(), 2); k++) {
      for (int j = index(box.low(), 1); j <= index(box.high(), 1); j++) {
        for (int i = index(box.low(), 0); i <= index(box.high(), 0); i++) {
          visit.accept(i + counts[0] * (j + counts[1] * k));
        }
      }
    }
  }

  private int index(Vec3 point, int axis) {
    double offset = point.get(axis) - low.get(axis);
    return Math.clamp((long) (offset / sides[axis]), 0, counts[axis] - 1);
  }
}
