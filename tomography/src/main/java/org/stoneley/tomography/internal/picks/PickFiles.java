package org.stoneley.tomography.internal.picks;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.SequencedMap;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.stoneley.base.internal.Inputs;
import org.stoneley.base.internal.Numbers;
import org.stoneley.formats.BadInputException;
import org.stoneley.formats.internal.bulletin.Css;
import org.stoneley.formats.internal.bulletin.Isf;
import org.stoneley.formats.internal.bulletin.LocalBulletin;
import org.stoneley.formats.internal.bulletin.StationFiles;
import org.stoneley.formats.internal.bulletin.StationList;
import org.stoneley.formats.internal.io.KnownFormat;
import org.stoneley.formats.internal.table.Table;

/** Reads a picks table, an ISF bulletin, CSS3.0 tables or a {@link LocalBulletin}. */
public final class PickFiles {
  private PickFiles() {}

  /** Whether a path holds picks in any of those forms. */
  public static boolean holdsPicks(Path path) {
    if (Css.isDatabase(path)
        || (Files.isRegularFile(path) && Isf.isBulletin(path))
        || LocalBulletin.isOne(path)) {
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
        KnownFormat.ISF,
        KnownFormat.QUAKEML);
  }

  private static PickTable gather(
      Path path, @Nullable Path stations, RequiredColumns required, Consumer<String> warnings) {
    StationList list = stationsOf(path, stations);
    BulletinPicks bulletin = new BulletinPicks(path, required, list, warnings);
    if (Css.isDatabase(path)) {
      return bulletin.of(Css.read(path, warnings));
    }
    if (Files.isDirectory(path)) {
      throw new BadInputException(
          path
              + " is a directory without CSS3.0 origin, assoc and arrival tables. Give a file of picks.");
    }
    if (Isf.isBulletin(path)) {
      return bulletin.of(Isf.read(path, warnings));
    }
    if (LocalBulletin.isOne(path)) {
      return bulletin.of(LocalBulletin.read(path, warnings));
    }
    if (HypoDdEvents.starts(path)) {
      if (required != RequiredColumns.EVENTS) {
        throw new BadInputException(
            path + " is hypoDD's list of events, which has no picks. Give its phase file.");
      }
      return bulletin.of(HypoDdEvents.read(path));
    }
    Inputs.requireHeap(path, Inputs.size(path));
    return table(path.toString(), columns -> Table.open(path, columns), required, list, warnings);
  }

  /** The list of stations that is given, or else one that lies beside CSS3.0 tables. */
  private static @Nullable StationList stationsOf(Path path, @Nullable Path stations) {
    return Optional.ofNullable(stations)
        .or(() -> Css.sites(path))
        .map(file -> StationFiles.read(file))
        .orElse(null);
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
    return table(
        name,
        wanted -> Table.of(name, header, rows, wanted),
        required,
        stations == null ? null : StationFiles.read(stations),
        warnings);
  }

  /** A table that is to give events has their origins, or else only arrival times. */
  private static RequiredColumns settled(RequiredColumns required, Function<String[], Table> open) {
    if (required != RequiredColumns.EVENTS) {
      return required;
    }
    return open.apply(new String[] {"event", "phase"}).has("event_lat")
        ? RequiredColumns.TRAVEL_TIMES
        : RequiredColumns.ARRIVALS;
  }

  private static PickTable table(
      String name,
      Function<String[], Table> open,
      RequiredColumns required,
      @Nullable StationList stations,
      Consumer<String> warnings) {
    RequiredColumns need = settled(required, open);
    boolean locates = required == RequiredColumns.EVENTS && need == RequiredColumns.TRAVEL_TIMES;
    return new CsvPicks(
            name, open, need, stations != null, locates, new PickTableBuilder(need, stations))
        .read(warnings);
  }

  static String cell(double value) {
    return Double.isNaN(value) ? "" : Numbers.number(value);
  }
}
