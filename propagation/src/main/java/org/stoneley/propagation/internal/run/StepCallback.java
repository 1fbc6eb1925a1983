package org.stoneley.propagation.internal.run;

import java.util.Arrays;
import java.util.function.IntConsumer;

/** Work that the time loop stops for at certain steps, once it has found the wavefield sound. */
public interface StepCallback {
  /** Work that is due at every step after this one. It is given the step. */
  static StepCallback after(int first, IntConsumer work) {
    return new StepCallback() {
      @Override
      public long nextAfter(int step) {
        return Math.max(step, first) + 1L;
      }

      @Override
      public void perform(int step) {
        work.accept(step);
      }
    };
  }

  /** The first step after {@code step} at which it is due, which may lie past the run's end. */
  long nextAfter(int step);

  /** Whether it is due whatever the step, as by the clock. */
  default boolean isUrgent() {
    return false;
  }

  void perform(int step);

  /** Whether it may look at the wavefield after any step of a run of so many. */
  default boolean seesWavefield(int steps) {
    return nextAfter(0) <= steps;
  }

  /** Work that is due at some steps, which rise. It is given the step. */
  static StepCallback at(int[] steps, IntConsumer work) {
    return new StepCallback() {
      @Override
      public long nextAfter(int step) {
        int found = Arrays.binarySearch(steps, step);
        int next = found < 0 ? -found - 1 : found + 1;
        return next < steps.length ? steps[next] : Long.MAX_VALUE;
      }

      @Override
      public void perform(int step) {
        work.accept(step);
      }
    };
  }
}
