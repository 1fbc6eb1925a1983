package org.stoneley.formats.internal.dataset;

import java.io.StringWriter;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javax.xml.stream.XMLOutputFactory;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamWriter;
import org.stoneley.formats.BadInputException;
import org.stoneley.formats.internal.io.Xml;
import org.w3c.dom.Element;
import org.w3c.dom.Node;

/**
 * A named set of typed parameters and of further sets, as JavaSeis keeps them in XML.
 *
 * @param source the file that it came from, for messages
 */
public record Parset(String source, String name, List<Par> pars, List<Parset> sets) {
  /** A parameter. Its text holds values parted by spaces, in quotes where they have spaces. */
  public record Par(String name, String type, String text) {}

  private static final Pattern VALUE = Pattern.compile("\"((?:\\\\.|[^\"\\\\])*+)\"|\\S+");

  public static Parset named(String name) {
    return new Parset("", name, List.of(), List.of());
  }

  public static Parset read(Path file) {
    return of(file.toString(), Xml.root(file, "XML", "Copy it again"));
  }

  private static Parset of(String source, Element element) {
    List<Par> pars = new ArrayList<>();
    List<Parset> sets = new ArrayList<>();
    for (Node node = element.getFirstChild(); node != null; node = node.getNextSibling()) {
      if (node instanceof Element child && child.getTagName().equals("parset")) {
        sets.add(of(source, child));
      } else if (node instanceof Element child) {
        pars.add(
            new Par(
                child.getAttribute("name"),
                child.getAttribute("type"),
                child.getTextContent().strip()));
      }
    }
    return new Parset(source, element.getAttribute("name"), pars, sets);
  }

  /** This set with a parameter added or replaced. */
  public Parset with(String key, String type, Object... values) {
    String text =
        Arrays.stream(values)
            .map(String::valueOf)
            .map(Xml::legal)
            .map(v ->
                v.matches("[^\\s\"\\\\]+") ? v : '"' + v.replaceAll("[\"\\\\]", "\\\\$0") + '"')
            .collect(Collectors.joining(" "));
    Stream<Par> kept = pars.stream().filter(par -> !par.name.equals(key));
    return new Parset(
        source, name, Stream.concat(kept, Stream.of(new Par(key, type, text))).toList(), sets);
  }

  /** This set with another added or replaced. */
  public Parset with(Parset set) {
    Stream<Parset> kept = sets.stream().filter(other -> !other.name.equals(set.name));
    return new Parset(source, name, pars, Stream.concat(kept, Stream.of(set)).toList());
  }

  /** The set of this name, which is empty if there is none. */
  public Parset set(String key) {
    return sets.stream()
        .filter(set -> set.name.equals(key))
        .findFirst()
        .orElse(new Parset(source, key, List.of(), List.of()));
  }

  /** A parameter's values, of which an absent one has none. */
  public List<String> values(String key) {
    return pars.stream()
        .filter(par -> par.name.equals(key))
        .limit(1)
        .flatMap(par -> VALUE.matcher(par.text).results())
        .map(m -> m.group(1) == null ? m.group() : m.group(1).replaceAll("\\\\([\"\\\\])", "$1"))
        .toList();
  }

  public boolean has(String key) {
    return !values(key).isEmpty();
  }

  public String text(String key, int index) {
    List<String> values = values(key);
    if (index >= values.size()) {
      throw error(key, values.isEmpty() ? "is missing" : "has only " + values.size() + " values");
    }
    return values.get(index);
  }

  public double number(String key, int index) {
    try {
      return Double.parseDouble(text(key, index));
    } catch (NumberFormatException e) {
      throw error(key, "has '" + text(key, index) + "', which is not a number");
    }
  }

  public long whole(String key, int index, long least, long most) {
    double value = number(key, index);
    if (value != Math.rint(value) || value < (double) least || value > (double) most) {
      throw error(
          key, "is %s, not a whole number from %s to %s".formatted(text(key, index), least, most));
    }
    return (long) value;
  }

  public BadInputException error(String key, String problem) {
    return new BadInputException(
        "%s: %s in %s %s. Mend it, or copy the data set again."
            .formatted(source, key, name, problem));
  }

  /** With no XML declaration, which JavaSeis's own parser does not expect. */
  public String toXml() {
    StringWriter text = new StringWriter();
    try {
      XMLStreamWriter xml = XMLOutputFactory.newDefaultFactory().createXMLStreamWriter(text);
      write(xml, "\n");
      xml.close();
    } catch (XMLStreamException e) {
      throw new IllegalStateException(e);
    }
    return text + "\n";
  }

  private void write(XMLStreamWriter xml, String line) throws XMLStreamException {
    xml.writeStartElement("parset");
    xml.writeAttribute("name", name);
    for (Par par : pars) {
      xml.writeCharacters(line + "  ");
      xml.writeStartElement("par");
      xml.writeAttribute("name", par.name);
      xml.writeAttribute("type", par.type);
      xml.writeCharacters(" " + par.text + " ");
      xml.writeEndElement();
    }
    for (Parset set : sets) {
      xml.writeCharacters(line + "  ");
      set.write(xml, line + "  ");
    }
    xml.writeCharacters(line);
    xml.writeEndElement();
  }
}
