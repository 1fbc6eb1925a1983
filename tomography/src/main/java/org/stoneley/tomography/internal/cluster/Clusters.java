package org.stoneley.tomography.internal.cluster;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.stoneley.parallel.task.Task;
import org.stoneley.parallel.task.Tasks;

/**
 * Clusters similar rays. Sets that no similarity joins are clustered apart, as tasks. In each, the
 * ray with most neighbours takes those that are still free, so a cluster cannot grow into a chain.
 */
public final class Clusters {
  /** A task takes about this many rays. */
  private static final int WORK = 20_000;

  private Clusters() {}

  /**
   * The rays of each cluster. Every ray is in one, if only by itself.
   *
   * @param family what rays must share to be compared, such as a station and a phase
   * @param distance how far in km a ray may stray from its cluster's central one
   */
  public static List<int[]> of(
      List<Outline> outlines, IntFunction<Object> family, double distance, Tasks tasks) {
    Map<Object, List<Integer>> families = new LinkedHashMap<>();
    for (int ray = 0; distance > 0 && ray < outlines.size(); ray++) {
      families.computeIfAbsent(family.apply(ray), _ -> new ArrayList<>()).add(ray);
    }
    int[][] neighbours = Similarity.neighbours(outlines, families.values(), distance, tasks);
    List<int[]> clusters = new ArrayList<>();
    List<Map<Integer, int[]>> batches = new ArrayList<>();
    BitSet seen = new BitSet();
    for (int ray = 0; ray < neighbours.length; ray++) {
      if (neighbours[ray].length == 0) {
        clusters.add(new int[] {ray});
      } else if (!seen.get(ray)) {
        if (batches.isEmpty() || batches.getLast().size() >= WORK) {
          batches.add(new TreeMap<>());
        }
        gather(ray, neighbours, seen, batches.getLast());
      }
    }
    tasks.map(batches.size(), batch -> task(batches.get(batch))).forEach(clusters::addAll);
    clusters.sort(Comparator.comparingInt(cluster -> cluster[0]));
    return clusters;
  }

  /** Adds all that a ray is joined to. */
  private static void gather(
      int first, int[][] neighbours, BitSet seen, Map<Integer, int[]> batch) {
    Deque<Integer> waiting = new ArrayDeque<>(List.of(first));
    seen.set(first);
    while (!waiting.isEmpty()) {
      int ray = waiting.remove();
      batch.put(ray, neighbours[ray]);
      for (int other : neighbours[ray]) {
        if (!seen.get(other)) {
          seen.set(other);
          waiting.add(other);
        }
      }
    }
  }

  private static Task<List<int[]>> task(Map<Integer, int[]> neighbours) {
    return () -> {
      List<Map.Entry<Integer, int[]>> rays = new ArrayList<>(neighbours.entrySet());
      rays.sort(Comparator.comparingInt(ray -> -ray.getValue().length));
      Set<Integer> taken = new HashSet<>();
      List<int[]> clusters = new ArrayList<>();
      for (Map.Entry<Integer, int[]> ray : rays) {
        if (!taken.contains(ray.getKey())) {
          clusters.add(
              IntStream.concat(IntStream.of(ray.getKey()), Arrays.stream(ray.getValue()))
                  .filter(taken::add)
                  .toArray());
        }
      }
      return clusters;
    };
  }
}
