package org.stoneley.cli;

import java.io.PrintWriter;

/** Shows progress: one line that is rewritten on a terminal, and a line now and then in a log. */
final class ProgressLine {
  private static final double TERMINAL_PAUSE = 0.2;
  private static final double FIRST_LOG_PAUSE = 2;
  private static final double LONGEST_LOG_PAUSE = 300;
  private static final double LEAST_WATCH = 1;

  private final PrintWriter err;
  private final boolean terminal;
  private double pause;
  private double due;
  private int shown;
  private double firstDone = Double.NaN;
  private double firstElapsed;

  /** Java cannot tell where standard error goes, so the launcher says. */
  ProgressLine(PrintWriter err) {
    this(err, Boolean.getBoolean("stoneley.terminal"));
  }

  ProgressLine(PrintWriter err, boolean terminal) {
    this.err = err;
    this.terminal = terminal;
    pause = terminal ? TERMINAL_PAUSE : FIRST_LOG_PAUSE;
  }

  void update(long step, long steps, double elapsed, double left) {
    update("", step, steps, elapsed, left);
  }

  void update(String label, long step, long steps, double elapsed, double left) {
    if (elapsed < due && step < steps) {
      return;
    }
    show(
        elapsed,
        label
            + "step %s of %s (%s%%), %s left"
                .formatted(
                    Show.count(step), Show.count(steps), 100 * step / steps, Show.duration(left)));
  }

  /**
   * For work that has no steps. Its pace is taken from the first call on, to leave out start-up.
   */
  void update(double done, double elapsed) {
    if (Double.isNaN(firstDone)) {
      firstDone = done;
      firstElapsed = elapsed;
    }
    double watched = elapsed - firstElapsed;
    if (watched >= LEAST_WATCH && done > firstDone && elapsed >= due && done < 1) {
      show(elapsed, share(done, watched * (1 - done) / (done - firstDone)));
    }
  }

  void update(String label, double done, double elapsed) {
    if (elapsed >= due && done < 1) {
      show(elapsed, label + share(done, elapsed * (1 - done) / done));
    }
  }

  private static String share(double done, double left) {
    return "%s%%, %s left".formatted((int) (100 * done), Show.duration(left));
  }

  private void show(double elapsed, String text) {
    due = elapsed + pause;
    if (terminal) {
      clear();
      err.print(text);
      err.flush();
      shown = text.length();
    } else {
      err.println(text);
      pause = Math.min(1.5 * pause, LONGEST_LOG_PAUSE);
    }
  }

  /** Makes room for another message. */
  void clear() {
    if (shown > 0) {
      err.print("\r" + " ".repeat(shown) + "\r");
      err.flush();
      shown = 0;
    }
  }
}
