package org.stoneley.base.internal;

import java.util.List;
import java.util.Map;

/**
 * Formats text for a terminal or a log: strips control characters, and aligns labels and values in
 * columns.
 */
public final class PlainText {
  private PlainText() {}

  /** Text from a file, without the characters that a terminal would obey. */
  public static String of(String text) {
    return text.replaceAll("\\p{Cc}", " ");
  }

  /** The lines of labels and values in two columns. */
  public static List<String> columns(Map<String, String> facts) {
    int width = facts.keySet().stream().mapToInt(String::length).max().orElse(0);
    return facts.entrySet().stream()
        .map(fact ->
            of(fact.getKey() + " ".repeat(width + 2 - fact.getKey().length()) + fact.getValue()))
        .toList();
  }
}
