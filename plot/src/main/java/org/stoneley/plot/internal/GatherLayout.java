package org.stoneley.plot.internal;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SequencedMap;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.stoneley.formats.internal.trace.Trace;

/**
 * The panels of a picture of gathers: one for each shot, line of receivers and component.
 *
 * @param lines the panels of each line, one for each of its components
 * @param note says what was left out, if anything
 */
record GatherLayout(List<List<Gather>> lines, String note) {
  private static final int MOST_PANELS = 36;

  /** More different endings than this are parts of names, not components. */
  private static final int MOST_COMPONENTS = 12;

  /** Shots of fewer traces than this, on average, are not shot gathers. */
  private static final int FEWEST_IN_SHOT = 3;

  /** A line is known by the positions of its ends. Repeated shots record it again. */
  private record Line(Object ends, int repeat) {}

  static GatherLayout of(List<Trace> traces) {
    Collection<List<Trace>> components = grouped(traces, trace -> trace.header().component());
    if (components.size() > MOST_COMPONENTS) {
      return new GatherLayout(List.of(List.of(Gather.numbered(traces))), "");
    }
    List<List<Trace>> shots = shots(traces);
    if (!ReceiverLines.arePlaced(traces) || shots.size() * FEWEST_IN_SHOT > traces.size()) {
      return new GatherLayout(List.of(components.stream().map(Gather::numbered).toList()), "");
    }
    List<List<Gather>> lines = new ArrayList<>();
    for (List<Trace> shot : shots) {
      List<List<Gather>> byComponent =
          grouped(shot, trace -> trace.header().component()).stream()
              .map(ReceiverLines::of)
              .toList();
      SequencedMap<Line, List<Gather>> found = new LinkedHashMap<>();
      for (List<Gather> gathers : byComponent) {
        Map<Object, Integer> repeats = new HashMap<>();
        for (Gather gather : gathers) {
          Object ends =
              Arrays.asList(
                  gather.traces().getFirst().header().receiver(),
                  gather.traces().getLast().header().receiver());
          found
              .computeIfAbsent(
                  new Line(ends, repeats.merge(ends, 1, Integer::sum)), _ -> new ArrayList<>())
              .add(gather);
        }
      }
      lines.addAll(found.values());
    }
    int most = MOST_PANELS / lines.stream().mapToInt(List::size).max().orElseThrow();
    if (lines.size() <= most) {
      return new GatherLayout(lines, "");
    }
    return new GatherLayout(
        IntStream.range(0, most)
            .mapToObj(k -> lines.get((int) ((long) k * (lines.size() - 1) / (most - 1))))
            .toList(),
        "Of %s lines, %s are shown, evenly spread. ".formatted(lines.size(), most));
  }

  List<Gather> panels() {
    return lines.stream().flatMap(List::stream).toList();
  }

  private static List<List<Trace>> shots(List<Trace> traces) {
    return List.copyOf(grouped(traces, trace -> Optional.ofNullable(trace.header().source())));
  }

  private static <T> Collection<List<T>> grouped(List<T> items, Function<T, Object> key) {
    return items.stream()
        .collect(Collectors.groupingBy(key, LinkedHashMap::new, Collectors.toList()))
        .values();
  }
}
