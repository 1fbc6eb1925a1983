package org.stoneley.formats.internal.bulletin;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.stoneley.base.internal.Inputs;
import org.stoneley.formats.BadInputException;
import org.stoneley.formats.internal.bulletin.StationSite.Epoch;
import org.stoneley.formats.internal.io.KnownFormat;
import org.stoneley.formats.internal.io.TextLine;
import org.stoneley.formats.internal.table.Row;
import org.stoneley.formats.internal.table.Table;
import org.stoneley.formats.internal.table.TableWriter;

/**
 * Reads stations from a table, a CSS3.0 site table, StationXML, FDSN's text, STATIONS, the ISC's
 * list or one of the {@link LocalStations}.
 */
public final class StationFiles {
  private static final Pattern FDSN = Pattern.compile("\\s*#?\\s*network\\s*\\|\\s*station\\s*\\|");
  private static final Pattern FDSN_NETWORKS =
      Pattern.compile("\\s*#?\\s*network\\s*\\|\\s*description\\s*\\|");
  private static final Pattern TABLE =
      Pattern.compile("station_lat|station[ -]l(at|on)\\b.*station[ _-]l(on|at)\\b");
  private static final Pattern ISC = Pattern.compile("(?m)^ *\\w+, *\\w+(, *[-+\\d.]+){3} *$");

  private static final Pattern SPECFEM =
      Pattern.compile(
          "(?im)^[^\\w\\n#]*[\\w.-]+\\h+[a-z\\d]{0,7}[a-z][a-z\\d]{0,7}(\\h+[-+\\d.ed]+){4}\\h*(#.*)?$");

  private static final Pattern NETWORK = Pattern.compile("\\w{1,2}|[A-Z\\d]{3,8}");
  private static final Pattern LOCATION = Pattern.compile("[A-Z\\d]{0,2}|--");
  private static final Pattern CHANNEL = Pattern.compile("\\w{1,3}");

  private final StationList list = new StationList();

  private StationFiles() {}

  /** Whether a file is, by its name or its first lines, a list of stations. */
  public static boolean isList(Path file) {
    if (!Files.isRegularFile(file)) {
      return false;
    }
    String head =
        new String(Inputs.head(file).getBytes(ISO_8859_1), UTF_8)
            .replace("\ufeff", "")
            .toLowerCase(Locale.ROOT);
    return String.valueOf(file.getFileName()).matches("(?i)(.*\\.)?sites?(\\.txt)?")
        || SPECFEM.matcher(head).lookingAt()
        || KnownFormat.STATION_XML.fits(file)
        || FDSN.matcher(head).lookingAt()
        || FDSN_NETWORKS.matcher(head).lookingAt()
        || TABLE.matcher(head).find()
        || ISC.matcher(head).lookingAt()
        || LocalStations.isList(TextLine.head(file));
  }

  public static StationList read(Path file) {
    return KnownFormat.STATION_XML.fits(file)
        ? StationXml.read(file)
        : KnownFormat.reading(file, "a list of stations", () -> readText(file));
  }

  private static StationList readText(Path file) {
    StationFiles reader = new StationFiles();
    List<TextLine> lines = TextLine.read(file);
    String head =
        lines.stream()
            .limit(100)
            .map(TextLine::text)
            .collect(Collectors.joining("\n"))
            .toLowerCase(Locale.ROOT);
    if (FDSN.matcher(head).lookingAt()) {
      return FdsnText.read(lines.stream().filter(line -> !line.text().isBlank()).toList());
    } else if (FDSN_NETWORKS.matcher(head).lookingAt()) {
      throw new BadInputException(
          file
              + " is FDSN text that lists networks, and no stations. Download it again with level=station or level=channel.");
    } else if (TABLE.matcher(head).find()) {
      reader.addTable(Table.open(file, "station", "station_lat", "station_lon"), file);
    } else if (ISC.matcher(head).find()) {
      lines.stream().filter(line -> !line.words().isEmpty()).forEach(reader::addIsc);
    } else if (SPECFEM.matcher(head).find()) {
      lines.stream().filter(line -> !line.words().isEmpty()).forEach(reader::addSpecfem);
    } else if (LocalStations.isList(lines)
        && !(LocalStations.isHypoDd(lines) && CssTable.hasSiteNames(lines))) {
      return LocalStations.read(lines);
    } else if (!CssTable.isSiteTable(lines)) {
      throw new BadInputException(
          file
              + " is not a list of stations that Stoneley reads. Give a table with the columns"
              + " station,station_lat,station_lon,station_elevation_m, a CSS3.0 site table, StationXML, FDSN's text, STATIONS, or a list of the ISC, hypoDD, NonLinLoc or VELEST.");
    } else {
      return CssSites.read(file);
    }
    return reader.list;
  }

  private void addTable(Table table, Path file) {
    for (String column : List.of("station_elevation_m", "station_depth_m")) {
      table.refusePassedOver(column);
      if (table.has(column)) {
        table.expectUnit(column, "m");
      }
    }
    table.forEach(row -> {
      TextLine line = new TextLine(file, (int) row.line(), "");
      double depth = metres(row, "station_depth_m");
      list.add(
          new StationSite(
              line.place(),
              code(row),
              row.degrees("station_lat"),
              row.degrees("station_lon"),
              metres(row, "station_elevation_m") - depth,
              depth,
              Epoch.of(
                  StationXml.date(line, row.text("station_start")),
                  StationXml.date(line, row.text("station_end")))));
    });
  }

  /**
   * The station that a row names, with its network, location and channel if it has those columns. A
   * cell that cannot be such a code is the user's own, as a location that names a town is.
   */
  public static StationCode code(Row row) {
    return new StationCode(
        row.matching("network", NETWORK).orElse(""),
        TableWriter.unguarded(row.text("station")),
        // A spreadsheet takes the location 00 for the number 0.
        row.matching("location", LOCATION)
            .map(code -> code.matches("\\d") ? "0" + code : code)
            .orElse(null),
        row.matching("channel", CHANNEL).orElse(""));
  }

  private static double metres(Row row, String column) {
    return row.text(column).isEmpty() ? 0 : row.number(column);
  }

  private void addSpecfem(TextLine line) {
    List<String> words = line.words();
    if (words.size() != 6) {
      throw line.error("a row needs station, network, latitude, longitude, elevation and burial.");
    }
    double burial = line.value(words.get(5), "the burial");
    list.add(
        new StationSite(
            line.place(),
            StationCode.of(words.get(1), words.get(0)),
            line.value(words.get(2), "the latitude"),
            line.value(words.get(3), "the longitude"),
            line.value(words.get(4), "the elevation") - burial,
            burial,
            Epoch.ALWAYS));
  }

  /** A code, an alternate code, latitude, longitude and elevation. */
  private void addIsc(TextLine line) {
    List<String> cells = cells(line, ",");
    if (cells.size() != 5 || !cells.subList(2, 5).stream().allMatch(TextLine::isNumber)) {
      list.addBroken(
          cells.getFirst(),
          line.place()
              + ": a row needs a code, an alternate code, latitude, longitude and elevation.");
      return;
    }
    Function<String, StationSite> named =
        code ->
            new StationSite(
                line.place(),
                StationCode.of("", code),
                line.value(cells.get(2), "the latitude"),
                line.value(cells.get(3), "the longitude"),
                line.value(cells.get(4), "the elevation"),
                0,
                Epoch.ALWAYS);
    list.add(named.apply(cells.get(0)), List.of());
    list.addAlternate(named.apply(cells.get(1)));
  }

  static List<String> cells(TextLine line, String separator) {
    return Arrays.stream(line.text().split(separator, -1)).map(String::strip).toList();
  }
}
