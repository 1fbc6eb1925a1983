package org.stoneley.propagation.internal.mesh;

import java.util.Arrays;
import java.util.Comparator;
import java.util.DoubleSummaryStatistics;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Recursive coordinate bisection (Berger and Bokhari 1987), for any number of parts. */
public final class Bisection {
  private final double[] centres;
  private final double[] weights;
  private final Integer[] order;
  private final int[] owner;

  private Bisection(double[] centres, double[] weights) {
    this.centres = centres;
    this.weights = weights;
    order = IntStream.range(0, weights.length).boxed().toArray(Integer[]::new);
    owner = new int[weights.length];
  }

  /**
   * The part of each cell. Parts weigh about the same, and none is empty if there are cells enough.
   *
   * @param centres x, y and z for each cell
   */
  public static int[] parts(double[] centres, double[] weights, int parts) {
    Bisection bisection = new Bisection(centres, weights);
    bisection.split(0, weights.length, 0, parts);
    return bisection.owner;
  }

  private void split(int first, int end, int part, int parts) {
    if (parts == 1 || end - first <= 1) {
      Arrays.stream(order, first, end).forEach(cell -> owner[cell] = part);
      return;
    }
    int axis = longestAxis(first, end);
    // Ties go by the other axes, so that a cut through a sheet of cells is straight.
    Arrays.sort(
        order,
        first,
        end,
        along(axis).thenComparing(along((axis + 1) % 3)).thenComparing(along((axis + 2) % 3)));
    int lower = parts / 2;
    double left =
        Arrays.stream(order, first, end).mapToDouble(cell -> weights[cell]).sum() * lower / parts;
    int cut = first;
    while (cut < end && left > weights[order[cut]] / 2) {
      left -= weights[order[cut++]];
    }
    if (end - first >= parts) {
      cut = Math.clamp(cut, first + lower, end - (parts - lower));
    }
    split(first, cut, part, lower);
    split(cut, end, part + lower, parts - lower);
  }

  private Comparator<Integer> along(int axis) {
    return Comparator.comparingDouble(cell -> centres[3 * cell + axis]);
  }

  private int longestAxis(int first, int end) {
    return Stream.of(0, 1, 2)
        .max(
            Comparator.comparingDouble(axis -> {
              DoubleSummaryStatistics range =
                  Arrays.stream(order, first, end)
                      .mapToDouble(cell -> centres[3 * cell + axis])
                      .summaryStatistics();
              return range.getMax() - range.getMin();
            }))
        .orElseThrow();
  }
}
