package org.stoneley.formats.internal.bulletin;

import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import org.stoneley.formats.internal.io.TextLine;

/**
 * The phase file of hypoDD's ph2dt. An event is a line {@code # YR MO DY HR MN SC LAT LON DEP MAG
 * EH EZ RMS ID}, and each of its picks a line {@code STA TT WGHT PHA}.
 */
final class HypoDdPhases {
  private static final int HEADER_WORDS = 14;

  /** hypoDD uses no pick with a smaller weight. */
  private static final double LEAST_WEIGHT = 1e-5;

  private HypoDdPhases() {}

  static boolean starts(Path file) {
    return TextLine.head(file).stream()
        .filter(line -> isHeader(line) || !line.words().isEmpty())
        .limit(1)
        .anyMatch(line -> line.markedWords().size() > HEADER_WORDS / 2);
  }

  /**
   * Any other line that starts with the mark is a comment. One that is mostly numbers counts
   * however its date is spelled, or its picks would pass for the last event's. A second mark makes
   * it a comment.
   */
  private static boolean isHeader(TextLine line) {
    List<String> words = line.markedWords();
    return (words.size() > 2 && words.subList(0, 3).stream().allMatch(TextLine::isNumber))
        || (words.stream().filter(TextLine::isNumber).count() > HEADER_WORDS / 2
            && !words.getFirst().startsWith("#"));
  }

  static void read(Path file, LocalBulletin.Builder bulletin) {
    Instant time = Instant.EPOCH;
    for (TextLine line : TextLine.read(file)) {
      List<String> words = line.words();
      if (isHeader(line)) {
        Reading.Origin origin = origin(line);
        time = origin.time();
        bulletin.begin(origin);
      } else if (words.size() == 4) {
        double seconds = line.value(words.get(1), "the travel time");
        if (Math.abs(seconds) > 86_400) {
          throw line.error("the travel time is over a day. Give seconds after the origin time.");
        }
        // A negative weight only tells ph2dt to keep the pick.
        double weight = Math.abs(line.value(words.get(2), "the weight"));
        bulletin.add(
            line.place(),
            StationCode.of("", words.getFirst()),
            words.get(3),
            Times.after(time, seconds),
            LocalBulletin.BEST_PICK / (weight < LEAST_WEIGHT ? 0 : weight));
      } else if (!words.isEmpty()) {
        throw line.error("a pick needs its station, travel time, weight and phase.");
      }
    }
  }

  private static Reading.Origin origin(TextLine line) {
    List<String> words = line.markedWords();
    if (words.size() != HEADER_WORDS) {
      throw line.error(
          "an event has %s values here. It needs 14: # YR MO DY HR MN SC LAT LON DEP MAG EH EZ RMS ID."
              .formatted(words.size()));
    }
    return new Reading.Origin(
        line.place(),
        eventName(words.getLast()),
        line.value(words.get(6), "the latitude"),
        line.value(words.get(7), "the longitude"),
        line.value(words.get(8), "the depth"),
        LocalBulletin.instant(line, words.subList(0, 5), line.value(words.get(5), "the second")));
  }

  /** hypoDD reads an event's number as an integer, so zeros before it do not count. */
  static String eventName(String word) {
    return word.startsWith("0") ? word.replaceFirst("^0+(?=\\d+$)", "") : word;
  }
}
