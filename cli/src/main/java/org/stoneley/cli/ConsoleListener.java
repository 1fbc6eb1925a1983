package org.stoneley.cli;

import java.io.PrintWriter;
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
}
