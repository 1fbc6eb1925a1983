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
 * An order of batches that crosses the mesh once, where going colour by colour would fetch its
 * points once a colour. Each point still takes its sums in the order of the colours.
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
    List<Set<Integer>> earlier =
        IntStream.range(0, count).<Set<Integer>>mapToObj(_ -> new TreeSet<>()).toList();
    kernel.scatters().stream()
        .map(ElementKernel.Link::numbering)
        .distinct()
        .forEach(numbering -> link(numbering, kernel.colours().getFirst(), lanes, earlier));
    awaited =
        earlier.stream().map(set -> set.stream().mapToInt(b -> b).toArray()).toArray(int[][]::new);

    List<List<Integer>> later =
        IntStream.range(0, count).<List<Integer>>mapToObj(_ -> new ArrayList<>()).toList();
    int[] missing = new int[count];
    double[] progress = progress(kernel, lanes);
    PriorityQueue<Integer> ready =
        new PriorityQueue<>(Comparator.comparingDouble(b -> progress[b] * threads % 1));
    for (int batch = 0; batch < count; batch++) {
      missing[batch] = awaited[batch].length;
      for (int before : awaited[batch]) {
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
    orders =
        IntStream.range(0, threads)
            .mapToObj(thread ->
                Arrays.stream(order).filter(b -> (int) (progress[b] * threads) == thread).toArray())
            .toArray(int[][]::new);
  }

  private static void link(
      Numbering numbering, int firstElement, int lanes, List<Set<Integer>> earlier) {
    int[] last = new int[Arrays.stream(numbering.points()).max().orElse(0) + 1];
    Arrays.fill(last, -1);
    int next = firstElement * numbering.nodes();
    for (int batch = 0; batch < earlier.size(); batch++) {
      for (int end = next + lanes * numbering.nodes(); next < end; next++) {
        int point = numbering.points()[next];
        if (point != Numbering.NONE) {
          if (last[point] >= 0) {
            earlier.get(batch).add(last[point]);
          }
          last[point] = batch;
        }
      }
    }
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
