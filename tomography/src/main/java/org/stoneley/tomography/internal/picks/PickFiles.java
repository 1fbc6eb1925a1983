package org.stoneley.tomography.internal.picks;

import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.stoneley.formats.BadInputException;
import org.stoneley.formats.internal.bulletin.Css;
import org.stoneley.formats.internal.bulletin.Isf;
import org.stoneley.formats.internal.bulletin.Reading;
import org.stoneley.formats.internal.bulletin.StationFiles;
import org.stoneley.formats.internal.bulletin.Times;
import org.stoneley.formats.internal.io.Inputs;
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
      Path path, @Nullable Path stations, Need need, Consumer<String> warnings) {
    Optional<Path> list = Optional.ofNullable(stations).or(() -> Css.sites(path));
    Gatherer gatherer =
        new Gatherer(need, list.map(file -> StationFiles.read(file, warnings)).orElse(null));
    if (Css.isDatabase(path)) {
      return bulletin(path, Css.read(path, warnings), gatherer);
    }
    if (Files.isDirectory(path)) {
      throw new BadInputException(
          path
              + " is a directory without CSS3.0 origin, assoc and arrival tables. Give a file of picks.");
    }
    return Isf.isBulletin(path)
        ? bulletin(path, Isf.read(path), gatherer)
        : new CsvPicks(path, need, list.isPresent(), gatherer).read(warnings);
  }

  private static PickTable bulletin(Path path, List<Reading> readings, Gatherer gatherer) {
    for (Reading reading : readings) {
      Reading.Origin origin = reading.origin();
      boolean placed = Double.isFinite(origin.latitude() + origin.longitude() + origin.depth());
      Position position =
          placed
              ? Gatherer.hypocentre(
                  origin.place(), origin.latitude(), origin.longitude(), origin.depth())
              : null;
      int event =
          gatherer.number(origin.place(), new Event(origin.event(), position, origin.time()));
      Position site = gatherer.find(reading.place(), reading.station(), origin.time());
      Instant arrival = reading.arrival();
      List<String> cells =
          List.of(
              origin.event(),
              cell(origin.latitude()),
              cell(origin.longitude()),
              cell(origin.depth()),
              Times.show(origin.time()),
              reading.station(),
              site == null ? "" : cell(site.latitude()),
              site == null ? "" : cell(site.longitude()),
              site == null ? "" : cell(-1000 * site.depth()),
              reading.phase(),
              arrival == null ? "" : Times.show(arrival),
              cell(reading.sigma()));
      gatherer.add(
          reading.place(),
          event,
          reading.station(),
          site,
          reading.phase(),
          gatherer.since(event, arrival),
          reading.sigma(),
          cells);
    }
    return gatherer.table(path, COLUMNS, false);
  }

  private static String cell(double value) {
    return Double.isNaN(value) ? "" : Inputs.number(value);
  }
}
