package org.stoneley.tomography.internal.cluster;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.stoneley.parallel.task.Task;
import org.stoneley.parallel.task.Tasks;

/**
 * Clusters nearly equal rays, which an inversion merges into summary rays. Only the rays of one
 * family, such as a station and a phase, are compared, and a task takes a few families. The ray
 * with most neighbours takes those that are still free, so a cluster cannot grow into a chain. No
 * list of pairs is made, since a swarm of events would fill it with the square of their number.
 */
public final class Clusters {
  /** A task takes about this many rays. */
  private static final int WORK = 20_000;

  private record Member(int ray, RayOutline outline, int neighbours) implements Serializable {}

  /** Ties go by place, so that the order of the rays does not change their clusters. */
  private static final Comparator<Member> CENTRAL_FIRST =
      Comparator.<Member>comparingInt(member -> -member.neighbours())
          .thenComparing(member -> member.outline().points(), Arrays::compare);

  /** A cube as wide as the distance. Similar rays start in the same, or in two that touch. */
  private record Cube(long x, long y, long z) {
    static Cube of(Member member, double distance) {
      float[] start = member.outline().points();
      return new Cube(
          (long) Math.floor(start[0] / distance),
          (long) Math.floor(start[1] / distance),
          (long) Math.floor(start[2] / distance));
    }

    /** Itself, and the 26 that touch it. */
    Cube around(int which) {
      return new Cube(x + which % 3 - 1, y + which / 3 % 3 - 1, z + which / 9 - 1);
    }
  }

  private Clusters() {}

  /**
   * The rays of each cluster, its central one first. Every ray is in one, if only by itself.
   *
   * @param family what rays must share to be compared, such as a station and a phase
   * @param distance how far in km a ray may stray from its cluster's central one
   */
  public static List<int[]> of(
      List<RayOutline> outlines, IntFunction<Object> family, double distance, Tasks tasks) {
    if (!(distance > 0)) {
      return IntStream.range(0, outlines.size()).mapToObj(ray -> new int[] {ray}).toList();
    }
    Map<Object, List<Integer>> families = new LinkedHashMap<>();
    for (int ray = 0; ray < outlines.size(); ray++) {
      families.computeIfAbsent(family.apply(ray), _ -> new ArrayList<>()).add(ray);
    }
    int[] counts =
        Similarity.counts(
            families.values().stream()
                .map(rays -> rays.stream().map(outlines::get).toList())
                .toList(),
            distance,
            tasks);
    List<List<List<Member>>> batches = new ArrayList<>();
    int done = 0;
    for (List<Integer> rays : families.values()) {
      if (done >= (long) WORK * batches.size()) {
        batches.add(new ArrayList<>());
      }
      List<Member> members = new ArrayList<>();
      for (int ray : rays) {
        members.add(new Member(ray, outlines.get(ray), counts[done++]));
      }
      batches.getLast().add(members);
    }
    return tasks.map(batches.size(), batch -> task(batches.get(batch), distance)).stream()
        .flatMap(List::stream)
        .sorted(Comparator.comparingInt(cluster -> cluster[0]))
        .toList();
  }

  private static Task<List<int[]>> task(List<List<Member>> families, double distance) {
    return () -> families.stream().flatMap(family -> cluster(family, distance).stream()).toList();
  }

  private static List<int[]> cluster(List<Member> family, double distance) {
    Map<Cube, List<Member>> free = new HashMap<>();
    family.forEach(member ->
        free.computeIfAbsent(Cube.of(member, distance), _ -> new ArrayList<>()).add(member));
    Set<Integer> taken = new HashSet<>();
    List<int[]> clusters = new ArrayList<>();
    for (Member centre : family.stream().sorted(CENTRAL_FIRST).toList()) {
      if (!taken.add(centre.ray())) {
        continue;
      }
      List<Integer> others = new ArrayList<>();
      Cube own = Cube.of(centre, distance);
      for (int which = 0; which < 27; which++) {
        List<Member> cube = free.get(own.around(which));
        if (cube != null) {
          for (Member member : cube) {
            if (centre.outline().isNear(member.outline(), distance) && taken.add(member.ray())) {
              others.add(member.ray());
            }
          }
          cube.removeIf(member -> taken.contains(member.ray()));
        }
      }
      others.sort(Comparator.reverseOrder());
      others.addFirst(centre.ray());
      clusters.add(others.stream().mapToInt(Integer::intValue).toArray());
    }
    return clusters;
  }
}
