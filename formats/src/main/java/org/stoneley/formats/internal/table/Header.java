package org.stoneley.formats.internal.table;

import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A table's column names. One may have any case, a unit in brackets, and spaces for underscores.
 */
final class Header {
  private static final Pattern WITH_UNIT = Pattern.compile("(.*)[(\\[]([^()\\[\\]]*+)[)\\]]");
  private static final Pattern UNIT_AT_END =
      Pattern.compile("_([kcm]?m|met(er|re)s?|ft|feet|m?s(ecs?)?|seconds|min)$");
  private static final int TWICE = -1;

  private record Name(String words, Optional<String> unit) {
    static Name of(String cell) {
      Matcher parts = cell.endsWith(")") || cell.endsWith("]") ? WITH_UNIT.matcher(cell) : null;
      return parts != null && parts.matches()
          ? new Name(parts.group(1), Optional.of(parts.group(2).strip()))
          : new Name(cell, Optional.empty());
    }

    String key() {
      // NumPy writes its header as a comment.
      return (words.startsWith("#") ? words.substring(1) : words).strip().toLowerCase(Locale.ROOT);
    }

    String joined() {
      return key().replace(' ', '_').replace('-', '_');
    }
  }

  final List<String> cells;
  private final Map<String, Integer> places = new HashMap<>();
  private final Map<String, Integer> inWords = new HashMap<>();

  Header(List<String> cells) {
    this.cells = cells;
    for (int i = 0; i < cells.size(); i++) {
      Name name = Name.of(cells.get(i));
      String joined = name.joined();
      places.merge(name.key(), i, (_, _) -> TWICE);
      if (!joined.equals(name.key())) {
        inWords.merge(joined, i, (_, _) -> TWICE);
      }
      if (name.unit.isPresent()) {
        inWords.merge(joined + "_" + name.unit.get().toLowerCase(Locale.ROOT), i, (_, _) -> TWICE);
      }
    }
    // Beside event_lat, a column Event Lat is the user's own.
    inWords.keySet().removeAll(places.keySet());
    places.putAll(inWords);
  }

  void preferExact(List<String> rivals) {
    if (rivals.stream().anyMatch(column -> has(column) && !inWords.containsKey(column))) {
      rivals.stream().filter(inWords::containsKey).forEach(places::remove);
    }
  }

  boolean has(String column) {
    return places.containsKey(column);
  }

  /** Negative unless exactly one column has this name. */
  int index(String column) {
    return places.getOrDefault(column, TWICE);
  }

  Optional<String> unit(int column) {
    return Name.of(cells.get(column)).unit;
  }

  /** The first cell with a column's name in any unit or none. It may leave out "station". */
  Optional<String> inAnyUnit(String column) {
    String stem = withoutUnit(column);
    List<String> names = List.of(stem, stem.replaceFirst("^station_", ""));
    return cells.stream()
        .filter(cell -> names.contains(withoutUnit(Name.of(cell).joined())))
        .findFirst();
  }

  private static String withoutUnit(String name) {
    return UNIT_AT_END.matcher(name).replaceFirst("");
  }
}
