package org.stoneley.waves.internal.input;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.stream.Stream;
import org.stoneley.base.Vec3;
import org.stoneley.formats.BadInputException;
import org.stoneley.formats.internal.table.Row;
import org.stoneley.formats.internal.table.Table;
import org.stoneley.propagation.Receiver.Recording;

/** Reads a CSV table of receivers or of shots. */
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
    List<List<String>> headers = headers(receivers, uneven);
    return receivers.file("file", path -> read(open(path, headers), headers, receivers, limit));
  }

  /** Reads the file that a {@code [survey]} table names. */
  static List<Vec3> shots(TomlTable survey, int limit, boolean uneven) {
    List<List<String>> headers = headers(survey, uneven);
    return survey.file(
        "file",
        path -> {
          Table csv = open(path, headers);
          return rows(csv, axes(csv, headers, survey), "shot", limit, (_, position) -> position);
        });
  }

  private static List<List<String>> headers(TomlTable table, boolean uneven) {
    List<List<String>> headers = table.is2D() ? HEADERS_2D : HEADERS;
    if (uneven
        && !table.has("below_surface")
        && table.file("file", path -> axes(open(path, headers), headers)).contains("depth")) {
      throw table.error(
          "below_surface",
          "missing. The file's depths may be z, or count from the surface: give false or true.");
    }
    return headers;
  }

  private static List<Station> read(
      Table csv, List<List<String>> headers, TomlTable receivers, int limit) {
    List<String> axes = axes(csv, headers, receivers);
    Optional<String> names = Stream.of("name", "station", "receiver").filter(csv::has).findFirst();
    if (names.isEmpty()
        && !receivers.has("name")
        && csv.header().stream().filter(h -> !h.isEmpty()).count()
            > axes.size() + (csv.has("record") ? 1 : 0)) {
      receivers.warn("file", "no column is called name, so the receivers are numbered.");
    }
    return rows(
        csv,
        axes,
        "receiver",
        limit,
        (row, position) -> {
          String name = names.map(row::text).orElse("");
          if (names.isPresent() && name.isEmpty()) {
            throw row.error("the name is empty. Name every row, or remove the column.");
          }
          return new Station(
              name,
              position,
              recording(row),
              cause -> receivers.error("file", String.valueOf(row.error(cause).getMessage())));
        });
  }

  private static <T> List<T> rows(
      Table csv, List<String> axes, String kind, int limit, BiFunction<Row, Vec3, T> reader) {
    List<T> read = new ArrayList<>();
    csv.forEach(row -> {
      if (read.size() == limit) {
        throw row.error("there are too many " + kind + "s: the limit is " + limit + ".");
      }
      double x = row.number(axes.getFirst());
      double y = axes.size() == 2 ? 0 : row.number(axes.get(1));
      read.add(reader.apply(row, new Vec3(x, y, row.number(axes.getLast()))));
    });
    if (read.isEmpty()) {
      throw csv.error("there are no rows below the header. Add one for each " + kind + ".");
    }
    return read;
  }

  private static List<String> axes(Table csv, List<List<String>> headers, TomlTable table) {
    List<String> axes = axes(csv, headers);
    if (table.is2D() && csv.has("y")) {
      throw csv.error(
          "there is a column y, and the case is 2D. Remove it, or give the domain a y.");
    }
    return axes;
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
