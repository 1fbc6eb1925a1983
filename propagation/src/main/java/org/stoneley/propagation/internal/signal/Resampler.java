package org.stoneley.propagation.internal.signal;

/** Takes series from a method's time steps to the output's times, as accurately as it steps. */
public interface Resampler {
  /** The integral over time, from rest. */
  StepSeries integral(StepSeries series);

  /** The derivative in time. */
  StepSeries derivative(StepSeries series);

  /** The values at the output's times. They stop early if the run did. */
  float[] trace(StepSeries series);
}
