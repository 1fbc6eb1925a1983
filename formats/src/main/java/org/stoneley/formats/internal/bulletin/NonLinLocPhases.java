package org.stoneley.formats.internal.bulletin;

import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import org.stoneley.formats.internal.io.TextLine;

/**
 * NonLinLoc's observations, {@code NLLOC_OBS}. Each line is a pick: station, instrument, component,
 * onset, phase, first motion, date, hour and minute, seconds, the error's type and size, coda,
 * amplitude, period and perhaps a prior weight. A blank line ends an event. There are no origins.
 */
final class NonLinLocPhases {
  private static final Pattern PICK =
      Pattern.compile(
          "\\s*([^#\\s]\\S*\\s+)(\\S+\\s+){5}\\d{8}\\s+\\d{1,4}\\s+\\S+\\s+[A-Z]{3}\\s.*");
  private static final int LEAST_WORDS = 11;
  private static final int PRIOR_WEIGHT = 14;

  /** NonLinLoc gives a pick that is not to count an error of 9999 s or more. */
  private static final double NO_WEIGHT = 9999;

  private NonLinLocPhases() {}

  static boolean starts(Path file) {
    return TextLine.head(file).stream()
        .filter(line -> line.words().size() > 2)
        .limit(1)
        .anyMatch(line -> PICK.matcher(line.text()).matches());
  }

  static void read(Path file, LocalBulletin.Builder bulletin) {
    boolean open = false;
    for (TextLine line : TextLine.read(file)) {
      List<String> words = line.words();
      if (words.isEmpty()) {
        // A comment does not end an event.
        open &= line.text().contains("#");
        continue;
      }
      boolean named = words.getFirst().equals("PUBLIC_ID");
      if (named || !open) {
        String name =
            named && words.size() > 1 && !words.get(1).equals("None")
                ? words.get(1)
                : Integer.toString(bulletin.events() + 1);
        bulletin.begin(
            new Reading.Origin(
                line.place(), name, Double.NaN, Double.NaN, Double.NaN, Reading.Origin.UNDATED));
        open = true;
      }
      if (!named) {
        add(line, words, bulletin);
      }
    }
  }

  private static void add(TextLine line, List<String> words, LocalBulletin.Builder bulletin) {
    if (words.size() < LEAST_WORDS
        || !words.get(6).matches("\\d{8}")
        || !words.get(7).matches("\\d{1,4}")) {
      throw line.error(
          "a pick needs station, instrument, component, onset, phase, first motion, YYYYMMDD, HHMM, seconds, GAU and its error.");
    }
    String date = words.get(6);
    int clock = Integer.parseInt(words.get(7));
    List<String> minute =
        List.of(
            date.substring(0, 4),
            date.substring(4, 6),
            date.substring(6),
            Integer.toString(clock / 100),
            Integer.toString(clock % 100));
    double error = line.value(words.get(10), "the error");
    double weight =
        words.size() > PRIOR_WEIGHT && !words.subList(0, PRIOR_WEIGHT + 1).contains(">")
            ? line.value(words.get(PRIOR_WEIGHT), "the prior weight")
            : 1;
    bulletin.add(
        line.place(),
        StationCode.of("", words.getFirst()),
        words.get(4),
        LocalBulletin.instant(line, minute, line.value(words.get(8), "the second")),
        weight <= 0 || error >= NO_WEIGHT
            ? Double.POSITIVE_INFINITY
            : error > 0 ? error / Math.sqrt(weight) : Double.NaN);
  }
}
