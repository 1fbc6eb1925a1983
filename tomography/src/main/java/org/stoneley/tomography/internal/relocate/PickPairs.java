package org.stoneley.tomography.internal.relocate;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.BiConsumer;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.stoneley.base.Vec3;
import org.stoneley.base.internal.Neighbours;
import org.stoneley.earth.internal.globe.ReferenceEllipsoid;
import org.stoneley.tomography.internal.picks.Event;
import org.stoneley.tomography.internal.picks.Pick;
import org.stoneley.tomography.internal.picks.PickTable;
import org.stoneley.tomography.internal.picks.Position;
import org.stoneley.tomography.internal.ray.RayStatus;

/** Makes differential times from picks, between each event and its {@link Neighbours}. */
final class PickPairs {
  /** In km. Rays from events that are further apart share too little of their paths. */
  private static final double REACH = 10;

  /** A partner shares so many picks, or else all but a third of an event's few. */
  private static final int ENOUGH = 8;

  /**
   * Few far partners give a noisy offset between families. So partners are drawn up to three times,
   * while the picks times the draws stay under a number that takes a few seconds.
   */
  private static final int MOST_DRAWS = 3;

  private static final int AFFORDED = 300_000;

  private final PickTable table;
  private final Differences differences;
  private final Paths paths;

  /** Each event's picks that can be paired, in the order of their channels' numbers. */
  private final List<List<Timed>> byEvent = new ArrayList<>();

  private record Timed(int channel, int ray, Pick pick) {}

  /** Gives each pick its ray. Of two picks of one phase at one station, the sharper is taken. */
  PickPairs(PickTable table, Differences differences) {
    this.table = table;
    this.differences = differences;
    paths = differences.paths;
    for (int[] own : table.byEvent()) {
      SortedMap<Integer, Pick> best = new TreeMap<>();
      for (int i : own) {
        Pick pick = table.picks().get(i);
        if (pick.readiness() == RayStatus.OK) {
          best.merge(channel(pick), pick, (a, b) -> b.error() < a.error() ? b : a);
        }
      }
      List<Timed> timed = new ArrayList<>();
      best.forEach((channel, pick) ->
          timed.add(new Timed(channel, paths.add(pick.event(), channel, pick.site()), pick)));
      byEvent.add(timed);
    }
  }

  /** The ray of a pick, or -1 if it has no phase or no time. */
  int ray(Pick pick) {
    return pick.readiness() == RayStatus.OK ? paths.find(pick.event(), channel(pick)) : -1;
  }

  private int channel(Pick pick) {
    return paths.number(new Paths.Channel(pick.station(), Objects.requireNonNull(pick.phase())));
  }

  void pair(ReferenceEllipsoid ellipsoid) {
    List<@Nullable Vec3> points = new ArrayList<>();
    for (Event event : table.events()) {
      Position at = event.position();
      points.add(at == null || byEvent.get(points.size()).isEmpty() ? null : at.point(ellipsoid));
    }
    Neighbours neighbours = new Neighbours(points);
    List<int[]> partners = new ArrayList<>();
    int draws = Math.clamp(AFFORDED / Math.max(1, table.picks().size()), 1, MOST_DRAWS);
    for (List<Timed> own : byEvent) {
      int event = partners.size();
      int least = Math.clamp(2 * own.size() / 3, EventClusters.FEWEST_TIMES, ENOUGH);
      IntPredicate suits = other -> shared(event, other, (_, _) -> {}) >= least;
      partners.add(drawn(neighbours, event, suits, draws));
      for (int other : partners.getLast()) {
        if (other > event || IntStream.of(partners.get(other)).noneMatch(each -> each == event)) {
          var _ = shared(event, other, this::add);
        }
      }
    }
  }

  /** Each draw is from its own share of the events. */
  private static int[] drawn(Neighbours neighbours, int event, IntPredicate suits, int draws) {
    return IntStream.range(0, draws)
        .flatMap(draw ->
            IntStream.of(
                neighbours.of(event, REACH, other -> other % draws == draw && suits.test(other))))
        .toArray();
  }

  private void add(Timed a, Timed b) {
    differences.add(
        a.ray,
        b.ray,
        a.pick.time() - b.pick.time(),
        1 / Math.sqrt(a.pick.error() * a.pick.error() + b.pick.error() * b.pick.error()),
        Differences.Kind.of(true, paths.channel(a.ray).phase().up()));
  }

  /** Passes on, and counts, the picks that two events have of one phase at one site. */
  private int shared(int first, int second, BiConsumer<Timed, Timed> both) {
    List<Timed> others = byEvent.get(second);
    int count = 0;
    int k = 0;
    for (Timed own : byEvent.get(first)) {
      while (k < others.size() && others.get(k).channel < own.channel) {
        k++;
      }
      if (k < others.size()
          && others.get(k).channel == own.channel
          && others.get(k).pick.site().equals(own.pick.site())) {
        both.accept(own, others.get(k));
        count++;
      }
    }
    return count;
  }
}
