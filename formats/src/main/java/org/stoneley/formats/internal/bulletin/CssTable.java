package org.stoneley.formats.internal.bulletin;

import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.stoneley.formats.internal.io.TextLine;
import org.stoneley.formats.internal.table.Table;

/** A CSS3.0 table: a flat file in the schema's order, or a table with the schema's names on top. */
final class CssTable {
  /** The leading columns of each flat file. None may hold a space. A row may end at the bar. */
  private static final Map<String, String> SCHEMA =
      Map.of(
          "origin", "lat lon depth time orid | evid",
          "assoc", "arid orid sta phase | belief delta seaz esaz timeres timedef",
          "arrival", "sta time arid jdate stassid chanid chan iphase stype deltim |",
          "event", "evid evname prefor |",
          "site", "sta ondate offdate lat lon elev |",
          "sitechan", "sta chan ondate chanid offdate ctype edepth |");

  /** The null of coordinates and depths. That of dates, errors and keys is -1. */
  private static final double NULL = -999;

  private static final double NULL_TIME = -9_999_999_999.0;

  private static final Pattern FIXED_EVENT =
      Pattern.compile("[- \\d]{7}\\d .{15} [- \\d]{7}\\d(\\s|$)");

  /** The year 5138. */
  private static final double LATEST = 1e11;

  /** A row. {@code line} names its place, and need not hold its text. */
  record Entry(TextLine line, Map<String, String> cells) {
    String text(String column) {
      return cells.getOrDefault(column, "");
    }

    /** Whether a key or a name is null. */
    boolean lacks(String column) {
      return text(column).matches("|-|-1");
    }

    /** A number, or NaN for a null. */
    double optional(String column) {
      double value = text(column).matches("|-") ? Double.NaN : line.value(text(column), column);
      return value == NULL ? Double.NaN : value;
    }

    @Nullable Instant time() {
      double seconds = optional("time");
      if (Math.abs(seconds) > LATEST) {
        throw line.error("the time is " + text("time") + ". Give seconds since 1970.");
      }
      return seconds > NULL_TIME ? Times.after(Instant.EPOCH, seconds) : null;
    }
  }

  private CssTable() {}

  /** Whether the first lines have a site table's names, or a station and its first day. */
  static boolean isSiteTable(List<TextLine> lines) {
    return hasSiteNames(lines)
        || lines.stream()
            .limit(20)
            .anyMatch(line -> line.text().matches("\\s*\\S+\\s+-?\\d+\\s.*"));
  }

  static boolean hasSiteNames(List<TextLine> lines) {
    return lines.stream()
        .limit(20)
        .anyMatch(line -> line.text().matches("(?i)(?=.*\\bsta\\b).*\\blat\\b.*"));
  }

  static List<Entry> read(Path file, String relation) {
    String schema = Objects.requireNonNull(SCHEMA.get(relation));
    List<String> columns = List.of(schema.split("[ |]+", 0));
    List<String> needed = List.of(schema.substring(0, schema.indexOf(" |")).split(" ", -1));
    List<Entry> entries = new ArrayList<>();
    List<TextLine> lines = TextLine.read(file);
    String[] keys = {
      columns.getFirst(),
      columns.get(relation.equals("site") ? 3 : relation.equals("event") ? 2 : 1)
    };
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
      List<String> words = relation.equals("event") ? eventCells(line) : line.words();
      if (words.size() >= needed.size()) {
        entries.add(
            new Entry(
                line,
                columns.stream()
                    .limit(words.size())
                    .collect(Collectors.toMap(c -> c, c -> words.get(columns.indexOf(c))))));
      } else if (!words.isEmpty()) {
        throw line.error(
            "a row of the %s table starts with %s.".formatted(relation, String.join(" ", needed)));
      }
    }
    return entries;
  }

  /** An event's name may hold spaces, so its row is cut by columns where it keeps to them. */
  private static List<String> eventCells(TextLine line) {
    return FIXED_EVENT.matcher(line.text()).lookingAt()
        ? List.of(line.columns(1, 8), line.columns(10, 24), line.columns(26, 33))
        : line.words();
  }
}
