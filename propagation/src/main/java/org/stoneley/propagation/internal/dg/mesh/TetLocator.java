package org.stoneley.propagation.internal.dg.mesh;

import java.util.Arrays;
import java.util.Optional;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import org.stoneley.base.Bounds;
import org.stoneley.base.Vec3;
import org.stoneley.propagation.internal.mesh.Bins;

/** Finds the cell that holds a point, through a grid of bins. */
public final class TetLocator {
  /** Flat faces cut corners off a curved boundary, so a point may lie this many heights outside. */
  private static final double OUTSIDE = 0.15;

  /** A picture often runs along faces, and rounding puts its points this many heights outside. */
  private static final double ROUNDING = 1e-12;

  private static final double CELLS_A_BIN = 8;

  /** A point in a cell's barycentric coordinates. */
  @SuppressWarnings("ArrayRecordComponent") // Never compared.
  public record Place(int cell, double[] weights) {}

  private final TetMesh mesh;
  private final double side;
  private final Bins bins;

  public TetLocator(TetMesh mesh) {
    this(mesh, _ -> true);
  }

  /** Looks only among some of the cells. */
  public TetLocator(TetMesh mesh, IntPredicate among) {
    this.mesh = mesh;
    Bounds box = mesh.bounds();
    side = StrictMath.cbrt(box.size(0) * box.size(1) * box.size(2) * CELLS_A_BIN / mesh.cells());
    int[] cells = IntStream.range(0, mesh.cells()).filter(among).toArray();
    bins = new Bins(box, side, cells, this::around);
  }

  /** A point on a face belongs to the cell below. Its weights are moved into the cell. */
  public Optional<Place> find(Vec3 point) {
    int best = cell(point, -1);
    if (best < 0) {
      return Optional.empty();
    }
    double[] weights = mesh.shape(best).barycentric(point);
    Arrays.setAll(weights, corner -> Math.max(0, weights[corner]));
    double sum = weights[0] + weights[1] + weights[2] + weights[3];
    Arrays.setAll(weights, corner -> weights[corner] / sum);
    return Optional.of(new Place(best, weights));
  }

  /** The cell of a point, or -1. It first tries a guess, unless that is -1. */
  public int cell(Vec3 point, int guess) {
    Vec3 under = point.plus(new Vec3(0, 0, 1e-7 * side));
    if (guess >= 0 && depth(guess, under) > -ROUNDING) {
      return guess;
    }
    int[] near = bins.near(under);
    int best = -1;
    double deepest = -OUTSIDE;
    for (int n = 0; n < near.length && deepest < 0; n++) {
      double depth = depth(near[n], under);
      if (depth > deepest) {
        deepest = depth;
        best = near[n];
      }
    }
    return best;
  }

  private double depth(int cell, Vec3 point) {
    double[] w = mesh.shape(cell).barycentric(point);
    return Math.min(Math.min(w[0], w[1]), Math.min(w[2], w[3]));
  }

  /** With a margin, for points that lie just outside the cell. */
  private Bounds around(int cell) {
    Bounds tight = Bounds.of(mesh.shape(cell).corners());
    Vec3 margin = tight.high().minus(tight.low()).times(OUTSIDE / 4);
    return new Bounds(tight.low().minus(margin), tight.high().plus(margin));
  }
}
