package org.stoneley.pool.internal.client;

import java.util.stream.DoubleStream;
import org.stoneley.pool.status.TaskTally;

/** An application's counts of tasks. The backlog's lock guards them. */
final class TaskCounts {
  /** The mean time of a task follows about this many of the latest. */
  private static final int REMEMBERED = 20;

  private long total;
  private long announced;
  private long done;
  private long failed;
  private long retried;
  private boolean growing;
  private boolean givenUp;
  private double busySeconds;
  private double meanSeconds;

  void expect(int count) {
    announced = Math.max(0, announced + count);
    givenUp |= count < 0;
    grow(Math.max(0, count));
  }

  void submitted() {
    if (announced > 0) {
      announced--;
    } else {
      grow(1);
    }
  }

  private void grow(int count) {
    total += count;
    growing |= count > 0 && done + failed > 0;
  }

  /**
   * Counts a task that has ended.
   *
   * @param seconds the time in its own code
   * @param heldSeconds the time for which it held its node, travel included
   */
  void ended(boolean succeeded, double seconds, double heldSeconds) {
    done += succeeded ? 1 : 0;
    failed += succeeded ? 0 : 1;
    busySeconds += seconds;
    meanSeconds += (heldSeconds - meanSeconds) / (double) Math.min(done + failed, REMEMBERED);
  }

  void retried() {
    retried++;
  }

  /** The counts, given how many tasks wait and how many seconds each running one has taken. */
  TaskTally tally(int waiting, double[] ages) {
    return new TaskTally(
        total,
        growing,
        waiting + announced,
        ages.length,
        done,
        failed,
        retried,
        busySeconds + DoubleStream.of(ages).sum(),
        meanSeconds,
        DoubleStream.of(ages).map(age -> Math.min(age, meanSeconds)).sum());
  }

  /**
   * How the application has ended, for the history.
   *
   * @param abrupt whether it left without waiting for its tasks. One that waits may have cancelled
   *     some, or borne their failure, on purpose
   */
  String outcome(boolean abrupt) {
    if (!abrupt && !givenUp && announced == 0) {
      return "done";
    }
    return failed > 0 ? "failed" : done < total ? "interrupted" : "done";
  }
}
