package org.stoneley.formats.internal.bulletin;

import java.math.BigDecimal;
import java.time.DateTimeException;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.Month;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.stoneley.formats.internal.io.TextLine;
import org.stoneley.formats.internal.table.Row;

/**
 * Parses and prints dates and times as pick tables and bulletins spell them. Without a zone they
 * are UTC.
 */
public final class Times {
  private static final Pattern DATE_TIME =
      Pattern.compile(
          "(?i)(\\d{4}[-/.]\\d\\d?[-/.]\\d\\d?|\\d\\d?\\.\\d\\d?\\.\\d{4})(?:T|,?\\s++)"
              + "(\\d\\d?):(\\d\\d):(\\d\\d(?:[.,]\\d*)?)\\s*([AP]M)?\\s*(?:Z|UTC|GMT|([-+]\\d\\d(?::?\\d\\d)?))?");

  /** A month by its English name, after its day as MATLAB has it, or before. */
  private static final List<Pattern> NAMED_MONTH =
      List.of(
          Pattern.compile(
              "(?i)(?<day>\\d\\d?)[- ](?<month>[a-z]{3,9})[- ](?<year>\\d{4})(?<rest>[, ].*)"),
          Pattern.compile(
              "(?i)(?<month>[a-z]{3,9}) (?<day>\\d\\d?),? (?<year>\\d{4})(?<rest>[, ].*)"));

  /** A smaller number is more likely a spreadsheet's count of days than seconds since 1970. */
  private static final double LEAST_EPOCH = 1e6;

  private static final Pattern EPOCH_WITH_COMMA = Pattern.compile("-?\\d{7,},\\d+");

  private static final DateTimeFormatter WRITTEN =
      DateTimeFormatter.ofPattern("uuuu-MM-dd'T'HH:mm:ss.SSSS'Z'", Locale.ROOT)
          .withZone(ZoneOffset.UTC);

  private static final Pattern SLASHED = Pattern.compile("\\d\\d?[-/]\\d\\d?[-/]\\d\\d.*");
  private static final Pattern TO_THE_MINUTE = Pattern.compile("[^:]*:\\d\\d[^:]*");

  private Times() {}

  /** Why {@link #parse} does not read a text, and what to do. */
  public static String cure(String text) {
    String doubt =
        SLASHED.matcher(text).matches()
            ? "Its day and month could be either way round. "
            : TO_THE_MINUTE.matcher(text).matches()
                ? "It has no seconds. "
                : TextLine.isNumber(text)
                    ? "A number must count seconds since 1970, not a spreadsheet's days. "
                    : "";
    return doubt
        + "Write it as 2014-01-31T15:47:15.99Z, year first and with seconds. In a spreadsheet, format the column as text.";
  }

  /** The time in a table's cell. An unclear one is refused, with its line. */
  public static Instant inCell(Row row, String column) {
    String text = row.text(column);
    return parse(text)
        .orElseThrow(() ->
            row.error(
                "column %s has '%s', which is not a clear time. %s"
                    .formatted(column, text, cure(text))));
  }

  /** Reads a date and time, or seconds since 1970. */
  public static Optional<Instant> parse(String text) {
    if (EPOCH_WITH_COMMA.matcher(text).matches()) {
      return parse(text.replace(',', '.'));
    }
    if (TextLine.isNumber(text) && !text.matches(".*[a-zA-Z].*")) {
      double seconds = Math.abs(Double.parseDouble(text));
      return seconds >= LEAST_EPOCH && seconds < 1e10
          ? Optional.of(after(Instant.EPOCH, new BigDecimal(text)))
          : Optional.empty();
    }
    Matcher parts = DATE_TIME.matcher(numbered(text));
    if (!parts.matches()) {
      return Optional.empty();
    }
    int[] date =
        Arrays.stream(parts.group(1).split("[-/.]", -1)).mapToInt(Integer::parseInt).toArray();
    int year = parts.group(1).matches("\\d{4}.*") ? 0 : 2;
    int hour = Integer.parseInt(parts.group(2));
    if (parts.group(5) != null) {
      hour = hour % 12 + (parts.group(5).equalsIgnoreCase("PM") ? 12 : 0);
    }
    BigDecimal seconds = new BigDecimal(parts.group(4).replace(',', '.'));
    try {
      Instant minute =
          LocalDateTime.of(
                  date[year], date[1], date[2 - year], hour, Integer.parseInt(parts.group(3)))
              .toInstant(ZoneOffset.of(Objects.requireNonNullElse(parts.group(6), "Z")));
      return seconds.intValue() <= 60 ? Optional.of(after(minute, seconds)) : Optional.empty();
    } catch (DateTimeException noSuchDay) {
      return Optional.empty();
    }
  }

  private static String numbered(String text) {
    for (Pattern form : NAMED_MONTH) {
      Matcher date = form.matcher(text);
      for (Month month : date.matches() ? Month.values() : new Month[0]) {
        if (month.name().startsWith(date.group("month").toUpperCase(Locale.ROOT))) {
          return date.group("year")
              + "-"
              + month.getValue()
              + "-"
              + date.group("day")
              + date.group("rest");
        }
      }
    }
    return text;
  }

  /** ISO 8601 to a tenth of a millisecond. */
  public static String show(Instant instant) {
    return WRITTEN.format(instant.plusNanos(50_000));
  }

  public static double seconds(Instant from, Instant to) {
    Duration between = Duration.between(from, to);
    return between.getSeconds() + between.getNano() / 1e9;
  }

  public static Instant after(Instant from, double seconds) {
    return after(from, BigDecimal.valueOf(seconds));
  }

  private static Instant after(Instant from, BigDecimal seconds) {
    return from.plusSeconds(seconds.longValue())
        .plusNanos(seconds.remainder(BigDecimal.ONE).movePointRight(9).longValue());
  }
}
