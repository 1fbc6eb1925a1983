package org.stoneley.tomography.internal.cluster;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.stoneley.parallel.task.Task;
import org.stoneley.parallel.task.Tasks;

/**
 * Counts the rays that lie near each ray, so that {@link Clusters} can pick the central ones. Rays
 * of one family are cut into groups, which tasks take.
 */
final class Similarity {
  /** A larger family is compared with an even sample of itself, so that the work stays linear. */
  private static final int GROUP = 1000;

  /** A task makes about this many comparisons. */
  private static final long WORK = 1_000_000;

  private record Meeting(List<RayOutline> group, List<RayOutline> sample) implements Serializable {}

  private Similarity() {}

  /** How many rays of its family, or of the sample, lie near each. One family follows another. */
  static int[] counts(List<List<RayOutline>> families, double distance, Tasks tasks) {
    List<List<Meeting>> batches = new ArrayList<>();
    long work = WORK;
    for (List<RayOutline> family : families) {
      int step = Math.ceilDiv(family.size(), GROUP);
      List<RayOutline> sample =
          IntStream.iterate(0, i -> i < family.size(), i -> i + step)
              .mapToObj(family::get)
              .toList();
      for (int from = 0; from < family.size(); from += GROUP) {
        if (work >= WORK) {
          batches.add(new ArrayList<>());
          work = 0;
        }
        List<RayOutline> group =
            List.copyOf(family.subList(from, Math.min(from + GROUP, family.size())));
        batches.getLast().add(new Meeting(group, sample));
        work += (long) group.size() * sample.size();
      }
    }
    return tasks.map(batches.size(), batch -> task(batches.get(batch), distance)).stream()
        .flatMapToInt(Arrays::stream)
        .toArray();
  }

  private static Task<int[]> task(List<Meeting> meetings, double distance) {
    return () -> {
      IntStream.Builder counts = IntStream.builder();
      for (Meeting meeting : meetings) {
        for (RayOutline ray : meeting.group()) {
          int near = 0;
          for (RayOutline other : meeting.sample()) {
            near += ray.isNear(other, distance) ? 1 : 0;
          }
          counts.add(near);
        }
      }
      return counts.build().toArray();
    };
  }
}
