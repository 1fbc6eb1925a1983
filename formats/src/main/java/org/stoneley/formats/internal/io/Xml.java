package org.stoneley.formats.internal.io;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Objects;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import javax.xml.parsers.DocumentBuilder;
import javax.xml.parsers.DocumentBuilderFactory;
import javax.xml.parsers.ParserConfigurationException;
import org.stoneley.base.internal.Inputs;
import org.stoneley.formats.BadInputException;
import org.w3c.dom.Element;
import org.w3c.dom.Node;
import org.xml.sax.SAXException;
import org.xml.sax.helpers.DefaultHandler;

/**
 * Helpers for the XML formats: parses a file without letting it name other files, and replaces the
 * characters that XML cannot hold.
 */
public final class Xml {
  private static final long MOST_BYTES = 1_000_000_000;

  /** Control characters, halves of a pair of surrogates, and the two last of the first plane. */
  private static final Pattern ILLEGAL = Pattern.compile("[\\p{Cc}\\p{Cs}\\x{fffe}\\x{ffff}]");

  private Xml() {}

  /** Text with a space for each character that XML has no way to hold. */
  public static String legal(String text) {
    return ILLEGAL.matcher(text).replaceAll(" ");
  }

  /** A file's root. It may name no other file, and declare no entity. */
  public static Element root(Path file, String kind, String cure) {
    Inputs.requireHeap(file, Inputs.requireAtMost(file, MOST_BYTES, "XML", "Split it"));
    try (InputStream in = Files.newInputStream(file)) {
      DocumentBuilderFactory factory = DocumentBuilderFactory.newDefaultNSInstance();
      factory.setFeature("http://apache.org/xml/features/disallow-doctype-decl", true);
      DocumentBuilder parser = factory.newDocumentBuilder();
      parser.setErrorHandler(new DefaultHandler());
      return parser.parse(in).getDocumentElement();
    } catch (SAXException | ParserConfigurationException e) {
      throw new BadInputException(
          "%s is not whole %s (%s). %s.".formatted(file, kind, e.getMessage(), cure), e);
    } catch (IOException e) {
      throw Inputs.unreadable(file, e);
    }
  }

  /** The text of the first element at the end of a path of names, or nothing. */
  public static String text(Element parent, String... path) {
    Stream<Element> found = Stream.of(parent);
    for (String name : path) {
      found = found.flatMap(element -> children(element, name));
    }
    return found.map(element -> element.getTextContent().strip()).findFirst().orElse("");
  }

  public static Stream<Element> children(Element parent, String name) {
    return Stream.iterate(parent.getFirstChild(), Objects::nonNull, Node::getNextSibling)
        .filter(node -> node instanceof Element && name.equals(node.getLocalName()))
        .map(Element.class::cast);
  }
}
