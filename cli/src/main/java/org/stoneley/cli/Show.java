package org.stoneley.cli;

import java.io.PrintWriter;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.Locale;
import java.util.Map;
import org.stoneley.formats.internal.io.Inputs;

/** Numbers and lists of facts, for people to read. */
final class Show {
  private Show() {}

  /** A number to so many significant digits. */
  static String digits(double value, int digits) {
    return Inputs.number(
        Double.isFinite(value)
            ? BigDecimal.valueOf(value).round(new MathContext(digits)).doubleValue()
            : value);
  }

  static String count(long count) {
    return String.format(Locale.ROOT, "%,d", count);
  }

  static String bytes(long bytes) {
    String[] units = {"bytes", "kB", "MB", "GB", "TB", "PB", "EB"};
    int unit = (int) (Math.log10((double) Math.max(bytes, 1)) / 3);
    return digits(bytes / Math.pow(1000, unit), 3) + " " + units[unit];
  }

  static String duration(double seconds) {
    if (!Double.isFinite(seconds)) {
      return "an unknown time";
    }
    long whole = Math.round(seconds);
    if (whole < 60) {
      return (seconds < 10 ? digits(Math.rint(10 * seconds) / 10, 2) : whole) + " s";
    }
    if (whole < 3600) {
      return whole / 60 + " min " + whole % 60 + " s";
    }
    return whole / 3600 + " h " + whole % 3600 / 60 + " min";
  }

  /** Text from a file, without the characters that a terminal would obey. */
  static String plain(String text) {
    return text.replaceAll("\\p{Cc}", " ");
  }

  /** Prints labels and values in two columns. */
  static void facts(PrintWriter out, Map<String, String> facts) {
    int width = facts.keySet().stream().mapToInt(String::length).max().orElse(0);
    facts.forEach((label, value) ->
        out.println(plain(label + " ".repeat(width + 2 - label.length()) + value)));
  }
}
