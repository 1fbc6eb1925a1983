package org.stoneley.tomography.internal.picks;

import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.stoneley.base.internal.Numbers;
import org.stoneley.formats.BadInputException;
import org.stoneley.formats.internal.bulletin.LocalBulletin;
import org.stoneley.formats.internal.bulletin.Reading;
import org.stoneley.formats.internal.bulletin.StationList;
import org.stoneley.formats.internal.bulletin.Times;

/** Makes a table of picks from the readings of a bulletin, in any format but Stoneley's own CSV. */
final class BulletinPicks {
  private static final List<String> COLUMNS =
      List.of(
          "event",
          "event_lat",
          "event_lon",
          "event_depth_km",
          "origin_time",
          "station",
          "station_lat",
          "station_lon",
          "station_elevation_m",
          "phase",
          "arrival_time",
          "sigma_s");

  private final Path path;
  private final RequiredColumns required;
  private final @Nullable StationList stations;
  private final PickTableBuilder builder;
  private final Consumer<String> warnings;

  /** With no origin time there are no travel times, but an event can still be located. */
  private final Map<String, Instant> firstArrivals = new HashMap<>();

  /** Cells that many readings share, and that are slow to make. */
  private final Map<Double, String> numberCells = new HashMap<>();

  private final Map<Reading.Origin, List<String>> originCells = new HashMap<>();

  BulletinPicks(
      Path path,
      RequiredColumns required,
      @Nullable StationList stations,
      Consumer<String> warnings) {
    this.path = path;
    this.required = required;
    this.stations = stations;
    this.warnings = warnings;
    builder =
        new PickTableBuilder(
            required == RequiredColumns.EVENTS ? RequiredColumns.TRAVEL_TIMES : required, stations);
  }

  /** Every station must be in the list. */
  PickTable of(List<Reading> readings) {
    boolean locating = required == RequiredColumns.ARRIVALS || usesAnyOrigin();
    readings.forEach(reading -> add(reading, locating));
    return builder.table(path.toString(), COLUMNS, false, warnings);
  }

  /**
   * The programs that write these files pass over a station that is not in their list, and so does
   * this, with a warning. Every event is kept, though it may have no picks.
   */
  PickTable of(LocalBulletin bulletin) {
    bulletin.readings().forEach(r -> firstArrivals.putIfAbsent(r.origin().event(), r.arrival()));
    bulletin.origins().forEach(origin -> number(origin, Instant.EPOCH));
    SortedMap<String, Integer> unlisted = new TreeMap<>();
    for (Reading reading : bulletin.readings()) {
      if (stations == null || stations.has(reading.station())) {
        add(reading, true);
      } else {
        unlisted.merge(reading.station().qualified(), 1, Integer::sum);
      }
    }
    int lost = unlisted.values().stream().mapToInt(Integer::intValue).sum();
    String names = Numbers.some(unlisted.keySet());
    if (lost > 0 && lost == bulletin.readings().size()) {
      throw new BadInputException(
          "%s: none of its stations, such as %s, is in the list of stations. Their names must match."
              .formatted(path, unlisted.firstKey()));
    }
    if (lost > 0) {
      warnings.accept(
          "%s left out, since the list of stations lacks %s."
              .formatted(Plural.of(lost, "pick is", "picks are"), names));
    }
    boolean delaysMayServe = required == RequiredColumns.EVENTS && !bulletin.origins().isEmpty();
    return delaysMayServe && bulletin.readings().isEmpty()
        ? builder.eventsAlone(COLUMNS)
        : builder.table(path.toString(), COLUMNS, false, warnings);
  }

  /** Whether events serve both with origins and without. */
  private boolean usesAnyOrigin() {
    return required == RequiredColumns.EVENTS || required == RequiredColumns.WAVEFORMS;
  }

  private static boolean isDated(Reading.Origin origin) {
    return !origin.time().equals(Reading.Origin.UNDATED);
  }

  private int number(Reading.Origin origin, Instant arrival) {
    Position position =
        Double.isFinite(origin.latitude() + origin.longitude() + origin.depth())
            ? PickTableBuilder.hypocentre(
                origin.place(), origin.latitude(), origin.longitude(), origin.depth())
            : null;
    Instant zero =
        isDated(origin)
            ? origin.time()
            : firstArrivals.computeIfAbsent(origin.event(), _ -> arrival);
    // A place without a time gives no travel times, so such an event has to be located.
    boolean kept = isDated(origin) || !usesAnyOrigin();
    return builder.number(origin.place(), new Event(origin.event(), kept ? position : null, zero));
  }

  private void add(Reading reading, boolean locating) {
    Reading.Origin origin = reading.origin();
    Instant arrival = reading.arrival();
    if (!isDated(origin) && arrival == null) {
      return;
    }
    Instant when = arrival != null ? arrival : origin.time();
    int event = number(origin, when);
    PickTableBuilder.Station station = builder.find(reading.place(), reading.station(), when);
    Position site = station.site();
    List<String> cells = new ArrayList<>(originCells.computeIfAbsent(origin, BulletinPicks::cells));
    cells.addAll(
        List.of(
            station.name(),
            site == null ? "" : cell(site.latitude()),
            site == null ? "" : cell(site.longitude()),
            cell(station.elevation()),
            reading.phase(),
            arrival == null ? "" : Times.show(arrival),
            cell(reading.sigma())));
    builder.add(
        reading.place(),
        event,
        station,
        reading.phase(),
        builder.since(event, isDated(origin) || locating ? arrival : null),
        reading.sigma(),
        cells);
  }

  private static List<String> cells(Reading.Origin origin) {
    return List.of(
        origin.event(),
        PickFiles.cell(origin.latitude()),
        PickFiles.cell(origin.longitude()),
        PickFiles.cell(origin.depth()),
        isDated(origin) ? Times.show(origin.time()) : "");
  }

  private String cell(Double value) {
    return numberCells.computeIfAbsent(value, PickFiles::cell);
  }
}
