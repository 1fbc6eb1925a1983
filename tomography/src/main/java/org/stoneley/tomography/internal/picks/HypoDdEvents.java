package org.stoneley.tomography.internal.picks;

import java.nio.file.Files;
import java.nio.file.Path;
import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.stoneley.formats.internal.bulletin.LocalBulletin;
import org.stoneley.formats.internal.bulletin.Reading;
import org.stoneley.formats.internal.io.TextLine;

/**
 * hypoDD's {@code event.dat} or {@code event.sel}: a catalogue with no picks. An event is a line
 * {@code YYYYMMDD HHMMSSSS LAT LON DEP MAG EH EZ RMS ID}, whose time is an integer that ends in
 * hundredths of a second. Version 2 may add a flag that holds part of the origin fixed.
 */
final class HypoDdEvents {
  private static final int WORDS = 10;

  private HypoDdEvents() {}

  static boolean starts(Path file) {
    return Files.isRegularFile(file)
        && TextLine.head(file).stream()
            .map(TextLine::words)
            .filter(words -> !words.isEmpty())
            .limit(1)
            .anyMatch(words ->
                words.size() >= WORDS
                    && words.getFirst().matches("\\d{8}")
                    && words.stream().allMatch(TextLine::isNumber));
  }

  static LocalBulletin read(Path file) {
    Map<String, Reading.Origin> origins = new LinkedHashMap<>();
    for (TextLine line : TextLine.read(file)) {
      if (!line.words().isEmpty()) {
        Reading.Origin origin = origin(line);
        Reading.Origin earlier = origins.putIfAbsent(origin.event(), origin);
        if (earlier != null) {
          throw line.error(
              "the event %s is also at %s. Give each event a number of its own."
                  .formatted(origin.event(), earlier.place()));
        }
      }
    }
    return new LocalBulletin(List.copyOf(origins.values()), List.of());
  }

  private static Reading.Origin origin(TextLine line) {
    List<String> words = line.words();
    if (words.size() != WORDS && words.size() != WORDS + 1) {
      throw line.error("an event needs 10 values: YYYYMMDD HHMMSSSS LAT LON DEP MAG EH EZ RMS ID.");
    }
    if (words.size() > WORDS && line.value(words.getLast(), "the last flag") != 0) {
      throw line.error("its last flag holds the event fixed, which Stoneley cannot do. Make it 0.");
    }
    try {
      int clock = Integer.parseUnsignedInt(words.get(1));
      return new Reading.Origin(
          line.place(),
          Long.toString(Long.parseLong(words.get(WORDS - 1))),
          line.value(words.get(2), "the latitude"),
          line.value(words.get(3), "the longitude"),
          line.value(words.get(4), "the depth"),
          LocalDate.parse(words.getFirst(), DateTimeFormatter.BASIC_ISO_DATE)
              .atTime(clock / 1_000_000, clock / 10_000 % 100)
              .toInstant(ZoneOffset.UTC)
              .plusMillis(10L * (clock % 10_000)));
    } catch (NumberFormatException | DateTimeException _) {
      throw line.error(
          "it needs a date as YYYYMMDD, a time as HHMMSSSS, and an integer for its ID.");
    }
  }
}
