package org.stoneley.tomography.internal.cluster;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.stream.IntStream;
import org.stoneley.parallel.task.Task;
import org.stoneley.parallel.task.Tasks;

/**
 * Finds the pairs of similar rays. Rays of one family are cut into groups, and groups are compared.
 */
final class Similarity {
  private static final int GROUP = 1000;

  /** A task makes about this many comparisons. */
  private static final long WORK = 1_000_000;

  @SuppressWarnings("ArrayRecordComponent") // Never compared.
  private record Group(int[] rays, List<Outline> outlines) implements Serializable {}

  private record Meeting(Group first, Group second) implements Serializable {}

  private Similarity() {}

  /**
   * Each ray's similar rays.
   *
   * @param families the numbers of the rays that may be compared with each other, rising
   */
  static int[][] neighbours(
      List<Outline> outlines, Collection<List<Integer>> families, double distance, Tasks tasks) {
    List<List<Meeting>> batches = new ArrayList<>();
    long work = WORK;
    for (List<Integer> family : families) {
      List<Group> groups = new ArrayList<>();
      for (int from = 0; family.size() > 1 && from < family.size(); from += GROUP) {
        List<Integer> rays = family.subList(from, Math.min(from + GROUP, family.size()));
        groups.add(
            new Group(
                rays.stream().mapToInt(Integer::intValue).toArray(),
                rays.stream().map(outlines::get).toList()));
        for (Group other : groups) {
          if (work >= WORK) {
            batches.add(new ArrayList<>());
            work = 0;
          }
          batches.getLast().add(new Meeting(other, groups.getLast()));
          work += (long) other.rays().length * rays.size();
        }
      }
    }
    return lists(
        outlines.size(), tasks.map(batches.size(), batch -> task(batches.get(batch), distance)));
  }

  private static Task<int[]> task(List<Meeting> meetings, double distance) {
    return () -> {
      IntStream.Builder pairs = IntStream.builder();
      for (Meeting meeting : meetings) {
        Group first = meeting.first();
        Group second = meeting.second();
        for (int b = 0; b < second.rays().length; b++) {
          for (int a = 0; a < first.rays().length && first.rays()[a] < second.rays()[b]; a++) {
            if (first.outlines().get(a).isNear(second.outlines().get(b), distance)) {
              pairs.add(first.rays()[a]).add(second.rays()[b]);
            }
          }
        }
      }
      return pairs.build().toArray();
    };
  }

  private static int[][] lists(int rays, List<int[]> pairs) {
    int[] counts = new int[rays];
    pairs.stream().flatMapToInt(Arrays::stream).forEach(ray -> counts[ray]++);
    int[][] lists = Arrays.stream(counts).mapToObj(int[]::new).toArray(int[][]::new);
    for (int[] batch : pairs) {
      for (int k = 0; k < batch.length; k++) {
        lists[batch[k]][--counts[batch[k]]] = batch[k ^ 1];
      }
    }
    return lists;
  }
}
