package org.stoneley.formats.internal.bulletin;

import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.stoneley.base.internal.Inputs;
import org.stoneley.formats.internal.bulletin.Reading.Origin;
import org.stoneley.formats.internal.io.TextLine;

/** Reads bulletins in the IASPEI Seismic Format, also called IMS1.0 short. */
public final class Isf {
  private static final Pattern EVENT = Pattern.compile("(?i)event +(\\d\\S*).*");
  private static final Pattern ORIGIN = Pattern.compile("\\d{4}/\\d\\d/\\d\\d .*");
  private static final Pattern HEAD =
      Pattern.compile("(?im)^[^\\w\\r\\n]*+(DATA_TYPE +BULLETIN|(?<= )Date +Time +Err +RMS)");

  /** The column that holds T if a reading's time defines the origin, and _ if it does not. */
  private static final int TIME_DEFINING = 74;

  private record Flagged(Reading reading, String flag) {}

  private final List<Reading> readings = new ArrayList<>();
  private final List<Flagged> ofEvent = new ArrayList<>();
  private int undefining;
  private String event = "";
  private @Nullable Origin origin;
  private boolean prime;
  private boolean inPhases;

  private Isf() {}

  /** Whether a bulletin starts near the top of a file. A web page's text may come first. */
  public static boolean isBulletin(Path file) {
    return HEAD.matcher(Inputs.head(file)).find();
  }

  /** The readings whose times may be used, with their event's prime origin, or else its last. */
  public static List<Reading> read(Path file, Consumer<String> warnings) {
    Isf bulletin = new Isf();
    TextLine.read(file).forEach(bulletin::take);
    bulletin.endEvent();
    if (bulletin.undefining > 0) {
      warnings.accept(
          "%s readings are not time-defining by their Def flag in %s, and are left out."
              .formatted(bulletin.undefining, file));
    }
    return bulletin.readings;
  }

  private void take(TextLine line) {
    String text = line.text();
    Matcher title = EVENT.matcher(text);
    if (title.matches()) {
      endEvent();
      event = title.group(1);
      origin = null;
      prime = false;
      inPhases = false;
    } else if (text.stripLeading().startsWith("(") || text.isBlank()) {
      prime |= text.contains("#PRIME");
    } else if (text.matches("Sta\\s+Dist\\s.*")) {
      inPhases = true;
    } else if (text.matches("(STOP|DATA_TYPE|Magnitude|Year|Effects|\\s+Date)\\b.*")) {
      inPhases = false;
    } else if (inPhases) {
      ofEvent.add(new Flagged(reading(line), line.columns(TIME_DEFINING, TIME_DEFINING)));
    } else if (!event.isEmpty() && !prime && ORIGIN.matcher(text).matches()) {
      origin =
          new Origin(
              line.place(),
              event,
              number(line, 37, 44, "the latitude"),
              number(line, 46, 54, "the longitude"),
              number(line, 72, 76, "the depth"),
              time(line, line.columns(1, 22)));
    }
  }

  /**
   * The ISC marks with _ all readings of a phase that it did not locate with, and all of an event
   * with another agency's origin. So the mark is a verdict only where that phase has a T too.
   */
  private void endEvent() {
    Set<String> judged =
        ofEvent.stream()
            .filter(one -> one.flag.equals("T"))
            .map(one -> one.reading.phase())
            .collect(Collectors.toSet());
    for (Flagged one : ofEvent) {
      if (judged.contains(one.reading.phase()) && one.flag.equals("_")) {
        undefining++;
      } else {
        readings.add(one.reading);
      }
    }
    ofEvent.clear();
  }

  private Reading reading(TextLine line) {
    if (origin == null) {
      throw line.error("this reading has no origin above it. Export the bulletin with origins.");
    }
    if (line.text().indexOf('\t') >= 0) {
      throw line.error(
          "ISF has fixed columns, and this line has a tab. Export the bulletin again.");
    }
    String clock = line.columns(29, 40);
    Instant arrival = null;
    if (!clock.isEmpty()) {
      // A reading has no date, and may fall on the other side of midnight.
      arrival = time(line, LocalDate.ofInstant(origin.time(), ZoneOffset.UTC) + " " + clock);
      arrival =
          arrival.plus(Duration.ofDays(Math.round(Times.seconds(arrival, origin.time()) / 86400)));
    }
    return new Reading(
        line.place(),
        origin,
        StationCode.of("", line.columns(1, 5)),
        line.columns(20, 27),
        arrival,
        Double.NaN);
  }

  private static Instant time(TextLine line, String text) {
    // Old readings are given to the minute or the hour.
    String whole = text.matches(".* \\d\\d:\\d\\d") ? text + ":00" : text;
    return Times.parse(whole)
        .orElseThrow(
            () -> line.error("'" + text + "' is not a time. Check that the columns are in place."));
  }

  private static double number(TextLine line, int first, int last, String meaning) {
    String word = line.columns(first, last);
    return word.isEmpty() ? Double.NaN : line.value(word, meaning);
  }
}
