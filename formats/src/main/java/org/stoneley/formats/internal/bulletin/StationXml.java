package org.stoneley.formats.internal.bulletin;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import javax.xml.stream.XMLInputFactory;
import javax.xml.stream.XMLStreamConstants;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamReader;
import org.jspecify.annotations.Nullable;
import org.stoneley.base.internal.Inputs;
import org.stoneley.formats.BadInputException;
import org.stoneley.formats.internal.bulletin.StationSite.Epoch;
import org.stoneley.formats.internal.io.TextLine;

/** Reads the places of stations and channels from FDSN StationXML, as a stream. */
final class StationXml {
  private static final List<String> COORDINATES =
      List.of("Latitude", "Longitude", "Elevation", "Depth");

  private final Path file;
  private final XMLStreamReader xml;
  private final StationList list = new StationList();
  private final String namespace;

  private StationXml(Path file, XMLStreamReader xml) throws XMLStreamException {
    this.file = file;
    this.xml = xml;
    while (!xml.isStartElement()) {
      xml.next();
    }
    namespace = xml.getName().getNamespaceURI();
  }

  static StationList read(Path file) {
    XMLInputFactory factory = XMLInputFactory.newDefaultFactory();
    factory.setProperty(XMLInputFactory.SUPPORT_DTD, false);
    // Given bytes that are not UTF-8, the parser would print a complaint of its own.
    try (var text = new BufferedReader(new InputStreamReader(Files.newInputStream(file), UTF_8))) {
      int first;
      do {
        text.mark(1);
        first = text.read();
      } while (first == '\ufeff' || Character.isWhitespace(first));
      text.reset();
      return new StationXml(file, factory.createXMLStreamReader(text)).networks();
    } catch (XMLStreamException e) {
      throw new BadInputException(file + " is not whole StationXML. Download it again.", e);
    } catch (IOException e) {
      throw Inputs.unreadable(file, e);
    }
  }

  /**
   * A channel's elevation is its sensor's. Many networks repeat the station's instead, which is the
   * ground's, so there the depth is taken off. On the sea floor, some give the water's depth.
   */
  static StationSite sensor(StationSite channel, double ground) {
    double depth = Math.max(channel.burial(), 0);
    boolean atGround = channel.elevation() == ground;
    boolean underWater = atGround && ground == -depth;
    double burial = underWater ? 0 : depth;
    return new StationSite(
        channel.place(),
        channel.code(),
        channel.latitude(),
        channel.longitude(),
        atGround ? ground - burial : channel.elevation(),
        burial,
        channel.epoch());
  }

  /** A date with or without its time, or null if the text is empty. */
  static @Nullable Instant date(TextLine line, String text) {
    return text.isEmpty()
        ? null
        : Times.parse(text)
            .or(() -> Times.parse(text + " 00:00:00"))
            .orElseThrow(() -> line.error("'" + text + "' is not a date. Write it as 2014-01-31."));
  }

  private StationList networks() throws XMLStreamException {
    while (nextChild()) {
      if (xml.getLocalName().equals("Network")) {
        String network = attribute("code");
        while (nextChild()) {
          if (xml.getLocalName().equals("Station")) {
            station(StationCode.of(network, attribute("code")));
          } else {
            skip();
          }
        }
      } else {
        skip();
      }
    }
    return list;
  }

  private void station(StationCode code) throws XMLStreamException {
    TextLine line = line();
    List<StationSite> channels = new ArrayList<>();
    StationSite station = site(code, channels);
    if (station == null) {
      list.addBroken(
          code.station(),
          line.place() + ": a Station needs a Latitude, a Longitude and an Elevation in metres.");
    } else {
      list.add(station, channels.stream().map(site -> sensor(site, station.elevation())).toList());
    }
  }

  /** The element's site, or null if it lacks a coordinate. Its channels go into the list. */
  private @Nullable StationSite site(StationCode code, List<StationSite> channels)
      throws XMLStreamException {
    TextLine line = line();
    Epoch epoch = Epoch.of(date(line, attribute("startDate")), date(line, attribute("endDate")));
    Map<String, Double> values = new HashMap<>();
    while (nextChild()) {
      String name = xml.getLocalName();
      if (COORDINATES.contains(name)) {
        TextLine at = line();
        double unit = name.startsWith("L") ? 1 : metres(attribute("unit"));
        String text = xml.getElementText().strip();
        values.put(name, text.matches("|NaN") ? Double.NaN : unit * at.value(text, name));
      } else if (name.equals("Channel") && code.location() == null) {
        StationSite channel = site(code.at(attribute("locationCode"), attribute("code")), channels);
        if (channel != null) {
          channels.add(channel);
        }
      } else {
        skip();
      }
    }
    double[] v =
        COORDINATES.stream().mapToDouble(c -> values.getOrDefault(c, Double.NaN)).toArray();
    return Double.isNaN(v[0] + v[1] + v[2])
        ? null
        : new StationSite(
            line.place(), code, v[0], v[1], v[2], Double.isNaN(v[3]) ? 0 : v[3], epoch);
  }

  private static double metres(String unit) {
    return unit.matches("(?i)|m|met(er|re)s?")
        ? 1
        : unit.matches("(?i)km|kilomet(er|re)s?")
            ? 1000
            : unit.matches("(?i)ft|feet") ? 0.3048 : Double.NaN;
  }

  /** Goes to the next child in StationXML's own namespace, or to the end of the parent. */
  private boolean nextChild() throws XMLStreamException {
    while (xml.next() != XMLStreamConstants.END_ELEMENT) {
      if (xml.isStartElement()) {
        if (xml.getName().getNamespaceURI().equals(namespace)) {
          return true;
        }
        skip();
      }
    }
    return false;
  }

  private void skip() throws XMLStreamException {
    for (int depth = 1; depth > 0; ) {
      xml.next();
      depth += xml.isStartElement() ? 1 : xml.isEndElement() ? -1 : 0;
    }
  }

  private String attribute(String name) {
    return Objects.requireNonNullElse(xml.getAttributeValue("", name), "").strip();
  }

  private TextLine line() {
    return new TextLine(file, xml.getLocation().getLineNumber(), "");
  }
}
