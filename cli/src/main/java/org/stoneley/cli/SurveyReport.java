package org.stoneley.cli;

import java.io.PrintWriter;
import org.stoneley.waves.Plan;
import org.stoneley.waves.RunListener;

/** Prints the plan, the messages and the progress of a survey, and keeps its heap small. */
final class SurveyReport extends ConsoleListener implements RunListener {
  /** A heap of up to so many bytes is left alone. */
  private static final long SMALL_HEAP = 256L << 20;

  private final PrintWriter err;
  private long heapLimit = SMALL_HEAP;

  SurveyReport(PrintWriter err) {
    super(err);
    this.err = err;
  }

  @Override
  public void progress(String stage, long done, long total) {
    super.progress(stage, done, total);
    trimHeap();
  }

  /**
   * Each shot leaves garbage, for which Java would widen its heap as long as the survey lasts. Only
   * a full collection narrows it again.
   */
  private void trimHeap() {
    Runtime java = Runtime.getRuntime();
    if (java.totalMemory() > heapLimit) {
      System.gc();
      heapLimit = Math.max(SMALL_HEAP, java.totalMemory() * 3 / 2);
    }
  }

  @Override
  public void planned(Plan plan) {
    Show.facts(err, plan.describe());
  }
}
