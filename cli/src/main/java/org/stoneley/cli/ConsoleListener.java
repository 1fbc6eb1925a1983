package org.stoneley.cli;

import java.io.PrintWriter;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.stoneley.base.Listener;

/** Prints the library's messages on standard error. Only a stage that lasts shows progress. */
class ConsoleListener implements Listener {
  private static final double SHOWN_AFTER = 2;

  private final PrintWriter err;
  private ProgressLine line;
  private String current = "";
  private long began;
  private long doneAtFirst;
  private long doneLast;

  ConsoleListener(PrintWriter err) {
    this.err = err;
    line = new ProgressLine(err);
  }

  /** One that shows messages alone. */
  static Listener withoutProgress(PrintWriter err) {
    return new ConsoleListener(err) {
      @Override
      public void progress(String stage, long done, long total) {}
    };
  }

  @Override
  public void progress(String stage, long done, long total) {
    if (!stage.equals(current) || done < doneLast) {
      line.clear();
      line = new ProgressLine(err);
      current = stage;
      began = System.nanoTime();
      doneAtFirst = done;
    }
    doneLast = done;
    double elapsed = (System.nanoTime() - began) / 1e9;
    if (elapsed > SHOWN_AFTER) {
      line.update(
          stage + ": ", (double) (done - doneAtFirst) / (double) (total - doneAtFirst), elapsed);
    }
  }

  @Override
  public void notice(String message) {
    line.clear();
    err.println(Show.plain(Flags.worded(message)));
    err.flush();
  }

  @Override
  public void warning(String message) {
    notice("warning: " + message);
  }

  @Override
  public void failure(String message) {
    notice("error: " + message);
  }

  /** Counts the words of a status column, so that no row goes astray in silence. */
  void tally(String what, Stream<String> statuses) {
    Map<String, Long> counts =
        statuses.collect(
            Collectors.groupingBy(Function.identity(), TreeMap::new, Collectors.counting()));
    long all = counts.values().stream().mapToLong(Long::longValue).sum();
    long sound = Objects.requireNonNullElse(counts.remove("ok"), 0L);
    String others =
        counts.entrySet().stream()
            .map(count -> Show.count(count.getValue()) + " " + count.getKey())
            .collect(Collectors.joining(", "));
    if (counts.isEmpty()) {
      notice("All %s %s are ok.".formatted(Show.count(all), what));
    } else {
      warning(
          "%s of %s %s are ok. The rest: %s."
              .formatted(Show.count(sound), Show.count(all), what, others));
    }
  }
}
