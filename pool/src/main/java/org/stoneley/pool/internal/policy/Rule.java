package org.stoneley.pool.internal.policy;

import java.time.DayOfWeek;
import java.time.LocalDateTime;
import java.util.EnumSet;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.stoneley.pool.internal.Refusal;

/**
 * One rule of a pool host's policy: it lends so many processors on some days, between two times, as
 * in {@code mon-fri 8:00-18:00 2}. A span that passes midnight belongs to the day on which it
 * starts.
 *
 * @param from the minute of the day
 * @param minutes the span's length, up to a whole day
 * @param text what the user wrote, tidied
 */
public record Rule(Set<DayOfWeek> days, int from, int minutes, int processors, String text) {
  /** Stands for every processor that a host has. */
  static final int ALL = Integer.MAX_VALUE;

  private static final int DAY = 24 * 60;
  private static final Pattern FORM =
      Pattern.compile(
          "(?:([a-z,-]+) )?(?:(\\d\\d?)(?::([0-5]\\d))?-(\\d\\d?)(?::([0-5]\\d))? )?(\\d+|all)");

  /** Reads the likes of {@code mon-fri 8:00-18:00 2}, {@code sat,sun all} and {@code 4}. */
  public static Rule parse(String typed) {
    String text =
        typed
            .toLowerCase(Locale.ROOT)
            .replaceAll("[\\h=]+", " ")
            .replaceAll(" ?\\p{Pd} ?", "-")
            .replaceAll(" ?, ?", ",")
            .strip();
    Matcher parts = FORM.matcher(text);
    if (text.length() > 200 || !parts.matches()) {
      throw new Refusal(
          "The rule '"
              + typed
              + "' is not understood. Give days, times and a number of processors, as in 'mon-fri 8:00-18:00 2'.");
    }
    int from = parts.group(2) == null ? 0 : minute(parts.group(2), parts.group(3), typed);
    int to = parts.group(2) == null ? DAY : minute(parts.group(4), parts.group(5), typed);
    if (from == to || from == DAY) {
      throw new Refusal(
          "The times in '" + typed + "' span nothing. For the whole day, leave them out.");
    }
    Set<DayOfWeek> days =
        parts.group(1) == null ? EnumSet.allOf(DayOfWeek.class) : days(parts.group(1));
    return new Rule(
        days, from, to > from ? to - from : to + DAY - from, count(parts.group(6)), text);
  }

  /** A number of processors, or {@code all}. */
  static int count(String text) {
    if (!text.strip().matches("(?i)\\d{1,4}|all")) {
      throw new Refusal(
          "'" + text + "' is not a number of processors. Give one from 0 to 9999, or 'all'.");
    }
    return text.strip().equalsIgnoreCase("all") ? ALL : Integer.parseInt(text.strip());
  }

  boolean covers(LocalDateTime time) {
    int since = time.getHour() * 60 + time.getMinute() - from;
    return since >= 0
        ? since < minutes && days.contains(time.getDayOfWeek())
        : since + DAY < minutes && days.contains(time.getDayOfWeek().minus(1));
  }

  private static int minute(String hour, @Nullable String minute, String typed) {
    int total = 60 * Integer.parseInt(hour) + (minute == null ? 0 : Integer.parseInt(minute));
    if (total > DAY) {
      throw new Refusal("A time in '" + typed + "' is past 24:00.");
    }
    return total;
  }

  private static Set<DayOfWeek> days(String list) {
    Set<DayOfWeek> days = EnumSet.noneOf(DayOfWeek.class);
    for (String span : list.split(",", -1)) {
      String[] ends = span.split("-", 2);
      DayOfWeek last = day(ends[ends.length - 1]);
      for (DayOfWeek day = day(ends[0]); day != last; day = day.plus(1)) {
        days.add(day);
      }
      days.add(last);
    }
    return days;
  }

  private static DayOfWeek day(String name) {
    return Stream.of(DayOfWeek.values())
        .filter(day -> name.length() >= 2 && day.name().startsWith(name.toUpperCase(Locale.ROOT)))
        .findFirst()
        .orElseThrow(() ->
            new Refusal("'" + name + "' is not a day. Use mon, tue, wed, thu, fri, sat or sun."));
  }
}
