package org.stoneley.cli;

import java.io.PrintWriter;
import java.util.Map;
import org.stoneley.base.internal.Numbers;
import org.stoneley.base.internal.PlainText;

/** Formats numbers and prints labelled values for the commands' output. */
final class Show {
  private Show() {}

  /** A number to so many significant digits. */
  static String digits(double value, int digits) {
    return Numbers.show(value, digits);
  }

  static String count(long count) {
    return Numbers.count(count);
  }

  static String duration(double seconds) {
    return Numbers.duration(seconds);
  }

  /** Text from a file, without the characters that a terminal would obey. */
  static String plain(String text) {
    return PlainText.of(text);
  }

  /** Prints labels and values in two columns. */
  static void facts(PrintWriter out, Map<String, String> facts) {
    PlainText.columns(facts).forEach(out::println);
  }

  /** Prints a message of the library that may have several lines. */
  static void lines(PrintWriter err, String message) {
    Flags.worded(message).lines().map(Show::plain).forEach(err::println);
  }
}
