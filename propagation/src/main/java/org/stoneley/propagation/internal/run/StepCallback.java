package org.stoneley.propagation.internal.run;

/** Work that the time loop stops for at certain steps, once it has found the wavefield sound. */
public interface StepCallback {
  /** The first step after {@code step} at which it is due, which may lie past the run's end. */
  long nextAfter(int step);

  /** Whether it is due whatever the step, as by the clock. */
  default boolean isUrgent() {
    return false;
  }

  void perform(int step);
}
