package org.stoneley.tomography.internal.relocate;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.stoneley.tomography.internal.picks.Position;

/**
 * The clusters of a relocation: sets of events that differential times tie together. Each is
 * relocated about its own centroid. An event that is in none has too few links.
 *
 * @param of each event's cluster, counted from 0 and from the largest, or {@link #NONE}
 * @param events those of each cluster
 * @param pairs those that lie within each cluster
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared.
record EventClusters(int[] of, List<int[]> events, List<int[]> pairs) implements Serializable {
  static final int NONE = -1;

  /** An event has four unknowns, so a pair with fewer times does not tie its events together. */
  static final int FEWEST_TIMES = 4;

  private static final int FEWEST_SITES = 3;

  static EventClusters of(Differences differences) {
    int[] parents = IntStream.range(0, differences.paths.events()).toArray();
    for (int[] group : byEvents(differences)) {
      int a = root(parents, differences.firstEvent(group[0]));
      int b = root(parents, differences.secondEvent(group[0]));
      if (a != b && ties(differences, group)) {
        parents[Math.max(a, b)] = Math.min(a, b);
      }
    }
    int[] roots = IntStream.range(0, parents.length).map(event -> root(parents, event)).toArray();
    List<int[]> events =
        grouped(roots, roots.length).stream()
            .filter(members -> members.length > 1)
            .sorted(Comparator.comparingInt(members -> -members.length))
            .toList();
    int[] of = new int[roots.length];
    Arrays.fill(of, NONE);
    for (int cluster = 0; cluster < events.size(); cluster++) {
      for (int event : events.get(cluster)) {
        of[event] = cluster;
      }
    }
    int[] ofPair = new int[differences.pairs()];
    Arrays.setAll(
        ofPair,
        pair ->
            of[differences.firstEvent(pair)] == of[differences.secondEvent(pair)]
                ? of[differences.firstEvent(pair)]
                : NONE);
    return new EventClusters(of, events, grouped(ofPair, events.size()));
  }

  /** The events that are in any cluster, in order. */
  int[] members() {
    return IntStream.range(0, of.length).filter(event -> of[event] != NONE).toArray();
  }

  /** The runs of times that are of the same two events. A table by station has many for each. */
  private static List<int[]> byEvents(Differences differences) {
    int[] lower = new int[differences.pairs()];
    Arrays.setAll(lower, p -> Math.min(differences.firstEvent(p), differences.secondEvent(p)));
    List<int[]> groups = new ArrayList<>();
    for (int[] pairs : grouped(lower, differences.paths.events())) {
      Map<Integer, IntStream.Builder> byOther = new TreeMap<>();
      for (int pair : pairs) {
        int other = Math.max(differences.firstEvent(pair), differences.secondEvent(pair));
        byOther.computeIfAbsent(other, _ -> IntStream.builder()).add(pair);
      }
      byOther.values().forEach(own -> groups.add(own.build().toArray()));
    }
    return groups;
  }

  private static boolean ties(Differences differences, int[] pairs) {
    Set<Integer> channels = new HashSet<>();
    Set<Position> sites = new HashSet<>();
    for (int pair : pairs) {
      for (int k = differences.start(pair); k < differences.start(pair + 1); k++) {
        channels.add(differences.paths.channelNumber(differences.first(k)));
        sites.add(differences.paths.site(differences.first(k)));
      }
    }
    return channels.size() >= FEWEST_TIMES && sites.size() >= FEWEST_SITES;
  }

  private static int root(int[] parents, int event) {
    int at = event;
    while (parents[at] != at) {
      parents[at] = parents[parents[at]];
      at = parents[at];
    }
    return at;
  }

  /** The places in an array that hold each key from 0 up. Negative keys are passed over. */
  private static List<int[]> grouped(int[] keys, int count) {
    int[] sizes = new int[count];
    IntStream.of(keys).filter(key -> key >= 0).forEach(key -> sizes[key]++);
    List<int[]> groups = IntStream.of(sizes).mapToObj(int[]::new).toList();
    for (int i = keys.length - 1; i >= 0; i--) {
      if (keys[i] >= 0) {
        groups.get(keys[i])[--sizes[keys[i]]] = i;
      }
    }
    return groups;
  }
}
