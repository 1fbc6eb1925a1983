package org.stoneley.formats.internal.bulletin;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.StringReader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.NoSuchElementException;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import javax.xml.stream.XMLInputFactory;
import javax.xml.stream.XMLStreamConstants;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamReader;
import org.stoneley.formats.BadInputException;
import org.stoneley.formats.internal.bulletin.StationList.Site;
import org.stoneley.formats.internal.io.Inputs;
import org.stoneley.formats.internal.io.TextLine;
import org.stoneley.formats.internal.table.Table;
import org.stoneley.formats.internal.table.TableWriter;

/** Reads stations from a table, a CSS3.0 site table, StationXML, STATIONS or the ISC's list. */
public final class StationFiles {
  private static final String XML = "<fdsnstationxml";
  private static final Pattern TABLE =
      Pattern.compile("station_lat|station[ -]l(at|on)\\b.*station[ _-]l(on|at)\\b");
  private static final Pattern ISC = Pattern.compile("(?m)^ *\\w+, *\\w+(, *[-+\\d.]+){3} *$");

  private static final Pattern SPECFEM =
      Pattern.compile(
          "(?im)^[^\\w\\n#]*[\\w.-]+\\h+[a-z\\d]{0,7}[a-z][a-z\\d]{0,7}(\\h+[-+\\d.ed]+){4}\\h*(#.*)?$");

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
        || head.contains(XML)
        || TABLE.matcher(head).find()
        || ISC.matcher(head).lookingAt();
  }

  public static StationList read(Path file, Consumer<String> warnings) {
    StationFiles reader = new StationFiles();
    List<TextLine> lines = TextLine.read(file);
    String head =
        lines.stream()
            .limit(100)
            .map(TextLine::text)
            .collect(Collectors.joining("\n"))
            .toLowerCase(Locale.ROOT);
    if (head.contains(XML)) {
      reader.addXml(file, lines);
    } else if (TABLE.matcher(head).find()) {
      reader.addTable(Table.open(file, "station", "station_lat", "station_lon"), file, warnings);
    } else if (ISC.matcher(head).find()) {
      lines.stream().filter(line -> !line.words().isEmpty()).forEach(reader::addIsc);
    } else if (SPECFEM.matcher(head).find()) {
      lines.stream().filter(line -> !line.words().isEmpty()).forEach(reader::addSpecfem);
    } else if (!CssTable.isSiteTable(lines)) {
      throw new BadInputException(
          file
              + " is not a list of stations that Stoneley reads. Give a table with the columns"
              + " station,station_lat,station_lon,station_elevation_m, a CSS3.0 site table, StationXML, STATIONS or the ISC's list.");
    } else {
      for (CssTable.Entry row : CssTable.read(file, "site")) {
        double from = row.optional("ondate", -1);
        reader.list.add(
            row.text("sta"),
            new Site(
                row.line().place(),
                row.number("lat"),
                row.number("lon"),
                1000 * row.number("elev"),
                Double.isNaN(from) ? 0 : (long) from));
      }
    }
    return reader.list;
  }

  private void addTable(Table table, Path file, Consumer<String> warnings) {
    table.passedOver("station_elevation_m").ifPresent(warnings);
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
      list.addUndated(code, site);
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
    list.addUndated(words.getFirst(), site);
  }

  /** A code, an alternate code, latitude, longitude and elevation. */
  private void addIsc(TextLine line) {
    List<String> cells = Arrays.stream(line.text().split(",", -1)).map(String::strip).toList();
    if (cells.size() != 5 || !cells.subList(2, 5).stream().allMatch(TextLine::isNumber)) {
      list.addBroken(cells.getFirst(), line);
      return;
    }
    double latitude = line.value(cells.get(2), "the latitude");
    double longitude = line.value(cells.get(3), "the longitude");
    double elevation = line.value(cells.get(4), "the elevation");
    // A station's own code wins over another's alternate.
    list.add(cells.get(0), new Site(line.place(), latitude, longitude, elevation, 1));
    list.add(cells.get(1), new Site(line.place(), latitude, longitude, elevation, 0));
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
          list.add(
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
