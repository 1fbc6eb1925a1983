package org.stoneley.tomography.internal.picks;

import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.SequencedMap;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.stoneley.base.internal.Inputs;
import org.stoneley.base.internal.Numbers;
import org.stoneley.formats.BadInputException;
import org.stoneley.formats.internal.bulletin.Css;
import org.stoneley.formats.internal.bulletin.Isf;
import org.stoneley.formats.internal.bulletin.Reading;
import org.stoneley.formats.internal.bulletin.StationFiles;
import org.stoneley.formats.internal.bulletin.Times;
import org.stoneley.formats.internal.io.KnownFormat;
import org.stoneley.formats.internal.table.Table;

/** Reads a picks table, an ISF bulletin or CSS3.0 tables. */
public final class PickFiles {
  /** The columns of a table that is made from a bulletin. */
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

  private PickFiles() {}

  /** Whether a path holds picks in any of the three forms. */
  public static boolean holdsPicks(Path path) {
    if (Css.isDatabase(path) || (Files.isRegularFile(path) && Isf.isBulletin(path))) {
      return true;
    }
    if (!Files.isRegularFile(path)
        || !Inputs.head(path).replace("\0", "").toLowerCase(Locale.ROOT).contains("phase")) {
      return false;
    }
    try {
      Table table = Table.open(path, "phase");
      return table.has("station") || table.has("station_lat");
    } catch (BadInputException notPicks) {
      return false;
    }
  }

  public static PickTable read(
      Path path, @Nullable Path stations, RequiredColumns required, Consumer<String> warnings) {
    return KnownFormat.reading(
        path,
        "a table of picks",
        () -> gather(path, stations, required, warnings),
        KnownFormat.ISF);
  }

  private static PickTable gather(
      Path path, @Nullable Path stations, RequiredColumns required, Consumer<String> warnings) {
    Optional<Path> list = Optional.ofNullable(stations).or(() -> Css.sites(path));
    PickTableBuilder builder =
        new PickTableBuilder(required, list.map(file -> StationFiles.read(file)).orElse(null));
    if (Css.isDatabase(path)) {
      return bulletin(path, Css.read(path, warnings), required, builder, warnings);
    }
    if (Files.isDirectory(path)) {
      throw new BadInputException(
          path
              + " is a directory without CSS3.0 origin, assoc and arrival tables. Give a file of picks.");
    }
    if (Isf.isBulletin(path)) {
      return bulletin(path, Isf.read(path, warnings), required, builder, warnings);
    }
    Inputs.requireHeap(path, Inputs.size(path));
    return new CsvPicks(
            path.toString(),
            columns -> Table.open(path, columns),
            required,
            list.isPresent(),
            builder)
        .read(warnings);
  }

  /** Reads columns of cells in memory, each under its name, by the rules of a picks table. */
  public static PickTable read(
      SequencedMap<String, List<String>> columns,
      @Nullable Path stations,
      RequiredColumns required,
      Consumer<String> warnings) {
    String name = "The table of picks";
    List<String> header = List.copyOf(columns.keySet());
    List<List<String>> rows =
        IntStream.range(0, columns.values().stream().mapToInt(List::size).max().orElse(0))
            .mapToObj(i -> columns.values().stream().map(cells -> cells.get(i)).toList())
            .toList();
    PickTableBuilder builder =
        new PickTableBuilder(required, stations == null ? null : StationFiles.read(stations));
    return new CsvPicks(
            name,
            wanted -> Table.of(name, header, rows, wanted),
            required,
            stations != null,
            builder)
        .read(warnings);
  }

  private static PickTable bulletin(
      Path path,
      List<Reading> readings,
      RequiredColumns required,
      PickTableBuilder builder,
      Consumer<String> warnings) {
    Map<String, Instant> firstArrivals = new HashMap<>();
    for (Reading reading : readings) {
      Reading.Origin origin = reading.origin();
      boolean placed = Double.isFinite(origin.latitude() + origin.longitude() + origin.depth());
      Position position =
          placed
              ? PickTableBuilder.hypocentre(
                  origin.place(), origin.latitude(), origin.longitude(), origin.depth())
              : null;
      Instant arrival = reading.arrival();
      boolean dated = !origin.time().equals(Reading.Origin.UNDATED);
      if (!dated && arrival == null) {
        continue;
      }
      // With no origin time there are no travel times, but the event can still be located.
      Instant zero =
          dated ? origin.time() : firstArrivals.computeIfAbsent(origin.event(), _ -> arrival);
      int event = builder.number(origin.place(), new Event(origin.event(), position, zero));
      PickTableBuilder.Station station =
          builder.find(reading.place(), reading.station(), arrival != null ? arrival : zero);
      Position site = station.site();
      List<String> cells =
          List.of(
              origin.event(),
              cell(origin.latitude()),
              cell(origin.longitude()),
              cell(origin.depth()),
              dated ? Times.show(zero) : "",
              station.name(),
              site == null ? "" : cell(site.latitude()),
              site == null ? "" : cell(site.longitude()),
              cell(station.elevation()),
              reading.phase(),
              arrival == null ? "" : Times.show(arrival),
              cell(reading.sigma()));
      builder.add(
          reading.place(),
          event,
          station,
          reading.phase(),
          builder.since(event, dated || required == RequiredColumns.ARRIVALS ? arrival : null),
          reading.sigma(),
          cells);
    }
    return builder.table(path.toString(), COLUMNS, false, warnings);
  }

  static String cell(double value) {
    return Double.isNaN(value) ? "" : Numbers.number(value);
  }
}
