package org.stoneley.formats.internal.bulletin;

import java.io.IOException;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import javax.xml.stream.XMLOutputFactory;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamWriter;
import org.stoneley.base.internal.AtomicFile;
import org.stoneley.formats.internal.io.Xml;
import org.stoneley.formats.internal.table.TableWriter;

/** Writes located events as QuakeML 1.2. */
public final class QuakeMl {
  private static final String ROOT = "http://quakeml.org/xmlns/quakeml/1.2";
  private static final String EVENTS = "http://quakeml.org/xmlns/bed/1.2";
  private static final int LONGEST_CODE = 8;

  /** Lengths are in km, and errors are half-widths at {@code confidence} percent, or NaN. */
  public record Errors(
      double confidence, double major, double minor, double azimuth, double depth, double time) {}

  /** Angles are in degrees. A residual is NaN where there is no ray. */
  public record Arrival(
      String station,
      String phase,
      Instant time,
      double residual,
      double weight,
      double distance,
      double azimuth) {}

  public record Event(
      Reading.Origin origin,
      boolean converged,
      String remark,
      boolean depthFixed,
      Errors errors,
      double rms,
      double gap,
      List<Arrival> arrivals) {}

  private final XMLStreamWriter xml;
  private int depth;

  private QuakeMl(XMLStreamWriter xml) {
    this.xml = xml;
  }

  public static void write(Path file, List<Event> events) {
    AtomicFile.write(
        file,
        out -> {
          try {
            new QuakeMl(XMLOutputFactory.newDefaultFactory().createXMLStreamWriter(out, "UTF-8"))
                .document(events);
          } catch (XMLStreamException e) {
            throw new IOException(e);
          }
        });
  }

  private void document(List<Event> events) throws XMLStreamException {
    xml.writeStartDocument("UTF-8", "1.0");
    xml.writeCharacters("\n");
    xml.writeStartElement("q", "quakeml", ROOT);
    xml.writeNamespace("q", ROOT);
    xml.writeDefaultNamespace(EVENTS);
    depth++;
    open("eventParameters", "smi:local/stoneley");
    for (int i = 0; i < events.size(); i++) {
      event(events.get(i), "smi:local/event/" + (i + 1));
    }
    close();
    close();
    xml.writeCharacters("\n");
    xml.flush();
  }

  private void event(Event event, String id) throws XMLStreamException {
    open("event", id);
    text("preferredOriginID", id + "/origin");
    open("description");
    text("text", event.origin().event());
    text("type", "earthquake name");
    close();
    origin(event, id);
    for (int i = 0; i < event.arrivals().size(); i++) {
      Arrival arrival = event.arrivals().get(i);
      open("pick", id + "/pick/" + (i + 1));
      quantity("time", Times.show(arrival.time()), Double.NaN, 0);
      open("waveformID");
      String[] codes = arrival.station().split("\\.", -1);
      xml.writeAttribute("networkCode", codes.length > 1 ? code(codes[0]) : "");
      xml.writeAttribute("stationCode", code(codes[codes.length > 1 ? 1 : 0]));
      depth--;
      xml.writeEndElement();
      text("phaseHint", arrival.phase());
      close();
    }
    close();
  }

  private void origin(Event event, String id) throws XMLStreamException {
    Errors errors = event.errors();
    open("origin", id + "/origin");
    quantity("time", Times.show(event.origin().time()), errors.time(), errors.confidence());
    quantity("latitude", TableWriter.fixed(event.origin().latitude(), 5), Double.NaN, 0);
    quantity("longitude", TableWriter.fixed(event.origin().longitude(), 5), Double.NaN, 0);
    quantity(
        "depth",
        TableWriter.fixed(1000 * event.origin().depth(), 0),
        1000 * errors.depth(),
        errors.confidence());
    text("depthType", event.depthFixed() ? "operator assigned" : "from location");
    if (!event.converged()) {
      text("evaluationStatus", "rejected");
    }
    if (!event.remark().isEmpty()) {
      open("comment");
      text("text", event.remark());
      close();
    }
    open("quality");
    text("associatedPhaseCount", Integer.toString(event.arrivals().size()));
    text(
        "usedPhaseCount",
        Long.toString(event.arrivals().stream().filter(a -> a.weight() > 0).count()));
    number("standardError", event.rms());
    number("azimuthalGap", event.gap());
    close();
    open("originUncertainty");
    text("preferredDescription", "uncertainty ellipse");
    number("minHorizontalUncertainty", 1000 * errors.minor());
    number("maxHorizontalUncertainty", 1000 * errors.major());
    number("azimuthMaxHorizontalUncertainty", errors.azimuth());
    number("confidenceLevel", errors.confidence());
    close();
    for (int i = 0; i < event.arrivals().size(); i++) {
      Arrival arrival = event.arrivals().get(i);
      open("arrival", id + "/arrival/" + (i + 1));
      text("pickID", id + "/pick/" + (i + 1));
      text("phase", arrival.phase());
      number("azimuth", arrival.azimuth());
      number("distance", arrival.distance());
      number("timeResidual", arrival.residual());
      number("timeWeight", arrival.weight());
      close();
    }
    close();
  }

  private void quantity(String name, String value, double error, double confidence)
      throws XMLStreamException {
    open(name);
    text("value", value);
    if (Double.isFinite(error)) {
      number("uncertainty", error);
      number("confidenceLevel", confidence);
    }
    close();
  }

  private void number(String name, double value) throws XMLStreamException {
    if (Double.isFinite(value)) {
      text(name, TableWriter.fixed(value, 3));
    }
  }

  private void text(String name, String text) throws XMLStreamException {
    open(name);
    xml.writeCharacters(Xml.legal(text));
    depth--;
    xml.writeEndElement();
  }

  private void open(String name, String id) throws XMLStreamException {
    open(name);
    xml.writeAttribute("publicID", id);
  }

  private void open(String name) throws XMLStreamException {
    xml.writeCharacters("\n" + "  ".repeat(depth++));
    xml.writeStartElement(name);
  }

  private void close() throws XMLStreamException {
    xml.writeCharacters("\n" + "  ".repeat(--depth));
    xml.writeEndElement();
  }

  private static String code(String name) {
    return Xml.legal(name.substring(0, Math.min(name.length(), LONGEST_CODE)));
  }
}
