package org.stoneley.compute.internal.cpu;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.PriorityQueue;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.IntStream;
import org.stoneley.compute.internal.kernel.ElementKernel;
import org.stoneley.compute.internal.kernel.Numbering;

/**
 * The order in which CPU threads take an element kernel's batches of elements. It crosses the mesh
 * once, where going colour by colour would fetch the mesh's points once a colour. Each point still
 * takes its sums in the order of the colours.
 */
final class BatchOrder {
  /**
   * The batches, counted from the kernel's first, that each thread does: one part of the mesh, so
   * that threads seldom meet. All keep to one order, so none can wait in a circle.
   */
  final int[][] orders;

  /** For each batch, those that add to its points before it does. */
  final int[][] awaited;

  BatchOrder(ElementKernel kernel, int lanes, int threads) {
    int count = kernel.elements() / lanes;
    int[][] earlier = earlier(kernel, lanes, 1, IntStream.range(0, count).toArray());
    List<List<Integer>> later =
        IntStream.range(0, count).<List<Integer>>mapToObj(_ -> new ArrayList<>()).toList();
    int[] missing = new int[count];
    double[] progress = progress(kernel, lanes);
    PriorityQueue<Integer> ready =
        new PriorityQueue<>(Comparator.comparingDouble(b -> progress[b] * threads % 1));
    for (int batch = 0; batch < count; batch++) {
      missing[batch] = earlier[batch].length;
      for (int before : earlier[batch]) {
        later.get(before).add(batch);
      }
      if (missing[batch] == 0) {
        ready.add(batch);
      }
    }
    int[] order = new int[count];
    for (int n = 0; n < count; n++) {
      order[n] = ready.remove();
      for (int after : later.get(order[n])) {
        if (--missing[after] == 0) {
          ready.add(after);
        }
      }
    }
    // A scatter rewrites whole vectors, so threads take turns at those, and not only at points.
    awaited = threads == 1 ? new int[count][0] : earlier(kernel, lanes, lanes, order);
    orders =
        IntStream.range(0, threads)
            .mapToObj(thread ->
                Arrays.stream(order).filter(b -> (int) (progress[b] * threads) == thread).toArray())
            .toArray(int[][]::new);
  }

  /** For each batch, the last ones before it in an order that add to its runs of so many points. */
  private static int[][] earlier(ElementKernel kernel, int lanes, int run, int[] order) {
    List<Set<Integer>> earlier =
        IntStream.of(order).<Set<Integer>>mapToObj(_ -> new TreeSet<>()).toList();
    for (Numbering numbering :
        kernel.scatters().stream().map(ElementKernel.Link::numbering).distinct().toList()) {
      int[] points = numbering.points();
      int[] last = new int[Arrays.stream(points).max().orElse(0) / run + 1];
      Arrays.fill(last, -1);
      for (int batch : order) {
        int first = (kernel.colours().getFirst() + batch * lanes) * numbering.nodes();
        int latest = -1;
        for (int n = first; n < first + lanes * numbering.nodes(); n++) {
          if (points[n] != Numbering.NONE) {
            int before = last[points[n] / run];
            if (before >= 0 && before != batch && before != latest) {
              earlier.get(batch).add(before);
              latest = before;
            }
            last[points[n] / run] = batch;
          }
        }
      }
    }
    return earlier.stream()
        .map(set -> set.stream().mapToInt(b -> b).toArray())
        .toArray(int[][]::new);
  }

  /** How far through its colour each batch lies. Colours cross the mesh in one direction. */
  private static double[] progress(ElementKernel kernel, int lanes) {
    List<Integer> bounds = kernel.colours();
    return IntStream.range(1, bounds.size())
        .map(c -> (bounds.get(c) - bounds.get(c - 1)) / lanes)
        .boxed()
        .flatMapToDouble(
            batches -> IntStream.range(0, batches).mapToDouble(b -> (double) b / batches))
        .toArray();
  }
}
