package org.stoneley.base.internal;

import java.math.BigDecimal;
import java.math.MathContext;
import java.util.Collection;
import java.util.DoubleSummaryStatistics;
import java.util.Locale;
import java.util.stream.DoubleStream;
import org.stoneley.base.Vec3;

/** Formats numbers, sizes and durations for messages. */
public final class Numbers {
  private static final int MOST_NAMED = 5;

  private Numbers() {}

  /** A number for a message: nine digits at most, and no trailing zeros. */
  public static String number(double value) {
    if (!Double.isFinite(value)) {
      return Double.toString(value);
    }
    BigDecimal digits = BigDecimal.valueOf(value).round(new MathContext(9)).stripTrailingZeros();
    double size = Math.abs(value);
    return size >= 1e-6 && size < 1e10
        ? digits.toPlainString()
        : digits.toString().replace('E', 'e');
  }

  /** Seven significant digits at most, with no trailing zeros. */
  public static String show(double value) {
    return show(value, 7);
  }

  public static String show(double value, int digits) {
    return number(rounded(value, digits));
  }

  /** Nine digits, which tell positions apart in map coordinates too. */
  public static String show(Vec3 v) {
    return "[" + number(v.x()) + ", " + number(v.y()) + ", " + number(v.z()) + "]";
  }

  /** A size in a unit that suits it, to three digits. */
  public static String showBytes(long bytes) {
    String[] units = {"bytes", "kB", "MB", "GB", "TB", "PB", "EB"};
    int unit = (int) (Math.log10((double) Math.max(bytes, 1)) / 3);
    return show(bytes / Math.pow(1000, unit), 3) + " " + units[unit];
  }

  private static double rounded(double value, int digits) {
    return Double.isFinite(value)
        ? BigDecimal.valueOf(value).round(new MathContext(digits)).doubleValue()
        : value;
  }

  /** A whole number with commas between its thousands. */
  public static String count(long count) {
    return String.format(Locale.ROOT, "%,d", count);
  }

  /** A span of time in seconds, minutes and hours. */
  public static String duration(double seconds) {
    if (!Double.isFinite(seconds)) {
      return "an unknown time";
    }
    long whole = Math.round(seconds);
    if (whole < 60) {
      return (seconds < 10 ? show(Math.rint(10 * seconds) / 10, 2) : whole) + " s";
    }
    if (whole < 3600) {
      return whole / 60 + " min " + whole % 60 + " s";
    }
    return whole / 3600 + " h " + whole % 3600 / 60 + " min";
  }

  /** The least and greatest of the finite values. */
  public static String range(DoubleStream values) {
    DoubleSummaryStatistics range = values.filter(Double::isFinite).summaryStatistics();
    if (range.getCount() == 0) {
      return "none";
    }
    String low = show(range.getMin(), 5);
    String high = show(range.getMax(), 5);
    return low.equals(high) ? low : low + " to " + high;
  }

  /** The first few of some names, and how many more there are. */
  public static String some(Collection<String> names) {
    return String.join(", ", names.stream().limit(MOST_NAMED).toList())
        + (names.size() > MOST_NAMED ? " and " + (names.size() - MOST_NAMED) + " more" : "");
  }
}
