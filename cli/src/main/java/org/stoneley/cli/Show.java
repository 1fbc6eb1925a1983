package org.stoneley.cli;

import java.io.PrintWriter;
import java.util.DoubleSummaryStatistics;
import java.util.Locale;
import java.util.Map;
import java.util.stream.DoubleStream;
import org.stoneley.base.internal.Numbers;

/** Numbers and lists of facts, for people to read. */
final class Show {
  private Show() {}

  /** A number to so many significant digits. */
  static String digits(double value, int digits) {
    return Numbers.show(value, digits);
  }

  static String count(long count) {
    return String.format(Locale.ROOT, "%,d", count);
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

  /** The least and greatest of the finite values. */
  static String range(DoubleStream values) {
    DoubleSummaryStatistics range = values.filter(Double::isFinite).summaryStatistics();
    if (range.getCount() == 0) {
      return "none";
    }
    String low = digits(range.getMin(), 5);
    String high = digits(range.getMax(), 5);
    return low.equals(high) ? low : low + " to " + high;
  }
}
