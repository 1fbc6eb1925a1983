package org.stoneley.propagation.internal.method;

import java.io.Serializable;
import org.stoneley.propagation.internal.problem.Problem;

/**
 * The time steps that count in a run's maps of peak or rms values: the wavefields after {@code
 * first} to {@code last} steps. They span the times from the maps' start to the last sample.
 */
public record MappedSteps(int first, int last) implements Serializable {
  /** In steps: how far rounding may put a time past the step that it falls on. */
  private static final double ON_STEP = 1e-9;

  /**
   * The steps of a run that its maps ask for.
   *
   * @param startTime that before the first step
   */
  public static MappedSteps of(Problem problem, double startTime, double step) {
    int last = (int) Math.ceil((problem.sampling().end() - startTime) / step - ON_STEP);
    long first = (long) Math.ceil((problem.maps().start() - startTime) / step - ON_STEP);
    return new MappedSteps(Math.clamp(first, 0, Math.max(0, last)), last);
  }

  public boolean holds(int steps) {
    return steps >= first && steps <= last;
  }

  /** How many wavefields it holds, but at least 1. */
  int count() {
    return Math.max(1, last - first + 1);
  }
}
