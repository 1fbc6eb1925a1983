package org.stoneley.formats.internal.io;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.StringTokenizer;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import org.stoneley.base.internal.Inputs;
import org.stoneley.formats.BadInputException;

/** A numbered line of a text file that holds words and numbers, not a table with a header. */
public record TextLine(Path file, int number, String text) {
  private static final long MOST_BYTES = 1_000_000_000;
  private static final String GAPS = " \t\n\u000b\f\r\u00a0";
  private static final Pattern NUMBER =
      Pattern.compile("(?i)[-+]?(\\d++\\.?\\d*+|\\.\\d++)([ed][-+]?\\d++)?");

  /** Reads UTF-8. Other bytes, which bulletins have in their comments, take one column each. */
  public static List<TextLine> read(Path file) {
    try {
      Inputs.requireHeap(file, 2 * Inputs.requireAtMost(file, MOST_BYTES, "text", "Split it"));
      String text = unmarked(new String(Files.readAllBytes(file), UTF_8));
      requireText(file, text);
      List<TextLine> lines = new ArrayList<>();
      text.lines().forEach(line -> lines.add(new TextLine(file, lines.size() + 1, line)));
      return lines;
    } catch (IOException e) {
      throw Inputs.unreadable(file, e);
    }
  }

  public static boolean isNumber(String word) {
    return NUMBER.matcher(word).matches();
  }

  /** A word's value, or NaN if it is no number. Its exponent may have Fortran's d. */
  public static double parse(String word) {
    return isNumber(word)
        ? Double.parseDouble(word.replace('d', 'e').replace('D', 'e'))
        : Double.NaN;
  }

  /** The words before any {@code #}. */
  public List<String> words() {
    int comment = text.indexOf('#');
    return split(comment < 0 ? text : text.substring(0, comment));
  }

  /** The words after a {@code #} that starts the line, or none if it has no such mark. */
  public List<String> markedWords() {
    String start = text.stripLeading();
    return start.startsWith("#") ? split(start.substring(1)) : List.of();
  }

  private static List<String> split(String text) {
    List<String> words = new ArrayList<>();
    for (var rest = new StringTokenizer(text, GAPS); rest.hasMoreTokens(); ) {
      words.add(rest.nextToken());
    }
    return words;
  }

  /** Passes on a file's lines one by one, for files that are too large to hold. */
  public static void forEach(Path file, Consumer<TextLine> action) {
    try (var in = new BufferedReader(new InputStreamReader(Files.newInputStream(file), UTF_8))) {
      int number = 0;
      for (String text = in.readLine(); text != null; text = in.readLine()) {
        requireText(file, text);
        action.accept(new TextLine(file, ++number, number == 1 ? unmarked(text) : text));
      }
    } catch (IOException e) {
      throw Inputs.unreadable(file, e);
    }
  }

  /** The lines of a file's first few kilobytes, by which its format is told. */
  public static List<TextLine> head(Path file) {
    return unmarked(new String(Inputs.head(file).getBytes(ISO_8859_1), UTF_8))
        .lines()
        .map(text -> new TextLine(file, 0, text))
        .toList();
  }

  private static String unmarked(String text) {
    return text.replaceFirst("^\uFEFF", "");
  }

  private static void requireText(Path file, String text) {
    if (text.indexOf(0) >= 0) {
      KnownFormat.refuse(file, "text");
      throw new BadInputException(file + " is not UTF-8 text. Check the path, or save it so.");
    }
  }

  /** The text in fixed columns, counted from 1 and both included. */
  public String columns(int first, int last) {
    return text.substring(Math.min(first - 1, text.length()), Math.min(last, text.length()))
        .strip();
  }

  /** A word's finite value. */
  public double value(String word, String meaning) {
    double value = parse(word);
    if (!Double.isFinite(value)) {
      throw error("%s is '%s'. Give a number, with a decimal point.".formatted(meaning, word));
    }
    return value;
  }

  /** The value of every word. */
  public double[] values() {
    return words().stream().mapToDouble(word -> value(word, "a value")).toArray();
  }

  /** The file and the line, as messages name them. */
  public String place() {
    return file + ", line " + number;
  }

  public BadInputException error(String problem) {
    return new BadInputException(place() + ": " + problem);
  }
}
