package org.stoneley.formats.internal.bulletin;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.stoneley.formats.BadInputException;
import org.stoneley.formats.internal.bulletin.CssTable.Entry;
import org.stoneley.formats.internal.bulletin.Reading.Origin;
import org.stoneley.formats.internal.io.Inputs;
import org.stoneley.formats.internal.io.TextLine;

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

  /** The associated arrivals. With an event table, only those of preferred origins. */
  public static List<Reading> read(Path path, Consumer<String> warnings) {
    Path member = member(path).orElseThrow();
    Map<String, Origin> origins = new HashMap<>();
    for (Entry row : CssTable.read(table(member, "origin"), "origin")) {
      origins.put(
          row.text("orid"),
          new Origin(
              row.line().place(),
              row.text("orid"),
              row.number("lat"),
              row.number("lon"),
              row.optional("depth", -999),
              row.time()));
    }
    Map<String, Entry> arrivals = new HashMap<>();
    CssTable.read(table(member, "arrival"), "arrival")
        .forEach(row -> arrivals.put(row.text("arid"), row));
    Path events = table(member, "event");
    Set<String> preferred =
        events.toString().endsWith(".event") && Files.isRegularFile(events)
            ? TextLine.read(events).stream()
                .map(line -> line.columns(26, 33))
                .collect(Collectors.toSet())
            : origins.keySet();
    Set<String> unused = new HashSet<>(arrivals.keySet());
    List<Reading> readings = new ArrayList<>();
    for (Entry link : CssTable.read(table(member, "assoc"), "assoc")) {
      Origin origin = origins.get(link.text("orid"));
      Entry arrival = arrivals.get(link.text("arid"));
      if (origin == null || arrival == null) {
        String key = origin == null ? "orid" : "arid";
        throw link.line()
            .error(
                "%s %s is in no other table. Export the tables together."
                    .formatted(key, link.text(key)));
      }
      if (preferred.contains(link.text("orid"))) {
        unused.remove(link.text("arid"));
        readings.add(
            new Reading(
                arrival.line().place(),
                origin,
                arrival.text("sta"),
                link.text("phase"),
                arrival.time(),
                arrival.optional("deltim", -1)));
      }
    }
    if (!unused.isEmpty()) {
      warnings.accept(
          "%s arrivals in %s belong to no preferred origin, and are left out."
              .formatted(unused.size(), table(member, "arrival")));
    }
    return readings;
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
