package org.stoneley.signal.internal.detect;

import java.io.Serializable;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.SequencedMap;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.stoneley.base.Listener;
import org.stoneley.base.PhaseArrival;
import org.stoneley.base.Vec3;
import org.stoneley.base.internal.Neighbours;
import org.stoneley.formats.internal.bulletin.Times;
import org.stoneley.parallel.task.Task;
import org.stoneley.parallel.task.Tasks;

/**
 * Measures delays between pairs of events, by correlating their waveforms around the picks that
 * both have. Each event is paired with its {@link Neighbours}. The windows of all events stay in
 * memory.
 */
public final class PairDelays {
  /** In km. Events that are further apart seldom look alike. */
  private static final double REACH = 10;

  /** The instants at which the same part of a wave came from two events. */
  public record Delay(
      String first,
      String second,
      String station,
      String phase,
      Instant firstTime,
      Instant secondTime,
      double correlation)
      implements Serializable {}

  /** An event's windows, by channel and wave. */
  private record Cut(String event, Map<List<String>, Picked> windows) implements Serializable {}

  private record Picked(PhaseArrival pick, Snippet snippet) implements Serializable {}

  private final List<Cut> cuts = new ArrayList<>();
  private final List<@Nullable Vec3> places = new ArrayList<>();
  private final double least;

  /**
   * Reads the windows of the picks. Each archive in turn is tried for a window, until one has it.
   */
  public PairDelays(
      List<PhaseArrival> picks, List<Archive> archives, Windowing how, Listener listener) {
    least = how.least();
    SequencedMap<String, List<PhaseArrival>> events = Windowing.byEvent(picks);
    boolean placed = picks.stream().allMatch(pick -> pick.origin() != null);
    events.forEach((name, own) -> {
      Map<List<String>, Picked> windows = new LinkedHashMap<>();
      for (Archive archive : archives) {
        for (Windowing.Window at : how.windows(own, archive)) {
          windows.computeIfAbsent(
              List.of(at.channel(), Windowing.wave(at.pick())),
              _ ->
                  Snippet.cut(archive, at.channel(), at.start(), at.seconds(), 0, how)
                      .map(snippet -> new Picked(at.pick(), snippet))
                      .orElse(null));
        }
      }
      cuts.add(new Cut(name, windows));
      places.add(windows.isEmpty() ? null : placed ? place(own.getFirst()) : new Vec3(0, 0, 0));
      listener.progress("cutting windows", cuts.size(), events.size());
    });
  }

  /** On a sphere, in km. That is near enough to choose partners by. */
  private static Vec3 place(PhaseArrival pick) {
    PhaseArrival.Hypocentre at = Objects.requireNonNull(pick.origin());
    double latitude = Math.toRadians(at.latitude());
    double longitude = Math.toRadians(at.longitude());
    return new Vec3(
            Math.cos(latitude) * Math.cos(longitude),
            Math.cos(latitude) * Math.sin(longitude),
            Math.sin(latitude))
        .times(6371 - at.depthKm());
  }

  /** The events that have no waveform at any pick. */
  public List<String> withoutWaveforms() {
    return cuts.stream().filter(cut -> cut.windows.isEmpty()).map(Cut::event).toList();
  }

  public int events() {
    return cuts.size();
  }

  /**
   * Passes on the delays, one event's a task.
   *
   * @param more gives the names of events with which one is paired, beside its neighbours
   */
  public void measure(
      Function<String, List<String>> more, Tasks tasks, Listener listener, Consumer<Delay> delays) {
    Map<String, Integer> numbers = new HashMap<>();
    cuts.forEach(cut -> numbers.put(cut.event, numbers.size()));
    Neighbours neighbours = new Neighbours(places);
    List<Set<Integer>> later = cuts.stream().<Set<Integer>>map(_ -> new TreeSet<>()).toList();
    for (int n = 0; n < cuts.size(); n++) {
      int event = n;
      IntStream.concat(
              IntStream.of(neighbours.of(event, REACH, _ -> true)),
              more.apply(cuts.get(event).event).stream()
                  .mapToInt(name -> numbers.getOrDefault(name, event)))
          .filter(other -> other != event)
          .forEach(other -> later.get(Math.min(event, other)).add(Math.max(event, other)));
    }
    tasks.<List<Delay>>run(
        cuts.size(),
        event -> task(cuts.get(event), later.get(event).stream().map(cuts::get).toList(), least),
        (found, event) -> {
          found.forEach(delays);
          listener.progress("measuring delays", event + 1, cuts.size());
        });
  }

  private static Task<List<Delay>> task(Cut first, List<Cut> others, double least) {
    return () -> others.stream().flatMap(second -> between(first, second, least)).toList();
  }

  /** For each station and wave, the delay on the channel that matches best. */
  private static Stream<Delay> between(Cut first, Cut second, double least) {
    Map<PhaseArrival, Delay> best = new LinkedHashMap<>();
    first.windows.forEach((key, own) ->
        Optional.ofNullable(second.windows.get(key))
            .flatMap(other -> own.snippet.in(other.snippet))
            .filter(match -> match.correlation() >= least)
            .ifPresent(match ->
                best.merge(
                    own.pick,
                    new Delay(
                        first.event,
                        second.event,
                        own.pick.station(),
                        own.pick.phase(),
                        own.pick.time(),
                        Times.after(own.pick.time(), match.shift()),
                        match.correlation()),
                    (a, b) -> b.correlation > a.correlation ? b : a)));
    return best.values().stream();
  }
}
