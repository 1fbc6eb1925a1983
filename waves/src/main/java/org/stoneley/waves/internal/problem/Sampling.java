package org.stoneley.waves.internal.problem;

import java.io.Serializable;

/** The times of the output: {@code count} samples from time 0, {@code interval} seconds apart. */
public record Sampling(double interval, int count) implements Serializable {
  /** The time of the last sample. */
  public double end() {
    return interval * (count - 1);
  }
}
