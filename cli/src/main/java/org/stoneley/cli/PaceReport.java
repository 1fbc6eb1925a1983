package org.stoneley.cli;

import java.io.PrintWriter;

/**
 * Prints the messages and the progress of work that has one stage, such as a conversion, with an
 * estimate of the time left.
 */
final class PaceReport extends ConsoleListener implements AutoCloseable {
  private final ProgressLine pace;
  private final long start = System.nanoTime();

  PaceReport(PrintWriter err) {
    super(err);
    pace = new ProgressLine(err);
  }

  @Override
  public void progress(String stage, long done, long total) {
    pace.update((double) done / total, (System.nanoTime() - start) * 1e-9);
  }

  @Override
  public void notice(String message) {
    pace.clear();
    super.notice(message);
  }

  @Override
  public void close() {
    pace.clear();
  }
}
