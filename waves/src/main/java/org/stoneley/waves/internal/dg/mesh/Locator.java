package org.stoneley.waves.internal.dg.mesh;

import java.util.Arrays;
import java.util.Optional;
import java.util.function.IntConsumer;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import org.stoneley.earth.internal.Vec3;
import org.stoneley.waves.internal.problem.Bounds;

/** Finds the cell that holds a point, through a grid of buckets. */
public final class Locator {
  /** Flat faces cut corners off a curved boundary, so a point may lie this many heights outside. */
  private static final double OUTSIDE = 0.15;

  private static final double CELLS_A_BUCKET = 8;

  /** A point in a cell's barycentric coordinates. */
  @SuppressWarnings("ArrayRecordComponent") // Never compared.
  public record Place(int cell, double[] weights) {}

  private final TetMesh mesh;
  private final double side;
  private final int[] counts = new int[3];
  private final int[] starts;
  private final int[] members;

  public Locator(TetMesh mesh) {
    this(mesh, _ -> true);
  }

  /** Looks only among some of the cells. */
  public Locator(TetMesh mesh, IntPredicate among) {
    int[] cells = IntStream.range(0, mesh.cells()).filter(among).toArray();
    this.mesh = mesh;
    Bounds box = mesh.bounds();
    side = StrictMath.cbrt(box.size(0) * box.size(1) * box.size(2) * CELLS_A_BUCKET / mesh.cells());
    Arrays.setAll(counts, axis -> (int) Math.ceil(box.size(axis) / side));
    starts = new int[counts[0] * counts[1] * counts[2] + 1];
    for (int cell : cells) {
      buckets(cell, bucket -> starts[bucket]++);
    }
    Arrays.parallelPrefix(starts, Integer::sum);
    members = new int[starts[starts.length - 1]];
    for (int cell : cells) {
      buckets(cell, bucket -> members[--starts[bucket]] = cell);
    }
  }

  /** A point on a face belongs to the cell below. Its weights are moved into the cell. */
  public Optional<Place> find(Vec3 point) {
    Vec3 under = point.plus(new Vec3(0, 0, 1e-7 * side));
    int bucket = index(under, 0) + counts[0] * (index(under, 1) + counts[1] * index(under, 2));
    int best = -1;
    double depth = -OUTSIDE;
    for (int n = starts[bucket]; n < starts[bucket + 1] && depth < 0; n++) {
      double[] w = mesh.shape(members[n]).barycentric(under);
      double least = Math.min(Math.min(w[0], w[1]), Math.min(w[2], w[3]));
      if (least > depth) {
        depth = least;
        best = members[n];
      }
    }
    if (best < 0) {
      return Optional.empty();
    }
    double[] weights = mesh.shape(best).barycentric(point);
    Arrays.setAll(weights, corner -> Math.max(0, weights[corner]));
    double sum = weights[0] + weights[1] + weights[2] + weights[3];
    Arrays.setAll(weights, corner -> weights[corner] / sum);
    return Optional.of(new Place(best, weights));
  }

  /** With a margin, for points that lie just outside the cell. */
  private void buckets(int cell, IntConsumer visit) {
    Bounds tight = Bounds.of(mesh.shape(cell).corners());
    Vec3 margin = tight.high().minus(tight.low()).times(OUTSIDE / 4);
    Bounds box = new Bounds(tight.low().minus(margin), tight.high().plus(margin));
    for (int k = index(box.low(), 2); k <= index(box.high(), 2); k++) {
      for (int j = index(box.low(), 1); j <= index(box.high(), 1); j++) {
        for (int i = index(box.low(), 0); i <= index(box.high(), 0); i++) {
          visit.accept(i + counts[0] * (j + counts[1] * k));
        }
      }
    }
  }

  private int index(Vec3 point, int axis) {
    double offset = point.get(axis) - mesh.bounds().low().get(axis);
    return Math.clamp((long) Math.floor(offset / side), 0, counts[axis] - 1);
  }
}
