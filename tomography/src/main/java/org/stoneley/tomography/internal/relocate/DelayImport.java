package org.stoneley.tomography.internal.relocate;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.IntPredicate;
import org.jspecify.annotations.Nullable;
import org.stoneley.base.internal.Numbers;
import org.stoneley.formats.BadInputException;
import org.stoneley.formats.internal.bulletin.DelayFiles;
import org.stoneley.formats.internal.bulletin.StationCode;
import org.stoneley.formats.internal.bulletin.StationList;
import org.stoneley.formats.internal.bulletin.StationSite;
import org.stoneley.formats.internal.bulletin.Times;
import org.stoneley.tomography.internal.picks.Event;
import org.stoneley.tomography.internal.picks.PickTable;
import org.stoneley.tomography.internal.picks.PickTableBuilder;
import org.stoneley.tomography.internal.picks.Plural;
import org.stoneley.tomography.internal.picks.Position;
import org.stoneley.tomography.internal.ray.SeismicPhase;

/** Adds the delays of a file to the {@link Differences}, and counts those that cannot be used. */
final class DelayImport implements Consumer<DelayFiles.Delay> {
  /** Why a delay is left out, as the end of a sentence that names some of the culprits. */
  private enum Cause {
    EVENT("its event is not among the picks", "their event is not among the picks"),
    STATION("its station is not known", "their station is not known"),
    PHASE("its phase is not one that is traced", "their phase is not one that is traced"),
    PLACE("its event has no place", "their event has no place"),
    ORIGIN(
        "it counts from origin times that are not known",
        "they count from origin times that are not known"),
    WEIGHT(
        "it has no weight, or is between an event and itself",
        "they have no weight, or are between an event and itself");

    private final String ofOne;
    private final String words;

    Cause(String ofOne, String words) {
      this.ofOne = ofOne;
      this.words = words;
    }
  }

  private final PickTable table;
  private final IntPredicate hadOrigin;
  private final @Nullable StationList stations;
  private final Differences differences;
  private final Map<String, Integer> events = new HashMap<>();
  private final Map<String, Position> pickedSites = new HashMap<>();
  private final Map<Position, Position> sites = new HashMap<>();
  private final Map<String, Optional<SeismicPhase>> phases = new HashMap<>();
  private final Map<Cause, Long> counts = new EnumMap<>(Cause.class);
  private final Map<Cause, Set<String>> culprits = new EnumMap<>(Cause.class);
  private String source = "";

  /**
   * Takes a table whose events have been placed.
   *
   * @param hadOrigin whether an event's origin time is that of the picks' file
   */
  DelayImport(
      PickTable table,
      IntPredicate hadOrigin,
      @Nullable StationList stations,
      Differences differences) {
    this.table = table;
    this.hadOrigin = hadOrigin;
    this.stations = stations;
    this.differences = differences;
    table.events().forEach(event -> events.put(event.name(), events.size()));
    table.picks().forEach(pick -> pickedSites.putIfAbsent(pick.station(), pick.site()));
  }

  /** Reads a file. It is refused if none of its delays can be used. */
  void read(Path file, Consumer<String> warnings) {
    source = file.toString();
    int before = differences.count();
    DelayFiles.read(file, this);
    List<String> notes = new ArrayList<>();
    counts.forEach((cause, count) ->
        notes.add(
            "%s: %s left out, since %s: %s."
                .formatted(
                    file,
                    Plural.of(count, "delay is", "delays are"),
                    count == 1 ? cause.ofOne : cause.words,
                    Numbers.some(culprits.getOrDefault(cause, Set.of())))));
    if (differences.count() == before) {
      throw new BadInputException(
          notes.isEmpty()
              ? file + " holds no delays. Add some, or leave `delays` out."
              : String.join(" ", notes) + " No other is left.");
    }
    notes.forEach(warnings);
  }

  @Override
  public void accept(DelayFiles.Delay delay) {
    Integer first = events.get(delay.first());
    Integer second = events.get(delay.second());
    Optional<SeismicPhase> phase = phases.computeIfAbsent(delay.phase(), SeismicPhase::named);
    if (first == null || second == null) {
      leaveOut(Cause.EVENT, first == null ? delay.first() : delay.second());
    } else if (phase.isEmpty()) {
      leaveOut(Cause.PHASE, delay.phase());
    } else if (!isKnown(delay.station())) {
      leaveOut(Cause.STATION, delay.station());
    } else if (delay.weight() == 0 || first.equals(second)) {
      leaveOut(Cause.WEIGHT, delay.first());
    } else {
      add(first, second, new Paths.Channel(delay.station(), phase.get()), delay);
    }
  }

  private void add(int first, int second, Paths.Channel channel, DelayFiles.Delay delay) {
    Event a = table.events().get(first);
    Event b = table.events().get(second);
    double seconds = hadOrigin.test(first) && hadOrigin.test(second) ? delay.seconds() : Double.NaN;
    if (!delay.arrivals().isEmpty()) {
      seconds =
          Times.seconds(a.zero(), delay.arrivals().getFirst())
              - Times.seconds(b.zero(), delay.arrivals().getLast());
    }
    if (a.position() == null || b.position() == null) {
      leaveOut(Cause.PLACE, a.position() == null ? a.name() : b.name());
    } else if (Double.isNaN(seconds)) {
      leaveOut(Cause.ORIGIN, a.name() + " with " + b.name());
    } else {
      int number = differences.paths.number(channel);
      differences.add(
          ray(first, number, channel.station()),
          ray(second, number, channel.station()),
          seconds,
          delay.weight(),
          Differences.Kind.of(false, channel.phase().up()));
    }
  }

  private boolean isKnown(String station) {
    return pickedSites.containsKey(station)
        || (stations != null && stations.has(StationCode.of("", station)));
  }

  private int ray(int event, int channel, String station) {
    int ray = differences.paths.find(event, channel);
    return ray >= 0 ? ray : differences.paths.add(event, channel, site(event, station));
  }

  /** The list comes first, since it knows where a station that was moved stood at the time. */
  private Position site(int event, String station) {
    StationCode code = StationCode.of("", station);
    if (stations == null || !stations.has(code)) {
      return Objects.requireNonNull(pickedSites.get(station));
    }
    StationSite site = stations.find(source, code, table.events().get(event).zero());
    return sites.computeIfAbsent(
        PickTableBuilder.site(site.place(), site.latitude(), site.longitude(), site.height()),
        same -> same);
  }

  private void leaveOut(Cause cause, String culprit) {
    counts.merge(cause, 1L, Long::sum);
    culprits.computeIfAbsent(cause, _ -> new LinkedHashSet<>()).add(culprit);
  }
}
