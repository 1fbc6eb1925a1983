package org.stoneley.waves.internal.input;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;
import org.stoneley.base.Vec3;
import org.stoneley.formats.BadInputException;
import org.stoneley.formats.internal.table.Row;
import org.stoneley.formats.internal.table.Table;
import org.stoneley.propagation.Receiver.Recording;

/** Reads a CSV table of receivers. */
final class StationFile {
  private static final List<List<String>> HEADERS =
      List.of(
          List.of("x", "y", "z"),
          List.of("x", "y", "depth"),
          List.of("north", "east", "depth"),
          List.of("northing", "easting", "depth"));

  private StationFile() {}

  /** Reads the file that a {@code [[receivers]]} table names. */
  static List<Station> read(TomlTable receivers, int limit, boolean uneven) {
    if (uneven
        && !receivers.has("below_surface")
        && receivers.file("file", path -> axes(open(path))).contains("depth")) {
      throw receivers.error(
          "below_surface",
          "missing. The file's depths may be z, or count from the surface: give false or true.");
    }
    return receivers.file("file", path -> read(path, receivers, limit));
  }

  private static List<Station> read(Path path, TomlTable receivers, int limit) {
    Table csv = open(path);
    List<String> axes = axes(csv);
    Optional<String> names = Stream.of("name", "station", "receiver").filter(csv::has).findFirst();
    if (names.isEmpty()
        && !receivers.has("name")
        && csv.header().stream().filter(h -> !h.isEmpty()).count() > (csv.has("record") ? 4 : 3)) {
      receivers.warn("file", "no column is called name, so the receivers are numbered.");
    }
    List<Station> stations = new ArrayList<>();
    csv.forEach(row -> {
      if (stations.size() == limit) {
        throw row.error("there are too many receivers: the limit is " + limit + ".");
      }
      String name = names.map(row::text).orElse("");
      if (names.isPresent() && name.isEmpty()) {
        throw row.error("the name is empty. Name every row, or remove the column.");
      }
      stations.add(
          new Station(
              name,
              Vec3.of(axes.stream().mapToDouble(row::number).toArray()),
              recording(row),
              cause -> receivers.error("file", String.valueOf(row.error(cause).getMessage()))));
    });
    if (stations.isEmpty()) {
      throw csv.error("there are no rows below the header. Add one for each receiver.");
    }
    return stations;
  }

  static Table open(Path path) {
    List<BadInputException> refusals = new ArrayList<>();
    for (List<String> header : HEADERS) {
      try {
        return Table.open(path, header.toArray(String[]::new));
      } catch (BadInputException e) {
        refusals.add(e);
      }
    }
    throw refusals.getFirst();
  }

  /** The columns of x, y and z in an open table. */
  static List<String> axes(Table csv) {
    List<String> axes =
        HEADERS.stream()
            .filter(header -> header.stream().allMatch(csv::has))
            .findFirst()
            .orElseThrow();
    axes.forEach(axis -> csv.expectUnit(axis, "m", "metres", "meters", "metre", "meter"));
    return axes;
  }

  private static Optional<Recording> recording(Row row) {
    String word = row.text("record");
    if (word.isEmpty()) {
      return Optional.empty();
    }
    if (!Recording.KEYS.contains(word.toLowerCase(Locale.ROOT))) {
      throw row.error(
          "the record \"" + word + "\" is unknown. " + Spelling.suggest(word, Recording.KEYS));
    }
    return Optional.of(Recording.named(word));
  }
}
