package org.stoneley.propagation.internal.ranks;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.stoneley.compute.internal.Backend;
import org.stoneley.compute.internal.kernel.Axis;
import org.stoneley.compute.internal.kernel.Box;
import org.stoneley.compute.internal.kernel.GridKernel;
import org.stoneley.compute.internal.kernel.Kernel;
import org.stoneley.formats.BadInputException;

/**
 * A grid cut into a box for each rank, along any of its three axes.
 *
 * @param cuts for x, y and z, the indices that bound the parts
 */
public record Partition(List<List<Integer>> cuts) {
  private static final List<Axis> AXES = List.of(Axis.X, Axis.Y, Axis.Z);

  /**
   * What a cut across each axis costs for its area. Across x it breaks rows, and across y planes.
   */
  private static final List<Double> COSTS = List.of(1.5, 1.0, 0.9);

  /** The cuts of least area, placed so that each part has about the same work. */
  public static Partition of(Box grid, int ranks, List<Kernel> step) {
    int[] best = null;
    double least = Double.POSITIVE_INFINITY;
    for (int x = 1; x <= ranks; x++) {
      for (int y = 1; ranks % x == 0 && y <= ranks / x; y++) {
        int[] counts = {x, y, ranks / x / y};
        double cost = x * y * counts[2] == ranks ? cost(grid, counts) : Double.POSITIVE_INFINITY;
        if (cost < least) {
          least = cost;
          best = counts;
        }
      }
    }
    if (best == null) {
      throw new BadInputException(
          "a grid of %s by %s by %s cells cannot be cut into %s parts. Use fewer ranks, or a number with smaller factors."
              .formatted(grid.size(Axis.X), grid.size(Axis.Y), grid.size(Axis.Z), ranks));
    }
    int[] counts = best;
    return new Partition(
        IntStream.range(0, 3).mapToObj(a -> cuts(grid, AXES.get(a), counts[a], step)).toList());
  }

  /** The parts along x, y and z. */
  public List<Integer> counts() {
    return cuts.stream().map(bounds -> bounds.size() - 1).toList();
  }

  public Box box(int rank) {
    Box box = Boxes.NOWHERE;
    int rest = rank;
    for (int a = 0; a < 3; a++) {
      List<Integer> bounds = cuts.get(a);
      int part = rest % (bounds.size() - 1);
      rest /= bounds.size() - 1;
      box = box.with(AXES.get(a), bounds.get(part), bounds.get(part + 1));
    }
    return box;
  }

  /** A rank's box, run on without end wherever the grid ends. */
  Box realm(int rank) {
    Box box = box(rank);
    for (int a = 0; a < 3; a++) {
      Axis axis = AXES.get(a);
      box =
          box.with(
              axis,
              box.low(axis) == cuts.get(a).getFirst() ? -Boxes.FAR : box.low(axis),
              box.high(axis) == cuts.get(a).getLast() ? Boxes.FAR : box.high(axis));
    }
    return box;
  }

  /** The halo that a depth adds to the worst part, as a fraction of it. */
  double halo(int depth) {
    double grown = 1;
    for (List<Integer> bounds : cuts) {
      int parts = bounds.size() - 1;
      grown *=
          1
              + (double) depth
                  * Math.min(2, parts - 1)
                  * parts
                  / (bounds.getLast() - bounds.getFirst());
    }
    return grown - 1;
  }

  private static double cost(Box grid, int[] counts) {
    double cost = 0;
    for (int a = 0; a < 3; a++) {
      int size = grid.size(AXES.get(a));
      cost += counts[a] > size ? Double.POSITIVE_INFINITY : COSTS.get(a) * (counts[a] - 1) / size;
    }
    return cost;
  }

  private static List<Integer> cuts(Box grid, Axis axis, int parts, List<Kernel> step) {
    int size = grid.size(axis);
    double[] work = new double[size];
    for (Kernel kernel : step) {
      if (kernel instanceof GridKernel on && on.box().points() > 0) {
        double each =
            (double) (on.leaves().size() + on.assignments().size())
                * on.box().points()
                / on.box().size(axis);
        IntStream.range(on.box().low(axis), on.box().high(axis))
            .forEach(i -> work[i - grid.low(axis)] += each);
      }
    }
    for (int i = 1; i < size; i++) {
      work[i] += work[i - 1];
    }
    int unit = axis == Axis.X && size >= 2 * Backend.ALIGNMENT * parts ? Backend.ALIGNMENT : 1;
    List<Integer> bounds = new ArrayList<>(List.of(0));
    for (int part = 1; part < parts; part++) {
      int at = 1;
      while (at < size && (work[at - 1] + work[at]) / 2 < work[size - 1] * part / parts) {
        at++;
      }
      bounds.add(
          Math.clamp((at + unit / 2L) / unit * unit, bounds.getLast() + 1, size - parts + part));
    }
    bounds.add(size);
    return bounds.stream().map(bound -> bound + grid.low(axis)).toList();
  }
}
