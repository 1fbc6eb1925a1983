package org.stoneley.tomography;

import java.math.BigDecimal;
import java.nio.file.Path;
import java.time.Instant;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Objects;
import java.util.SequencedMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.stoneley.base.Listener;
import org.stoneley.base.PhaseArrival;
import org.stoneley.formats.BadInputException;
import org.stoneley.formats.internal.bulletin.StationFiles;
import org.stoneley.formats.internal.bulletin.StationList;
import org.stoneley.formats.internal.bulletin.Times;
import org.stoneley.parallel.task.Tasks;
import org.stoneley.tomography.internal.picks.Event;
import org.stoneley.tomography.internal.picks.Pick;
import org.stoneley.tomography.internal.picks.PickFiles;
import org.stoneley.tomography.internal.picks.PickTable;
import org.stoneley.tomography.internal.picks.Position;
import org.stoneley.tomography.internal.picks.RequiredColumns;

/**
 * Arrival times of phases at stations: a picks table, QuakeML, an ISF bulletin, CSS3.0 tables, the
 * files of hypoDD and NonLinLoc, or arrays. It is immutable. Each job reads it afresh, and throws
 * {@link BadInputException} if it lacks what that job needs.
 *
 * <pre>{@code
 * Picks bulletin = Picks.in(Path.of("2024.isf")).withStations(Path.of("stations.xml"));
 * Picks own =
 *     Picks.ofColumns()
 *         .column("event", "A", "A")
 *         .column("phase", "P", "S")
 *         .column("station_lat", 38.1, 38.1)
 *         .column("station_lon", 15.2, 15.2)
 *         .column("arrival_time", first, second);
 * }</pre>
 */
public final class Picks {
  private final @Nullable Path file;
  private final SequencedMap<String, List<String>> columns;
  private final @Nullable Path stations;

  private Picks(
      @Nullable Path file, SequencedMap<String, List<String>> columns, @Nullable Path stations) {
    this.file = file;
    this.columns = columns;
    this.stations = stations;
  }

  /** The picks in a file, or in a folder of CSS3.0 tables. */
  public static Picks in(Path file) {
    return new Picks(file, new LinkedHashMap<>(), null);
  }

  /**
   * A table with no columns yet. They have the names, units and rules of those in a file, and an
   * entry for each pick. A refusal gives the column and the index.
   */
  public static Picks ofColumns() {
    return new Picks(null, new LinkedHashMap<>(), null);
  }

  /** Adds or replaces a column of text, such as {@code phase}. An empty entry has no value. */
  public Picks column(String name, String... values) {
    return with(name, Stream.of(values).map(String::strip));
  }

  /** Adds or replaces a column of numbers, such as {@code station_lat}. NaN is no value. */
  public Picks column(String name, double... values) {
    return with(
        name,
        Arrays.stream(values)
            .mapToObj(value ->
                Double.isFinite(value)
                    ? BigDecimal.valueOf(value).stripTrailingZeros().toPlainString()
                    : Double.isNaN(value) ? "" : Double.toString(value)));
  }

  /** Adds or replaces a column of times, such as {@code arrival_time}. Null is no value. */
  public Picks column(String name, @Nullable Instant... values) {
    return with(name, Arrays.stream(values).map(time -> Objects.toString(time, "")));
  }

  private Picks with(String name, Stream<String> values) {
    if (file != null) {
      throw new IllegalStateException("Only picks from ofColumns() take columns");
    }
    SequencedMap<String, List<String>> more = new LinkedHashMap<>(columns);
    List<String> cells = values.toList();
    more.put(name, cells);
    more.forEach((other, its) -> {
      if (its.size() != cells.size()) {
        throw new BadInputException(
            "The column %s has %s entries, and %s has %s. Give each one entry for every pick."
                .formatted(name, cells.size(), other, its.size()));
      }
    });
    return new Picks(null, more, stations);
  }

  /** The same picks, with a list of stations for those that have no coordinates. */
  public Picks withStations(Path list) {
    return new Picks(file, columns, list);
  }

  /** Each pick's travel time, or NaN where there is no ray. {@link TravelTimes} has the options. */
  public double[] predict(Model model, Tasks tasks) {
    return TravelTimes.of(this, model).run(tasks).seconds();
  }

  /** Locates each event from its arrival times alone. {@link Locator} has the options. */
  public List<Location> locate(Model model, Tasks tasks) {
    return Locator.of(this, model).run(tasks).events();
  }

  /**
   * The picks that have a time, as templates and delays take them. Stations need no coordinates.
   */
  public List<PhaseArrival> arrivals(Listener listener) {
    PickTable table = read(RequiredColumns.WAVEFORMS, listener);
    return table.picks().stream()
        .filter(pick -> !Double.isNaN(pick.time()))
        .map(pick -> arrival(pick, table.events().get(pick.event())))
        .toList();
  }

  private static PhaseArrival arrival(Pick pick, Event event) {
    Position at = event.position();
    Position site = pick.site();
    return new PhaseArrival(
        event.name(),
        pick.station(),
        pick.phaseName(),
        Times.after(event.zero(), pick.time()),
        pick.sigma(),
        at == null
            ? null
            : new PhaseArrival.Hypocentre(at.latitude(), at.longitude(), at.depth(), event.zero()),
        site.equals(Pick.NO_SITE)
            ? null
            : new PhaseArrival.Site(site.latitude(), site.longitude(), -1000 * site.depth()));
  }

  PickTable read(RequiredColumns required, Listener listener) {
    return file == null
        ? PickFiles.read(columns, stations, required, listener::warning)
        : PickFiles.read(file, stations, required, listener::warning);
  }

  @Nullable StationList stationList() {
    return stations == null ? null : StationFiles.read(stations);
  }

  /** The files that a job on these picks and a model reads, and so must not replace. */
  List<Path> inputsWith(Model model) {
    return Stream.concat(
            Stream.of(file, stations).filter(Objects::nonNull), model.inputs().stream())
        .toList();
  }
}
