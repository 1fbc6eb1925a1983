package org.stoneley.formats.internal.bulletin;

import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.function.Consumer;
import org.stoneley.formats.internal.io.TextLine;
import org.stoneley.formats.internal.table.Row;
import org.stoneley.formats.internal.table.Table;
import org.stoneley.formats.internal.table.TableWriter;

/** Reads differential times between pairs of events, from hypoDD's {@code dt.cc} or a table. */
public final class DelayFiles {
  /** The columns of a table of delays, as Stoneley writes it. */
  public static final List<String> COLUMNS =
      List.of(
          "event_1",
          "event_2",
          "station",
          "phase",
          "arrival_time_1",
          "arrival_time_2",
          "correlation");

  /** hypoDD's correction for a pair whose origin times are not known. */
  private static final double NO_CORRECTION = -999;

  /** No two events that are worth pairing differ by more seconds in their travel times. */
  private static final double LONGEST = 1000;

  /**
   * One wave's time from the first event to a station, less its time from the second.
   *
   * @param seconds that difference, with the origin times of the picks' file. It is NaN if there
   *     are arrivals instead, or if the origin times behind it are not known
   * @param arrivals none, or the instants at which the same part of the wave came from each event
   * @param weight from 0 to 1, in inverse proportion to the error
   */
  public record Delay(
      String first,
      String second,
      String station,
      String phase,
      double seconds,
      List<Instant> arrivals,
      double weight) {}

  private DelayFiles() {}

  /** Whether a file holds delays, by its first lines. */
  public static boolean isOne(Path file) {
    List<TextLine> head = Files.isRegularFile(file) ? TextLine.head(file) : List.of();
    return head.size() > 1
        && (head.getFirst().text().contains("event_2")
            || (head.getFirst().markedWords().size() == 3
                && isPair(head.getFirst().markedWords())
                && head.get(1).words().size() == 4
                && !TextLine.isNumber(head.get(1).words().getLast())));
  }

  /** Passes on each delay. The file is not held in memory. */
  public static void read(Path file, Consumer<Delay> delays) {
    if (isHypoDd(file)) {
      TextLine.forEach(file, new Pairs(delays));
    } else {
      readTable(file, delays);
    }
  }

  private static boolean isHypoDd(Path file) {
    return TextLine.head(file).stream()
        .filter(line -> isPair(line.markedWords()) || !line.words().isEmpty())
        .limit(1)
        .anyMatch(line -> line.words().isEmpty());
  }

  /** Any other line that starts with the mark is a comment. */
  private static boolean isPair(List<String> words) {
    return !words.isEmpty()
        && (TextLine.isNumber(words.getFirst())
            || (words.size() == 3 && TextLine.isNumber(words.getLast())));
  }

  /**
   * A line {@code # ID1 ID2 OTC} starts a pair, and each of its delays is {@code STA DT WGHT PHA}.
   */
  private static final class Pairs implements Consumer<TextLine> {
    private final Consumer<Delay> delays;
    private String first = "";
    private String second = "";
    private double correction;

    Pairs(Consumer<Delay> delays) {
      this.delays = delays;
    }

    @Override
    public void accept(TextLine line) {
      List<String> words = line.words();
      if (words.isEmpty()) {
        if (isPair(line.markedWords())) {
          begin(line, line.markedWords());
        }
        return;
      }
      if (words.size() != 4) {
        throw line.error("a delay needs its station, seconds, weight and phase.");
      }
      double seconds = line.value(words.get(1), "the delay") - correction;
      if (Math.abs(seconds) > LONGEST) {
        throw line.error("the delay is over 1000 s. Give the difference of the travel times.");
      }
      double weight = Math.abs(line.value(words.get(2), "the weight"));
      delays.accept(
          new Delay(first, second, words.getFirst(), words.get(3), seconds, List.of(), weight));
    }

    private void begin(TextLine line, List<String> words) {
      if (words.size() != 3) {
        throw line.error(
            "a pair needs two events and the correction of their origin times, as in dt.cc. Give no dt.ct: the picks are paired for you.");
      }
      first = HypoDdPhases.eventName(words.get(0));
      second = HypoDdPhases.eventName(words.get(1));
      correction = line.value(words.get(2), "the correction");
      correction = Math.abs(correction - NO_CORRECTION) < 1e-3 ? Double.NaN : correction;
    }
  }

  private static void readTable(Path file, Consumer<Delay> delays) {
    Table table = Table.open(file, COLUMNS.subList(0, 4).toArray(String[]::new));
    boolean dated = table.has("arrival_time_1") && table.has("arrival_time_2");
    if (!dated && !table.has("delay_s")) {
      throw table.error(
          "the header has no times. Add delay_s, or arrival_time_1 and arrival_time_2.");
    }
    if (!dated) {
      table.expectUnit("delay_s", "s", "sec");
    }
    if (table.has("cc") && !table.has("correlation") && !table.has("weight")) {
      throw table.error(
          "the column cc is not read. Call it correlation, to weigh the delays by it.");
    }
    table.forEach(row -> {
      double seconds = dated ? Double.NaN : row.number("delay_s");
      if (Math.abs(seconds) > LONGEST) {
        throw row.error("the delay is over 1000 s. Give the difference of the travel times.");
      }
      delays.accept(
          new Delay(
              TableWriter.unguarded(row.text("event_1")),
              TableWriter.unguarded(row.text("event_2")),
              TableWriter.unguarded(row.text("station")),
              row.text("phase"),
              seconds,
              dated
                  ? List.of(
                      Times.inCell(row, "arrival_time_1"), Times.inCell(row, "arrival_time_2"))
                  : List.of(),
              weight(row)));
    });
  }

  /**
   * Without a weight, it is the square of the correlation, as is usual for hypoDD. A negative one
   * has none.
   */
  private static double weight(Row row) {
    if (!row.text("weight").isEmpty()) {
      return Math.abs(row.number("weight"));
    }
    double correlation = row.text("correlation").isEmpty() ? 1 : row.number("correlation");
    if (Math.abs(correlation) > 1) {
      throw row.error("the correlation is over 1. Give a coefficient, and not a percentage.");
    }
    return correlation * Math.max(correlation, 0);
  }
}
