package org.stoneley.formats.internal.seg2;

import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.Month;
import java.util.Arrays;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** When a record was shot, by the instrument's clock. SEG-2 names no time zone. */
final class AcquisitionTime {
  private static final Pattern DAY_FIRST =
      Pattern.compile(
          "(?<day>\\d\\d?)[ ./-]+(?<month>\\d\\d?|[A-Z]{3,9})[ ,./-]+(?<year>\\d\\d|\\d{4})");
  private static final Pattern YEAR_FIRST =
      Pattern.compile("(?<year>\\d{4})[./-](?<month>\\d\\d?)[./-](?<day>\\d\\d?)");
  private static final Pattern CLOCK = Pattern.compile("(\\d\\d?)\\D(\\d\\d?)(?:\\D(\\d\\d?))?");

  /** The standard is of 1990, and its own example is of 1988. */
  private static final int FIRST_YEAR = 1980;

  private AcquisitionTime() {}

  /** In whole seconds. It is empty if the date is absent or is no date. */
  static Optional<LocalDateTime> of(Keywords file) {
    String text = file.word("ACQUISITION_DATE");
    Matcher date = DAY_FIRST.matcher(text);
    if (!date.matches() && !date.usePattern(YEAR_FIRST).matches()) {
      return Optional.empty();
    }
    int year = Integer.parseInt(date.group("year"));
    Matcher clock = CLOCK.matcher(file.word("ACQUISITION_TIME"));
    try {
      LocalDate day =
          LocalDate.of(
              year < 100 ? FIRST_YEAR + Math.floorMod(year - FIRST_YEAR, 100) : year,
              month(date.group("month")),
              Integer.parseInt(date.group("day")));
      return Optional.of(
          clock.lookingAt()
              ? day.atTime(part(clock, 1), part(clock, 2), part(clock, 3))
              : day.atStartOfDay());
    } catch (DateTimeException undated) {
      return Optional.empty();
    }
  }

  /** From 1, or 0 for a word that is no month. */
  private static int month(String word) {
    return Character.isDigit(word.charAt(0))
        ? Integer.parseInt(word)
        : Arrays.stream(Month.values())
            .filter(month -> month.name().startsWith(word))
            .mapToInt(Month::getValue)
            .findFirst()
            .orElse(0);
  }

  private static int part(Matcher clock, int group) {
    return clock.group(group) == null ? 0 : Integer.parseInt(clock.group(group));
  }
}
