package org.stoneley.propagation.internal.problem;

import java.io.Serializable;

/** The times of the output: {@code count} samples from time 0, {@code interval} seconds apart. */
public record Sampling(double interval, int count) implements Serializable {
  /** The time of the last sample. */
  public double end() {
    return interval * (count - 1);
  }

  /** How many samples lie at or before a time. */
  public int countTo(double time) {
    return Math.clamp((long) Math.floor(time / interval) + 1, 0, count);
  }
}
