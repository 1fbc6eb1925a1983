package org.stoneley.formats.internal.bulletin;

import static org.stoneley.formats.internal.io.Xml.children;
import static org.stoneley.formats.internal.io.Xml.text;

import java.nio.file.Path;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.DoubleStream;
import java.util.stream.Stream;
import org.stoneley.formats.BadInputException;
import org.stoneley.formats.internal.io.TextLine;
import org.stoneley.formats.internal.io.Xml;
import org.w3c.dom.Element;

/**
 * The picks of QuakeML 1.2, with each event's preferred origin. If that origin has arrivals, they
 * say which picks count, as what phases and with what weights.
 */
final class QuakeMlPicks {
  private final String place;
  private final Element event;
  private final Optional<Element> origin;

  private QuakeMlPicks(Path file, Element event) {
    this.event = event;
    place = file + ", event " + event.getAttribute("publicID");
    String preferred = text(event, "preferredOriginID");
    List<Element> origins = children(event, "origin").toList();
    origin =
        origins.stream()
            .filter(each -> each.getAttribute("publicID").equals(preferred))
            .findFirst()
            .or(() -> origins.reversed().stream().findFirst());
  }

  static void read(Path file, LocalBulletin.Builder bulletin) {
    List<Element> events =
        children(Xml.root(file, "QuakeML", "Download it again"), "eventParameters")
            .flatMap(all -> children(all, "event"))
            .toList();
    List<String> names = names(events);
    for (int i = 0; i < events.size(); i++) {
      new QuakeMlPicks(file, events.get(i)).addTo(bulletin, names.get(i));
    }
  }

  /**
   * The first that tells all events apart: their names, the ends of their identifiers, or those.
   */
  private static List<String> names(List<Element> events) {
    List<String> ids = events.stream().map(event -> event.getAttribute("publicID")).toList();
    return Stream.of(
            events.stream().map(QuakeMlPicks::name).toList(),
            ids.stream().map(id -> id.replaceFirst("&.*", "").replaceFirst(".*[/=]", "")).toList())
        .filter(names -> !names.contains("") && Set.copyOf(names).size() == names.size())
        .findFirst()
        .orElse(ids);
  }

  /** A name with spaces describes a region. */
  private static String name(Element event) {
    return children(event, "description")
        .filter(description -> text(description, "type").equals("earthquake name"))
        .map(description -> text(description, "text"))
        .filter(name -> !name.contains(" "))
        .findFirst()
        .orElse("");
  }

  private void addTo(LocalBulletin.Builder bulletin, String name) {
    bulletin.begin(
        new Reading.Origin(
            place,
            name,
            coordinate("latitude"),
            coordinate("longitude"),
            coordinate("depth") / 1000,
            origin.map(this::time).orElse(Reading.Origin.UNDATED)));
    Map<String, Element> arrivals = new HashMap<>();
    origin.stream()
        .flatMap(own -> children(own, "arrival"))
        .forEach(arrival -> arrivals.put(text(arrival, "pickID"), arrival));
    for (Element pick : children(event, "pick").toList()) {
      Element arrival = arrivals.get(pick.getAttribute("publicID"));
      double weight = arrival == null ? Double.NaN : number(arrival, "timeWeight");
      boolean unused =
          weight == 0
              || (arrival == null && !arrivals.isEmpty())
              || text(pick, "evaluationStatus").equals("rejected");
      String phase = arrival == null ? "" : text(arrival, "phase");
      bulletin.add(
          place,
          station(pick),
          phase.isEmpty() ? text(pick, "phaseHint") : phase,
          time(pick),
          unused ? Double.POSITIVE_INFINITY : sigma(pick, weight));
    }
  }

  private double sigma(Element pick, double weight) {
    double sides =
        (number(pick, "time", "lowerUncertainty") + number(pick, "time", "upperUncertainty")) / 2;
    return DoubleStream.of(
            number(pick, "time", "uncertainty"), sides, LocalBulletin.BEST_PICK / weight)
        .filter(sigma -> sigma > 0)
        .findFirst()
        .orElse(Double.NaN);
  }

  private StationCode station(Element pick) {
    Element id =
        children(pick, "waveformID")
            .findFirst()
            .orElseThrow(() ->
                new BadInputException(place + ": a pick has no waveformID. Add its station."));
    return new StationCode(
        id.getAttribute("networkCode"),
        id.getAttribute("stationCode"),
        id.hasAttribute("locationCode") ? id.getAttribute("locationCode") : null,
        id.getAttribute("channelCode"));
  }

  private double coordinate(String name) {
    return origin.map(own -> number(own, name, "value")).orElse(Double.NaN);
  }

  private Instant time(Element parent) {
    String text = text(parent, "time", "value");
    return Times.parse(text)
        .orElseThrow(() ->
            new BadInputException(
                "%s: the time '%s' is not clear. %s".formatted(place, text, Times.cure(text))));
  }

  /** NaN if it is absent. */
  private double number(Element parent, String... path) {
    String text = text(parent, path);
    if (!text.isEmpty() && !text.equalsIgnoreCase("nan") && !TextLine.isNumber(text)) {
      throw new BadInputException(
          "%s: %s is '%s'. Give a number.".formatted(place, String.join(" ", path), text));
    }
    return TextLine.parse(text);
  }
}
