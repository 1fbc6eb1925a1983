package org.stoneley.formats.internal.seg2;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import java.util.OptionalInt;
import java.util.regex.Pattern;
import org.stoneley.base.internal.PlainText;
import org.stoneley.formats.BadInputException;

/**
 * The strings of a descriptor block, each a keyword and its values.
 *
 * @param place the file, and the trace if there is one, for messages
 */
public record Keywords(String place, Map<String, String> values) {
  private static final Pattern SPACE = Pattern.compile("[\\s\\p{Cc}]+");
  private static final Pattern BETWEEN_NUMBERS = Pattern.compile(",? ");
  private static final Pattern NUMBER =
      Pattern.compile("[-+]?(\\d++[.,]?\\d*+|[.,]\\d++)([eE][-+]?\\d++)?");
  private static final Pattern COUNT = Pattern.compile("[-+]?\\d{1,9}(\\.0*)?");

  /** No length, time or factor comes near this, and products of such numbers stay finite. */
  private static final double LARGEST = 1e12;

  /** Reads a list in which each string starts with its own length, up to a length of 0. */
  static Keywords read(String place, ByteBuffer block, String terminator) {
    Keywords read = new Keywords(place, new LinkedHashMap<>());
    for (int at = 0, length; at + 2 < block.limit() && block.getChar(at) != 0; at += length) {
      length = block.getChar(at);
      if (length < 2 || at + length > block.limit()) {
        throw new BadInputException(
            place + ": a string runs out of its descriptor block. Copy or export the file again.");
      }
      String text = ISO_8859_1.decode(block.slice(at + 2, length - 2)).toString();
      int end = text.indexOf(terminator);
      String[] words =
          SPACE
              .matcher(end < 0 ? text : text.substring(0, end))
              .replaceAll(" ")
              .strip()
              .split(" ", 2);
      if (words.length == 2) {
        read.values.put(words[0].toUpperCase(Locale.ROOT), words[1]);
      }
    }
    return read;
  }

  /** These, with the file's value for each of some keywords that they lack. */
  Keywords inheriting(Keywords file, Iterable<String> keywords) {
    Map<String, String> all = new LinkedHashMap<>(values);
    for (String keyword : keywords) {
      all.computeIfAbsent(keyword, file.values::get);
    }
    return new Keywords(place, all);
  }

  public boolean has(String keyword) {
    return values.containsKey(keyword);
  }

  /** The value in capitals, which is empty if the keyword is absent. */
  public String word(String keyword) {
    return values.getOrDefault(keyword, "").toUpperCase(Locale.ROOT);
  }

  /** A whole number that only labels a trace. A value of any other form counts as absent. */
  public OptionalInt label(String keyword) {
    String text = word(keyword);
    return COUNT.matcher(text).matches()
        ? OptionalInt.of((int) Double.parseDouble(text))
        : OptionalInt.empty();
  }

  double number(String keyword, double absent) {
    return has(keyword) ? numbers(keyword, 1)[0] : absent;
  }

  /**
   * From 1 to {@code most} numbers. Spaces part them, so a comma inside one is its decimal mark.
   */
  double[] numbers(String keyword, int most) {
    String[] words = BETWEEN_NUMBERS.split(word(keyword), -1);
    if (words.length > most || !Arrays.stream(words).allMatch(NUMBER.asMatchPredicate())) {
      throw error(keyword, most == 1 ? "a number" : "1 to " + most + " numbers");
    }
    double[] numbers =
        Arrays.stream(words)
            .mapToDouble(word -> Double.parseDouble(word.replace(',', '.')))
            .toArray();
    if (Arrays.stream(numbers).anyMatch(number -> Math.abs(number) > LARGEST)) {
      throw error(keyword, "a number under 1e12");
    }
    return numbers;
  }

  BadInputException error(String keyword, String wanted) {
    String found = has(keyword) ? "is '%.60s'".formatted(values.get(keyword)) : "is missing";
    return new BadInputException(
        PlainText.of(
            "%s: %s %s, and must be %s. Mend it, or export the file again."
                .formatted(place, keyword, found, wanted)));
  }
}
