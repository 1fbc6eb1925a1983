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

  private static final List<List<String>> HEADERS_2D =
      List.of(List.of("x", "z"), List.of("x", "depth"));

  private static final List<List<String>> ANY_HEADERS =
      Stream.concat(HEADERS.stream(), HEADERS_2D.stream()).toList();

  private StationFile() {}

  /** Reads the file that a {@code [[receivers]]} table names. */
  static List<Station> read(TomlTable receivers, int limit, boolean uneven) {
    List<List<String>> headers = receivers.is2D() ? HEADERS_2D : HEADERS;
    if (uneven
        && !receivers.has("below_surface")
        && receivers.file("file", path -> axes(open(path, headers), headers)).contains("depth")) {
      throw receivers.error(
          "below_surface",
          "missing. The file's depths may be z, or count from the surface: give false or true.");
    }
    return receivers.file("file", path -> read(open(path, headers), headers, receivers, limit));
  }

  private static List<Station> read(
      Table csv, List<List<String>> headers, TomlTable receivers, int limit) {
    List<String> axes = axes(csv, headers);
    if (receivers.is2D() && csv.has("y")) {
      throw csv.error(
          "there is a column y, and the case is 2D. Remove it, or give the domain a y.");
    }
    Optional<String> names = Stream.of("name", "station", "receiver").filter(csv::has).findFirst();
    if (names.isEmpty()
        && !receivers.has("name")
        && csv.header().stream().filter(h -> !h.isEmpty()).count()
            > axes.size() + (csv.has("record") ? 1 : 0)) {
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
              new Vec3(
                  row.number(axes.getFirst()),
                  axes.size() == 2 ? 0 : row.number(axes.get(1)),
                  row.number(axes.getLast())),
              recording(row),
              cause -> receivers.error("file", String.valueOf(row.error(cause).getMessage()))));
    });
    if (stations.isEmpty()) {
      throw csv.error("there are no rows below the header. Add one for each receiver.");
    }
    return stations;
  }

  /** A table of 3D or 2D positions. */
  static Table open(Path path) {
    return open(path, ANY_HEADERS);
  }

  private static Table open(Path path, List<List<String>> headers) {
    List<BadInputException> refusals = new ArrayList<>();
    for (List<String> header : headers) {
      try {
        return Table.open(path, header.toArray(String[]::new));
      } catch (BadInputException e) {
        refusals.add(e);
      }
    }
    throw refusals.getFirst();
  }

  /** The columns of the coordinates in an open table. */
  static List<String> axes(Table csv) {
    return axes(csv, ANY_HEADERS);
  }

  private static List<String> axes(Table csv, List<List<String>> headers) {
    List<String> axes =
        headers.stream()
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
