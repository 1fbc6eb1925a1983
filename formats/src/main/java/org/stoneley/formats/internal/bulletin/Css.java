package org.stoneley.formats.internal.bulletin;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.stoneley.base.internal.Inputs;
import org.stoneley.formats.BadInputException;
import org.stoneley.formats.internal.bulletin.CssTable.Entry;
import org.stoneley.formats.internal.bulletin.Reading.Origin;

/** Joins the origin, assoc and arrival tables of a CSS3.0 database. Each origin is an event. */
public final class Css {
  /** As in db.origin, origins.txt or db_origin.csv. */
  private static final Pattern NAME =
      Pattern.compile("(.*\\.|.*(?=\\w+\\.))(origin|assoc|arrival)(s?(?:\\.\\w+)?)");

  private Css() {}

  /** Whether a path is a folder with the three tables, or is one of the three. */
  public static boolean isDatabase(Path path) {
    return member(path).isPresent();
  }

  /**
   * The associated arrivals whose times may be used. With an event table, only those of preferred
   * origins.
   */
  public static List<Reading> read(Path path, Consumer<String> warnings) {
    Path member = member(path).orElseThrow();
    Map<String, Entry> origins = byKey(table(member, "origin"), "origin", "orid");
    Map<String, Entry> arrivals = byKey(table(member, "arrival"), "arrival", "arid");
    Set<String> preferred = preferred(table(member, "event"), origins);
    Set<String> unused = new HashSet<>(arrivals.keySet());
    Map<String, Origin> made = new HashMap<>();
    List<Reading> readings = new ArrayList<>();
    int undefining = 0;
    for (Entry link : CssTable.read(table(member, "assoc"), "assoc")) {
      if (link.lacks("orid") || link.lacks("arid")) {
        continue;
      }
      Entry origin = joined(link, "orid", origins);
      Entry arrival = joined(link, "arid", arrivals);
      if (!preferred.contains(link.text("orid"))) {
        continue;
      }
      unused.remove(link.text("arid"));
      // The IDC adds x, and capitals, for a choice that a locator may not change.
      if (link.text("timedef").matches("[nNxX]")) {
        undefining++;
        continue;
      }
      readings.add(
          new Reading(
              arrival.line().place(),
              made.computeIfAbsent(link.text("orid"), _ -> origin(origin)),
              StationCode.of("", arrival.text("sta")).at(null, arrival.text("chan")),
              link.lacks("phase")
                  ? arrival.text("iphase").replaceFirst("^-$", "")
                  : link.text("phase"),
              arrival.time(),
              arrival.optional("deltim") > 0 ? arrival.optional("deltim") : Double.NaN));
    }
    if (!unused.isEmpty()) {
      warnings.accept(
          "%s arrivals in %s belong to no preferred origin, and are left out."
              .formatted(unused.size(), table(member, "arrival")));
    }
    if (undefining > 0) {
      warnings.accept(
          "%s arrivals are not time-defining by their timedef in %s, and are left out."
              .formatted(undefining, table(member, "assoc")));
    }
    return readings;
  }

  /** A table's rows, without those whose key is null: Antelope marks a deleted row so. */
  private static Map<String, Entry> byKey(Path file, String relation, String key) {
    Map<String, Entry> rows = new LinkedHashMap<>();
    for (Entry row : CssTable.read(file, relation)) {
      Entry first = row.lacks(key) ? null : rows.putIfAbsent(row.text(key), row);
      if (first != null && !first.cells().equals(row.cells())) {
        throw row.line()
            .error(
                "%s %s is also that of line %s. Give each row its own."
                    .formatted(key, row.text(key), first.line().number()));
      }
    }
    return rows;
  }

  private static Entry joined(Entry link, String key, Map<String, Entry> rows) {
    Entry row = rows.get(link.text(key));
    if (row == null) {
      throw link.line()
          .error(
              "%s %s is in no other table. Export the tables together."
                  .formatted(key, link.text(key)));
    }
    return row;
  }

  /** Each event's preferred origin, or its last if it names none. With no table, every origin. */
  private static Set<String> preferred(Path events, Map<String, Entry> origins) {
    if (!Files.isRegularFile(events)) {
      return origins.keySet();
    }
    Map<String, String> last = new HashMap<>();
    origins.forEach((orid, origin) -> last.put(origin.text("evid"), orid));
    return CssTable.read(events, "event").stream()
        .map(row ->
            row.lacks("prefor") ? last.getOrDefault(row.text("evid"), "") : row.text("prefor"))
        .collect(Collectors.toSet());
  }

  private static Origin origin(Entry row) {
    Instant time = row.time();
    return new Origin(
        row.line().place(),
        row.text("orid"),
        row.optional("lat"),
        row.optional("lon"),
        row.optional("depth"),
        time == null ? Origin.UNDATED : time);
  }

  /** The site table beside the others, if there is one. */
  public static Optional<Path> sites(Path path) {
    return member(path).map(member -> table(member, "site")).filter(Files::isRegularFile);
  }

  private static Optional<Path> member(Path path) {
    if (!Files.isDirectory(path)) {
      return Optional.of(path).filter(Css::isMember);
    }
    try (Stream<Path> files = Files.list(path)) {
      List<Path> found =
          files
              .filter(file -> isMember(file) && table(file, "origin").equals(file))
              .sorted()
              .toList();
      if (found.size() > 1) {
        throw new BadInputException(
            "%s holds several CSS3.0 databases. Name a table of one, such as %s."
                .formatted(path, found.getFirst()));
      }
      return found.stream().findFirst();
    } catch (IOException e) {
      throw Inputs.unreadable(path, e);
    }
  }

  private static boolean isMember(Path file) {
    return NAME.matcher(String.valueOf(file.getFileName())).matches()
        && Stream.of("origin", "assoc", "arrival")
            .allMatch(relation -> Files.isRegularFile(table(file, relation)));
  }

  private static Path table(Path member, String relation) {
    return member.resolveSibling(
        NAME.matcher(String.valueOf(member.getFileName())).replaceFirst("$1" + relation + "$3"));
  }
}
