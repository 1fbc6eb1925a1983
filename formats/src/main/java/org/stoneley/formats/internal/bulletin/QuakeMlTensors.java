package org.stoneley.formats.internal.bulletin;

import static org.stoneley.formats.internal.io.Xml.children;
import static org.stoneley.formats.internal.io.Xml.text;

import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.stoneley.formats.BadInputException;
import org.stoneley.formats.internal.io.TextLine;
import org.stoneley.formats.internal.io.Xml;
import org.w3c.dom.Element;

/** The moment tensors of QuakeML 1.2, which has SI units. */
final class QuakeMlTensors {
  private final Path file;
  private final Element event;
  private final String name;

  private QuakeMlTensors(Path file, Element event) {
    this.file = file;
    this.event = event;
    name =
        children(event, "description")
            .filter(d -> text(d, "type").equals("earthquake name"))
            .map(d -> text(d, "text"))
            .findFirst()
            .orElse(event.getAttribute("publicID"));
  }

  /** Events with no tensor are passed over. */
  static List<Centroid> read(Path file) {
    return children(root(file), "eventParameters")
        .flatMap(all -> children(all, "event"))
        .flatMap(event -> new QuakeMlTensors(file, event).centroid().stream())
        .toList();
  }

  private static Element root(Path file) {
    return Xml.root(file, "QuakeML", "Download it again");
  }

  private Optional<Centroid> centroid() {
    return preferring("focalMechanism", text(event, "preferredFocalMechanismID"))
        .flatMap(mechanism -> children(mechanism, "momentTensor"))
        .filter(moment -> children(moment, "tensor").findAny().isPresent())
        .findFirst()
        .map(this::centroid);
  }

  private Centroid centroid(Element moment) {
    Element origin =
        preferring("origin", text(moment, "derivedOriginID"), text(event, "preferredOriginID"))
            .findFirst()
            .orElseThrow(() -> error("origin"));
    double duration =
        text(moment, "sourceTimeFunction", "duration").isEmpty()
            ? 0
            : number(moment, "sourceTimeFunction", "duration");
    return new Centroid(
        name,
        Times.parse(text(origin, "time", "value")).orElseThrow(() -> error("time")),
        number(origin, "latitude", "value"),
        number(origin, "longitude", "value"),
        number(origin, "depth", "value"),
        duration
            / (text(moment, "sourceTimeFunction", "type").equals("box car") ? Math.sqrt(2) : 2),
        Centroid.PARTS.stream()
            .map(part -> number(moment, "tensor", "M" + part, "value"))
            .toList());
  }

  /** The event's children of a kind, those with these identifiers first. */
  private Stream<Element> preferring(String kind, String... ids) {
    return Stream.concat(
        Stream.of(ids)
            .flatMap(id ->
                children(event, kind).filter(child -> child.getAttribute("publicID").equals(id))),
        children(event, kind));
  }

  private double number(Element parent, String... path) {
    String text = text(parent, path);
    if (!text.matches("[^dD]*")
        || !TextLine.isNumber(text)
        || Double.isInfinite(Double.parseDouble(text))) {
      throw error(String.join(" ", path));
    }
    return Double.parseDouble(text);
  }

  private BadInputException error(String what) {
    return new BadInputException(
        "%s: the event %s has no usable %s. Add it, or download the event again."
            .formatted(file, name, what));
  }
}
