package org.stoneley.tomography.internal.invert;

import java.io.Serializable;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.stoneley.base.Vec3;
import org.stoneley.earth.internal.globe.ReferenceEllipsoid;
import org.stoneley.parallel.task.Tasks;
import org.stoneley.tomography.internal.cluster.Clusters;
import org.stoneley.tomography.internal.cluster.RayOutline;
import org.stoneley.tomography.internal.grid.GridDesign;
import org.stoneley.tomography.internal.picks.Event;
import org.stoneley.tomography.internal.picks.Pick;
import org.stoneley.tomography.internal.picks.Position;

/**
 * The folds of an inversion's cross-validation: which picks it leaves out together. A ray with a
 * twin among the fitted ones is predicted by any model that fits, however wild. So a block of picks
 * is all those from one source region: events within the stations' spacing of each other. Where a
 * few regions hold most picks, as in an aftershock sequence, it is those from one region to one
 * site. The order of the picks does not matter.
 *
 * @param block of each datum, counted from 0
 * @param fold of each datum, from 0 to {@link #COUNT} - 1
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared.
record Folds(int[] block, int[] fold, int blocks) implements Serializable {
  static final int COUNT = 5;

  /** Whole regions are left out only if the picks are spread as over so many equal ones. */
  private static final int FEWEST_REGIONS = 2 * COUNT;

  /** Stations within this part of their usual spacing are one site. */
  private static final double SITE = 0.25;

  static Folds of(
      List<Pick> all, List<Event> events, Linearised system, ReferenceEllipsoid ellipsoid) {
    List<Pick> picks = system.data.stream().map(datum -> all.get(datum.pick())).toList();
    double spacing = Math.toRadians(GridDesign.stationSpacing(picks)) * ellipsoid.radius();
    int[] region =
        groups(
            picks.stream()
                .map(pick -> Objects.requireNonNull(events.get(pick.event()).position()))
                .toList(),
            spacing,
            ellipsoid);
    double[] shares = new double[Arrays.stream(region).max().orElseThrow() + 1];
    Arrays.stream(region).forEach(each -> shares[each] += 1.0 / region.length);
    int[] site =
        1 / Arrays.stream(shares).map(share -> share * share).sum() >= FEWEST_REGIONS
            ? new int[region.length]
            : groups(picks.stream().map(Pick::site).toList(), SITE * spacing, ellipsoid);
    Map<List<Integer>, Integer> numbers = new HashMap<>();
    int[] block = new int[region.length];
    int[] fold = new int[region.length];
    for (int i = 0; i < block.length; i++) {
      block[i] = numbers.computeIfAbsent(List.of(region[i], site[i]), _ -> numbers.size());
      fold[i] = (region[i] + site[i]) % COUNT;
    }
    return new Folds(block, fold, numbers.size());
  }

  /** The group of near places that each belongs to. Those that are named most come first. */
  private static int[] groups(List<Position> places, double km, ReferenceEllipsoid ellipsoid) {
    Map<Position, Long> counts =
        places.stream().collect(Collectors.groupingBy(Function.identity(), Collectors.counting()));
    List<Position> distinct =
        counts.keySet().stream()
            .sorted(
                Comparator.comparingDouble(Position::latitude)
                    .thenComparingDouble(Position::longitude)
                    .thenComparingDouble(Position::depth))
            .toList();
    List<RayOutline> points =
        distinct.stream().map(place -> point(place.point(ellipsoid))).toList();
    List<int[]> groups =
        Clusters.of(points, _ -> 0, km, Tasks.sequential()).stream()
            .sorted(
                Comparator.comparingLong(members ->
                    -IntStream.of(members)
                        .mapToLong(i -> counts.getOrDefault(distinct.get(i), 0L))
                        .sum()))
            .toList();
    Map<Position, Integer> numbers = new HashMap<>();
    for (int group = 0; group < groups.size(); group++) {
      for (int i : groups.get(group)) {
        numbers.put(distinct.get(i), group);
      }
    }
    return places.stream().mapToInt(place -> numbers.getOrDefault(place, 0)).toArray();
  }

  private static RayOutline point(Vec3 at) {
    return new RayOutline(new float[] {(float) at.x(), (float) at.y(), (float) at.z()});
  }
}
