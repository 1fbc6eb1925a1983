package org.stoneley.propagation.internal.method;

import org.stoneley.propagation.internal.problem.Problem;

/**
 * The wavefields that a run's maps take in: those after {@code first} to {@code last} steps. They
 * span the times from the maps' start to the last sample.
 */
public record MappedSteps(int first, int last) {
  /** In steps: how far rounding may put a time past the step that it falls on. */
  private static final double ON_STEP = 1e-9;

  /**
   * The steps of a run that its maps ask for.
   *
   * @param startTime that before the first step
   * @param earliest the fewest steps after which the method has a wavefield
   */
  public static MappedSteps of(Problem problem, double startTime, double step, int earliest) {
    int last = (int) Math.ceil((problem.sampling().end() - startTime) / step - ON_STEP);
    long first = (long) Math.ceil((problem.maps().start() - startTime) / step - ON_STEP);
    return new MappedSteps(Math.clamp(first, earliest, Math.max(earliest, last)), last);
  }

  public boolean holds(int steps) {
    return steps >= first && steps <= last;
  }

  /** How many wavefields have been taken in after so many steps, but at least 1. */
  int counted(int steps) {
    return Math.max(1, Math.min(steps, last) - first + 1);
  }
}
