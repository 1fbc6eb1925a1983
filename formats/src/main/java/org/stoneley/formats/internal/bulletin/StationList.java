package org.stoneley.formats.internal.bulletin;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.StringReader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.NoSuchElementException;
import java.util.Objects;
import java.util.Optional;
import java.util.SequencedMap;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javax.xml.stream.XMLInputFactory;
import javax.xml.stream.XMLStreamConstants;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamReader;
import org.jspecify.annotations.Nullable;
import org.stoneley.formats.BadInputException;
import org.stoneley.formats.internal.io.Inputs;
import org.stoneley.formats.internal.io.TextLine;
import org.stoneley.formats.internal.table.Table;
import org.stoneley.formats.internal.table.TableWriter;

/**
 * Where stations stand: from a table, a CSS3.0 site table, StationXML, STATIONS or the ISC's list.
 */
public final class StationList {
  /**
   * Where a station stood from some day on.
   *
   * @param elevation in metres
   * @param from the first day at this place, as year times 1000 plus the day of the year
   * @param network empty if the file has none
   * @param burial in metres below the surface
   */
  public record Site(
      String place,
      double latitude,
      double longitude,
      double elevation,
      long from,
      String network,
      double burial) {
    Site(String place, double latitude, double longitude, double elevation, long from) {
      this(place, latitude, longitude, elevation, from, "", 0);
    }

    private boolean isAt(Site other) {
      return latitude == other.latitude
          && longitude == other.longitude
          && elevation == other.elevation;
    }
  }

  private static final String XML = "<fdsnstationxml";
  private static final String TABLE = "station_lat";
  private static final Pattern ISC = Pattern.compile("(?m)^ *\\w+, *\\w+(, *[-+\\d.]+){3} *$");

  private static final Pattern SPECFEM =
      Pattern.compile(
          "(?im)^[^\\w\\n#]*[\\w.-]+\\h+[a-z\\d]{0,7}[a-z][a-z\\d]{0,7}(\\h+[-+\\d.ed]+){4}\\h*(#.*)?$");

  private final Map<String, List<Site>> sites = new LinkedHashMap<>();

  /** The ISC's own list has a mistyped row, which should stop only those who need that station. */
  private final Map<String, TextLine> broken = new HashMap<>();

  /** A table has no dates by which to choose between two places of one station. */
  private final Map<String, Site> twice = new HashMap<>();

  private StationList() {}

  /** Whether a file is, by its name or its first lines, a list of stations. */
  public static boolean isList(Path file) {
    if (!Files.isRegularFile(file)) {
      return false;
    }
    String head =
        new String(Inputs.head(file).getBytes(ISO_8859_1), UTF_8)
            .replace("\ufeff", "")
            .toLowerCase(Locale.ROOT);
    return String.valueOf(file.getFileName()).matches("(.*\\.)?sites?(\\.txt)?")
        || SPECFEM.matcher(head).lookingAt()
        || head.contains(XML)
        || head.contains(TABLE)
        || ISC.matcher(head).lookingAt();
  }

  public static StationList read(Path file) {
    StationList list = new StationList();
    List<TextLine> lines = TextLine.read(file);
    String head =
        lines.stream()
            .limit(100)
            .map(TextLine::text)
            .collect(Collectors.joining("\n"))
            .toLowerCase(Locale.ROOT);
    if (head.contains(XML)) {
      list.addXml(file, lines);
    } else if (head.contains(TABLE)) {
      list.addTable(Table.open(file, "station", "station_lat", "station_lon"), file);
    } else if (ISC.matcher(head).find()) {
      lines.stream().filter(line -> !line.words().isEmpty()).forEach(list::addIsc);
    } else if (SPECFEM.matcher(head).find()) {
      lines.stream().filter(line -> !line.words().isEmpty()).forEach(list::addSpecfem);
    } else if (!CssTable.isSiteTable(lines)) {
      throw new BadInputException(
          file
              + " is not a list of stations that Stoneley reads. Give a table with the columns"
              + " station,station_lat,station_lon,station_elevation_m, a CSS3.0 site table, StationXML, STATIONS or the ISC's list.");
    } else {
      for (CssTable.Entry row : CssTable.read(file, "site")) {
        double from = row.optional("ondate", -1);
        list.add(
            row.text("sta"),
            new Site(
                row.line().place(),
                row.number("lat"),
                row.number("lon"),
                1000 * row.number("elev"),
                Double.isNaN(from) ? 0 : (long) from));
      }
    }
    return list;
  }

  public int size() {
    return sites.size();
  }

  /** Every site of every station. */
  public List<Site> sites() {
    return sites.values().stream().flatMap(List::stream).toList();
  }

  /** The rows that give no site, or a second one, each with the refusal that its station gets. */
  public List<String> doubts() {
    return Stream.concat(broken.keySet().stream(), twice.keySet().stream())
        .sorted()
        .map(this::doubt)
        .toList();
  }

  private String doubt(String code) {
    TextLine row = broken.get(code);
    return row != null
        ? row.place()
            + ": a row needs a code, an alternate code, latitude, longitude and elevation."
        : "%s: the station '%s' has other coordinates here than in its first row. Remove or rename one."
            .formatted(Objects.requireNonNull(twice.get(code)).place(), code);
  }

  /** A station's latest site that had opened by then, or else its first. */
  public Optional<Site> find(String code, @Nullable Instant when) {
    return find(code, when, _ -> true);
  }

  /** Every station's site then, by its code, or by NETWORK.CODE where networks share a code. */
  public SequencedMap<String, Site> all(@Nullable Instant when) {
    SequencedMap<String, Site> found = new LinkedHashMap<>();
    sites.forEach((code, known) -> {
      List<String> networks = known.stream().map(Site::network).distinct().toList();
      for (String network : networks) {
        found.put(
            networks.size() > 1 ? network + "." + code : code,
            find(code, when, site -> site.network.equals(network)).orElseThrow());
      }
    });
    return found;
  }

  private Optional<Site> find(String code, @Nullable Instant when, Predicate<Site> wanted) {
    if (broken.containsKey(code) || twice.containsKey(code)) {
      throw new BadInputException(doubt(code));
    }
    long day = when == null ? Long.MAX_VALUE : day(when);
    List<Site> all = sites.getOrDefault(code, List.of()).stream().filter(wanted).toList();

    return all.stream()
        .filter(site -> site.from() <= day)
        .max(Comparator.comparingLong(Site::from))
        .or(() -> all.stream().findFirst());
  }

  private static long day(Instant when) {
    LocalDate date = LocalDate.ofInstant(when, ZoneOffset.UTC);
    return 1000L * date.getYear() + date.getDayOfYear();
  }

  private void add(String code, Site site) {
    sites.computeIfAbsent(code, _ -> new ArrayList<>()).add(site);
  }

  private void addTable(Table table, Path file) {
    if (table.has("station_elevation_m")) {
      table.expectUnit("station_elevation_m", "m");
    }
    table.forEach(row -> {
      double elevation =
          row.text("station_elevation_m").isEmpty() ? 0 : row.number("station_elevation_m");
      String code = TableWriter.unguarded(row.text("station"));
      Site site =
          new Site(
              file + ", line " + row.line(),
              row.degrees("station_lat"),
              row.degrees("station_lon"),
              elevation,
              0);
      add(code, site);
      if (!site.isAt(Objects.requireNonNull(sites.get(code)).getFirst())) {
        twice.putIfAbsent(code, site);
      }
    });
  }

  private void addSpecfem(TextLine line) {
    List<String> words = line.words();
    if (words.size() != 6) {
      throw line.error("a row needs station, network, latitude, longitude, elevation and burial.");
    }
    Site site =
        new Site(
            line.place(),
            line.value(words.get(2), "the latitude"),
            line.value(words.get(3), "the longitude"),
            line.value(words.get(4), "the elevation"),
            0,
            words.get(1),
            line.value(words.get(5), "the burial"));
    if (sites.getOrDefault(words.getFirst(), List.of()).stream()
        .anyMatch(other -> other.network.equals(site.network) && !other.isAt(site))) {
      twice.putIfAbsent(words.getFirst(), site);
    }
    add(words.getFirst(), site);
  }

  /** A code, an alternate code, latitude, longitude and elevation. */
  private void addIsc(TextLine line) {
    List<String> cells = Arrays.stream(line.text().split(",", -1)).map(String::strip).toList();
    if (cells.size() != 5 || !cells.subList(2, 5).stream().allMatch(TextLine::isNumber)) {
      broken.put(cells.getFirst(), line);
      return;
    }
    double latitude = line.value(cells.get(2), "the latitude");
    double longitude = line.value(cells.get(3), "the longitude");
    double elevation = line.value(cells.get(4), "the elevation");
    // A station's own code wins over another's alternate.
    add(cells.get(0), new Site(line.place(), latitude, longitude, elevation, 1));
    add(cells.get(1), new Site(line.place(), latitude, longitude, elevation, 0));
  }

  /** Given bytes that are not UTF-8, the parser would print a complaint of its own. */
  private void addXml(Path file, List<TextLine> lines) {
    XMLInputFactory factory = XMLInputFactory.newDefaultFactory();
    factory.setProperty(XMLInputFactory.SUPPORT_DTD, false);
    try {
      XMLStreamReader xml =
          factory.createXMLStreamReader(
              new StringReader(
                  lines.stream().map(TextLine::text).collect(Collectors.joining("\n"))));
      String network = "";
      while (xml.hasNext()) {
        String element = xml.next() == XMLStreamConstants.START_ELEMENT ? xml.getLocalName() : "";
        if (element.equals("Network")) {
          network = String.valueOf(xml.getAttributeValue(null, "code"));
        } else if (element.equals("Station")) {
          TextLine line = new TextLine(file, xml.getLocation().getLineNumber(), "");
          String code = String.valueOf(xml.getAttributeValue(null, "code"));
          long from =
              Times.parse(String.valueOf(xml.getAttributeValue(null, "startDate")))
                  .map(StationList::day)
                  .orElse(0L);
          add(
              code,
              new Site(
                  line.place(),
                  next(xml, "Latitude", line),
                  next(xml, "Longitude", line),
                  next(xml, "Elevation", line),
                  from,
                  network,
                  0));
        }
      }
    } catch (XMLStreamException | NoSuchElementException e) {
      throw new BadInputException(file + " is not whole StationXML. Download it again.", e);
    }
  }

  private static double next(XMLStreamReader xml, String element, TextLine line)
      throws XMLStreamException {
    do {
      xml.next();
    } while (!(xml.isStartElement() && xml.getLocalName().equals(element)));
    return line.value(xml.getElementText().strip(), element);
  }
}
