package org.stoneley.waves.internal.input;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;
import org.stoneley.earth.internal.Vec3;
import org.stoneley.formats.BadInputException;
import org.stoneley.formats.internal.table.Row;
import org.stoneley.formats.internal.table.Table;
import org.stoneley.waves.internal.problem.Receiver.Recording;

/** Reads a CSV table of receivers. */
final class StationFile {
  private static final List<String> AXES = List.of("x", "y", "z");
  private static final List<String> DIRECTIONS = List.of("north", "east", "depth");

  private StationFile() {}

  /** Reads the file that a {@code [[receivers]]} table names. */
  static List<Station> read(TomlTable receivers, int limit) {
    return receivers.file("file", path -> read(path, receivers, limit));
  }

  private static List<Station> read(Path path, TomlTable receivers, int limit) {
    Table csv = open(path);
    List<String> axes = AXES.stream().allMatch(csv::has) ? AXES : DIRECTIONS;
    axes.forEach(axis -> csv.expectUnit(axis, "m", "metres", "meters", "metre", "meter"));
    Optional<String> names = Stream.of("name", "station", "receiver").filter(csv::has).findFirst();
    if (names.isEmpty()
        && !receivers.has("name")
        && csv.header().stream().filter(h -> !h.isEmpty()).count() > 3) {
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

  private static Table open(Path path) {
    try {
      return open(path, AXES);
    } catch (BadInputException withoutAxes) {
      try {
        return open(path, DIRECTIONS);
      } catch (BadInputException _) {
        throw withoutAxes;
      }
    }
  }

  private static Table open(Path path, List<String> columns) {
    return Table.open(path, columns.toArray(String[]::new));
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
