package org.stoneley.compute.internal.kernel;

import java.util.Arrays;

/**
 * New numbers for the points of a mesh, which put one node of a group of elements side by side. A
 * back end with an element in each lane then moves that node's values as one vector. In a regular
 * mesh, the groups that share those points find them side by side too.
 */
public final class Interleaving {
  private final int[] numbers;

  /** Whole groups of points fill up from here, and so stay aligned. */
  private int low;

  /** The others fill down from here. */
  private int high;

  /** The first {@code kept} of the points keep their numbers. */
  public Interleaving(int points, int kept) {
    numbers = new int[points];
    Arrays.setAll(numbers, point -> point < kept ? point : Numbering.NONE);
    low = kept;
    high = points;
  }

  /** Renumbers some elements in place. They are in the order of a {@link Colouring}. */
  public void apply(Numbering elements) {
    int[] points = elements.points();
    int nodes = elements.nodes();
    int span = ElementKernel.GROUP * nodes;
    for (int group = 0; group < points.length; group += span) {
      for (int node = 0; node < nodes; node++) {
        int fresh = 0;
        for (int n = group + node; n < group + span; n += nodes) {
          fresh += isFresh(points[n]) ? 1 : 0;
        }
        int next = take(fresh);
        for (int n = group + node; n < group + span; n += nodes) {
          if (isFresh(points[n])) {
            numbers[points[n]] = next++;
          }
          points[n] = of(points[n]);
        }
      }
    }
  }

  /** The new number of a point that is kept, or that some elements have reached. */
  public int of(int point) {
    return point == Numbering.NONE ? point : numbers[point];
  }

  private boolean isFresh(int point) {
    return point != Numbering.NONE && numbers[point] == Numbering.NONE;
  }

  private int take(int count) {
    if (count == ElementKernel.GROUP) {
      low += count;
      return low - count;
    }
    high -= count;
    return high;
  }
}
