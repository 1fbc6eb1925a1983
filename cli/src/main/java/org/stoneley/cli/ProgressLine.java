package org.stoneley.cli;

import java.io.PrintWriter;

/** Shows progress: one line that is rewritten on a terminal, and a line now and then in a log. */
final class ProgressLine {
  private static final double TERMINAL_PAUSE = 0.2;
  private static final double FIRST_LOG_PAUSE = 2;
  private static final double LONGEST_LOG_PAUSE = 300;

  private final PrintWriter err;
  private final boolean terminal;
  private double pause;
  private double due;
  private int shown;

  ProgressLine(PrintWriter err, boolean terminal) {
    this.err = err;
    this.terminal = terminal;
    pause = terminal ? TERMINAL_PAUSE : FIRST_LOG_PAUSE;
  }

  void update(long step, long steps, double elapsed, double left) {
    if (elapsed < due && step < steps) {
      return;
    }
    show(
        elapsed,
        "step %s of %s (%s%%), %s left"
            .formatted(
                Show.count(step), Show.count(steps), 100 * step / steps, Show.duration(left)));
  }

  /** For work that has no steps. */
  void update(double done, double elapsed) {
    update("", done, elapsed);
  }

  void update(String label, double done, double elapsed) {
    if (elapsed >= due && done < 1) {
      show(
          elapsed,
          "%s%s%%, %s left"
              .formatted(label, (int) (100 * done), Show.duration(elapsed * (1 - done) / done)));
    }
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
