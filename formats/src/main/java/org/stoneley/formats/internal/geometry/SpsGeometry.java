package org.stoneley.formats.internal.geometry;

import java.io.Serializable;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.stoneley.base.internal.Inputs;
import org.stoneley.formats.BadInputException;
import org.stoneley.formats.BadValueException;
import org.stoneley.formats.internal.geometry.FieldRecord.Group;
import org.stoneley.formats.internal.geometry.FieldRecord.Point;
import org.stoneley.formats.internal.geometry.FieldRecord.Sensor;
import org.stoneley.formats.internal.geometry.SpsRecord.Line;
import org.stoneley.formats.internal.geometry.SpsRecord.Spread;
import org.stoneley.formats.internal.geometry.SpsRecord.Station;
import org.stoneley.formats.internal.io.TextLine;

/**
 * A survey's geometry from SPS files: S records give the source points, R records the receiver
 * points, and X records the receivers that were live for each field record.
 */
public final class SpsGeometry implements FieldGeometry {
  private static final long serialVersionUID = 1;

  private record Site(Station station, Point point, Sensor sensor) implements Serializable {}

  private record Relations(int number, Point source, List<Spread> spreads)
      implements Serializable {}

  private final HashMap<Line, NavigableMap<Double, Site>> receivers = new HashMap<>();
  private final ArrayList<Relations> records = new ArrayList<>();

  private SpsGeometry() {}

  /** Reads files in any order. One file may hold records of several kinds. */
  public static SpsGeometry read(List<Path> files) {
    SpsGeometry geometry = new SpsGeometry();
    Map<Line, NavigableMap<Double, Site>> sources = new HashMap<>();
    List<SpsRecord> relations = new ArrayList<>();
    for (Path file : files) {
      List<TextLine> lines = TextLine.read(file);
      double unit = metresPerGridUnit(lines);
      for (SpsRecord record : records(lines)) {
        switch (record.line().text().charAt(0)) {
          case 'S' -> add(sources, record, unit);
          case 'R' -> add(geometry.receivers, record, unit);
          default -> relations.add(record);
        }
      }
    }
    if (sources.isEmpty() || geometry.receivers.isEmpty() || relations.isEmpty()) {
      throw new BadInputException(
          "%s: there is no %s record. SPS needs source (S), receiver (R) and relation (X) records: name all their files, in a list."
              .formatted(
                  files.stream().map(Path::toString).collect(Collectors.joining(", ")),
                  sources.isEmpty() ? "S" : geometry.receivers.isEmpty() ? "R" : "X"));
    }
    geometry.relate(relations, sources);
    return geometry;
  }

  /** Whether a file starts with the header that names the format. */
  public static boolean isSps(Path file) {
    return Inputs.head(file).matches("(?s)\\W{0,3}H00[^\\n]*SPS.*");
  }

  /** Facts about one file, by label. */
  public static Map<String, String> describe(Path file) {
    List<SpsRecord> records = records(TextLine.read(file));
    Map<String, String> facts = new LinkedHashMap<>();
    facts.put(
        "format",
        "SPS, revision " + (records.stream().anyMatch(SpsRecord::revision21) ? "2.1" : "0"));
    for (String kind : List.of("S", "R", "X")) {
      long count = records.stream().filter(r -> r.line().text().startsWith(kind)).count();
      facts.put(kind + " records", Long.toString(count));
    }
    return facts;
  }

  /** All but the headers (H) and comments (C). */
  private static List<SpsRecord> records(List<TextLine> lines) {
    List<TextLine> data = new ArrayList<>();
    for (TextLine line : lines) {
      // DOS ends a file with Ctrl-Z.
      if (line.text().matches("[SRX][^\\t]*")) {
        data.add(line);
      } else if (!line.text().matches("(?s)[HC].*|EOF\\s*|[\\s\\x1a]*")) {
        throw line.error(
            "this is no SPS record. Each starts in column 1 with H, C, S, R or X, and has fixed columns with no tabs.");
      }
    }
    boolean revision21 =
        header(lines, "H00")
            .map(
                line -> line.text().matches(".*SPS\\W*(V|REV\\w*)?\\W*0*2.*|.*[ V]2\\.10?\\b[^.]*"))
            .orElseGet(() -> data.stream().allMatch(SpsRecord::looksLike21));
    return data.stream().map(line -> new SpsRecord(line, revision21)).toList();
  }

  private static Optional<TextLine> header(List<TextLine> lines, String type) {
    return lines.stream().filter(line -> line.text().startsWith(type)).findFirst();
  }

  /** The header H201 gives the factor, and H20 describes the unit in words. */
  private static double metresPerGridUnit(List<TextLine> lines) {
    Optional<TextLine> described =
        lines.stream().filter(line -> line.text().matches("(?i)H20[ 0].*f(ee|oo)t.*")).findFirst();
    double factor =
        header(lines, "H201")
            .map(line -> TextLine.parse(line.columns(33, 80).replace(";", "").strip()))
            .orElse(Double.NaN);
    if (!(factor > 0) && described.isPresent()) {
      throw described
          .get()
          .error(
              "the grid is in feet, of which there are several. Add H201, the factor to metres.");
    }
    return factor > 0 ? factor : 1;
  }

  private static void add(
      Map<Line, NavigableMap<Double, Site>> lines, SpsRecord record, double unit) {
    Station station = record.station();
    Site site = new Site(station, record.point(unit), record.sensor());
    Site earlier =
        lines.computeIfAbsent(station.line(), _ -> new TreeMap<>()).put(station.number(), site);
    if (earlier != null && !earlier.point.equals(site.point)) {
      throw record
          .line()
          .error(station + " comes twice, at different places. Give one of them another index.");
    }
  }

  private void relate(List<SpsRecord> relations, Map<Line, NavigableMap<Double, Site>> sources) {
    record Key(int number, Station source) {}
    Map<Key, Relations> found = new LinkedHashMap<>();
    for (SpsRecord relation : relations) {
      try {
        Point source = find(sources, relation.source(), "S").point;
        Spread spread = relation.spread();
        var _ = sites(spread);
        found
            .computeIfAbsent(
                new Key(relation.fieldRecord(), relation.source()),
                key -> new Relations(key.number, source, new ArrayList<>()))
            .spreads
            .add(spread);
      } catch (BadValueException e) {
        throw relation.line().error(e.reason());
      }
    }
    records.addAll(found.values());
  }

  private static Site find(
      Map<Line, NavigableMap<Double, Site>> lines, Station station, String kind) {
    return Optional.ofNullable(lines.get(station.line()))
        .map(line -> line.get(station.number()))
        .orElseThrow(() ->
            new BadValueException(
                "",
                "no %s record has %s. Add it, or correct this relation.".formatted(kind, station)));
  }

  /**
   * Those between a spread's ends if there is one for each channel, or else evenly numbered ones.
   */
  private List<Site> sites(Spread spread) {
    double from = spread.from();
    double to = spread.to();
    var _ = find(receivers, new Station(spread.line(), from), "R");
    var _ = find(receivers, new Station(spread.line(), to), "R");
    List<Site> between =
        List.copyOf(
            Objects.requireNonNull(receivers.get(spread.line()))
                .subMap(Math.min(from, to), true, Math.max(from, to), true)
                .values());
    if (between.size() == spread.channels()) {
      return from <= to ? between : between.reversed();
    }
    double step = (to - from) / Math.max(1, spread.channels() - 1);
    return IntStream.range(0, spread.channels())
        .mapToObj(n -> new Station(spread.line(), Math.rint(100 * (from + n * step)) / 100))
        .map(station -> find(receivers, station, "R"))
        .toList();
  }

  @Override
  public int count() {
    return records.size();
  }

  @Override
  public FieldRecord record(int index) {
    Relations relations = records.get(index);
    // A receiver of several components has a channel for each.
    Map<Station, Group> groups = new LinkedHashMap<>();
    for (Spread spread : relations.spreads) {
      int channel = spread.firstChannel();
      for (Site site : sites(spread)) {
        groups.putIfAbsent(site.station, new Group(channel, site.point, site.sensor));
        channel += spread.step();
      }
    }
    return new FieldRecord(relations.number, relations.source, List.copyOf(groups.values()));
  }

  @Override
  public boolean isOnMap() {
    return true;
  }
}
