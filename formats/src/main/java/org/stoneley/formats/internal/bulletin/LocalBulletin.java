package org.stoneley.formats.internal.bulletin;

import java.nio.file.Files;
import java.nio.file.Path;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.SequencedMap;
import java.util.function.Consumer;
import org.stoneley.base.internal.Numbers;
import org.stoneley.formats.BadInputException;
import org.stoneley.formats.internal.io.KnownFormat;
import org.stoneley.formats.internal.io.TextLine;

/**
 * The events and readings of a file from a local network: hypoDD's phases, NonLinLoc's observations
 * or QuakeML.
 *
 * @param origins of every event, also of one that has no readings
 */
public record LocalBulletin(List<Reading.Origin> origins, List<Reading> readings) {
  /** The error in seconds of a pick that has a weight of 1 and states no error. */
  static final double BEST_PICK = 0.02;

  /** Whether a file is, by its first lines, in one of the three formats. */
  public static boolean isOne(Path file) {
    return Files.isRegularFile(file)
        && (KnownFormat.QUAKEML.fits(file)
            || HypoDdPhases.starts(file)
            || NonLinLocPhases.starts(file));
  }

  /** Reads a file that {@link #isOne}. Readings that have no weight are counted, and left out. */
  public static LocalBulletin read(Path file, Consumer<String> warnings) {
    Builder builder = new Builder();
    if (KnownFormat.QUAKEML.fits(file)) {
      QuakeMlPicks.read(file, builder);
    } else if (HypoDdPhases.starts(file)) {
      HypoDdPhases.read(file, builder);
    } else {
      NonLinLocPhases.read(file, builder);
    }
    if (builder.unweighted > 0) {
      warnings.accept(
          "%s: %s picks have a weight of 0 or were rejected, and are left out."
              .formatted(file, Numbers.count(builder.unweighted)));
    }
    return new LocalBulletin(List.copyOf(builder.origins.values()), builder.readings);
  }

  /** Gathers events, each followed by its readings. */
  static final class Builder {
    private final SequencedMap<String, Reading.Origin> origins = new LinkedHashMap<>();
    private final List<Reading> readings = new ArrayList<>();
    private int unweighted;

    int events() {
      return origins.size();
    }

    void begin(Reading.Origin origin) {
      Reading.Origin earlier = origins.putIfAbsent(origin.event(), origin);
      if (earlier != null) {
        throw new BadInputException(
            "%s: the event %s is also at %s. Give each event a number of its own."
                .formatted(origin.place(), origin.event(), earlier.place()));
      }
    }

    /** Takes the error in seconds, which is infinite at a weight of 0, or NaN if it is unknown. */
    void add(String place, StationCode station, String phase, Instant arrival, double sigma) {
      if (Double.isInfinite(sigma)) {
        unweighted++;
      } else {
        readings.add(
            new Reading(place, origins.lastEntry().getValue(), station, phase, arrival, sigma));
      }
    }
  }

  /** The instant of a year, month, day, hour and minute, and then some seconds. */
  static Instant instant(TextLine line, List<String> parts, double seconds) {
    try {
      int[] n = parts.stream().mapToInt(Integer::parseInt).toArray();
      if (n[0] < 1000 || Math.abs(seconds) > 86_400) {
        throw line.error("the time needs a year of four digits, and seconds within a day.");
      }
      return Times.after(
          LocalDateTime.of(n[0], n[1], n[2], n[3], n[4]).toInstant(ZoneOffset.UTC), seconds);
    } catch (NumberFormatException | DateTimeException _) {
      throw line.error("'%s' is no date and time. Correct it.".formatted(String.join(" ", parts)));
    }
  }
}
