package org.stoneley.formats.internal.bulletin;

import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import org.stoneley.formats.internal.io.TextLine;
import org.stoneley.formats.internal.table.Table;

/** A CSS3.0 table: a flat file in the schema's order, or a table with the schema's names on top. */
final class CssTable {
  /** The leading columns of each flat file. None of them may hold a space or be empty. */
  private static final Map<String, List<String>> SCHEMA =
      Map.of(
          "origin", List.of("lat", "lon", "depth", "time", "orid"),
          "assoc", List.of("arid", "orid", "sta", "phase"),
          "arrival",
              List.of(
                  "sta", "time", "arid", "jdate", "stassid", "chanid", "chan", "iphase", "stype",
                  "deltim"),
          "site", List.of("sta", "ondate", "offdate", "lat", "lon", "elev"));

  /** The year 5138. */
  private static final double LATEST = 1e11;

  /** A row. {@code line} names its place, and need not hold its text. */
  record Entry(TextLine line, Map<String, String> cells) {
    String text(String column) {
      return cells.getOrDefault(column, "");
    }

    double number(String column) {
      return line.value(text(column), column);
    }

    /** NaN for the schema's null, which is -1 or -999. */
    double optional(String column, double absent) {
      return text(column).isEmpty() || number(column) == absent ? Double.NaN : number(column);
    }

    Instant time() {
      if (Math.abs(number("time")) > LATEST) {
        throw line.error("the time is " + text("time") + ". Give seconds since 1970.");
      }
      return Times.after(Instant.EPOCH, number("time"));
    }
  }

  private CssTable() {}

  /** Whether the first lines have a site table's names, or a station and its first day. */
  static boolean isSiteTable(List<TextLine> lines) {
    return lines.stream()
        .limit(20)
        .anyMatch(line ->
            line.text().matches("(?i)(?=.*\\bsta\\b).*\\blat\\b.*|\\s*\\S+\\s+-?\\d+\\s.*"));
  }

  static List<Entry> read(Path file, String relation) {
    List<String> columns = Objects.requireNonNull(SCHEMA.get(relation));
    List<Entry> entries = new ArrayList<>();
    List<TextLine> lines = TextLine.read(file);
    String[] keys = {columns.getFirst(), columns.get(relation.equals("site") ? 3 : 1)};
    if (lines.stream()
        .limit(20)
        .anyMatch(line ->
            line.text().matches("(?i).*\\b%s\\b.*".formatted(keys[1]))
                && line.text().matches("(?i).*\\b%s\\b.*".formatted(keys[0])))) {
      Table.open(file, keys)
          .forEach(row ->
              entries.add(
                  new Entry(
                      new TextLine(file, (int) row.line(), ""),
                      columns.stream().collect(Collectors.toMap(c -> c, row::text)))));
      return entries;
    }
    for (TextLine line : lines) {
      List<String> words = line.words();
      if (words.size() >= columns.size()) {
        entries.add(
            new Entry(
                line,
                columns.stream()
                    .collect(Collectors.toMap(c -> c, c -> words.get(columns.indexOf(c))))));
      } else if (!words.isEmpty()) {
        throw line.error(
            "a row of the %s table starts with %s.".formatted(relation, String.join(" ", columns)));
      }
    }
    return entries;
  }
}
