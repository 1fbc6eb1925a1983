package org.stoneley.pool.internal.server;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.function.ToDoubleFunction;
import org.jspecify.annotations.Nullable;
import org.stoneley.pool.status.TaskTally;

/**
 * Estimates a pool application's throughput and time left, from its reports of the last ten
 * seconds. Short tasks are counted as they end. Long ones may not end within that window, so their
 * rate comes from Little's law: the number running, over the mean time of one.
 */
final class Pace {
  private static final double WINDOW = 10;

  /** The tasks that must end in the window for their count to be a fair measure. */
  private static final int ENOUGH = 20;

  private record Sample(double time, TaskTally tally, double nodeSeconds) {}

  private final Deque<Sample> samples = new ArrayDeque<>();

  Pace(double now, TaskTally tally, double nodeSeconds) {
    samples.add(new Sample(now, tally, nodeSeconds));
  }

  void add(double now, TaskTally tally, double nodeSeconds) {
    samples.add(new Sample(now, tally, nodeSeconds));
    while (samples.getFirst().time() < now - WINDOW) {
      samples.removeFirst();
    }
  }

  /** Tasks a second. It is 0 until the first has ended. */
  double throughput() {
    double counted = ratio(change(Pace::ended), change(Sample::time));
    double running = samples.stream().mapToInt(s -> s.tally().running()).average().orElseThrow();
    return change(Pace::ended) >= ENOUGH || running == 0
        ? counted
        : ratio(running, samples.getLast().tally().meanSeconds());
  }

  double efficiency() {
    return Math.clamp(
        ratio(change(s -> s.tally().busySeconds()), change(Sample::nodeSeconds)), 0, 1);
  }

  /** For the tasks known so far, on the nodes that it has now. */
  @Nullable Double secondsLeft() {
    TaskTally tally = samples.getLast().tally();
    double left = (double) (tally.queued() + tally.running());
    if (left > 0 && change(Pace::ended) >= ENOUGH && throughput() > 0) {
      return left / throughput();
    }
    if (tally.running() == 0 || tally.meanSeconds() == 0) {
      return null;
    }
    // A task that has not begun takes its whole time, however many nodes there are.
    return Math.max(
        (left * tally.meanSeconds() - tally.runningSeconds()) / tally.running(),
        tally.queued() > 0 ? tally.meanSeconds() : 0);
  }

  private double change(ToDoubleFunction<Sample> of) {
    return of.applyAsDouble(samples.getLast()) - of.applyAsDouble(samples.getFirst());
  }

  private static double ended(Sample sample) {
    return (double) (sample.tally().done() + sample.tally().failed());
  }

  private static double ratio(double part, double whole) {
    return whole > 0 ? part / whole : 0;
  }
}
