package org.stoneley.waves.internal.problem;

/** The times of the output: {@code count} samples from time 0, {@code interval} seconds apart. */
public record Sampling(double interval, int count) {
  /** The time of the last sample. */
  public double end() {
    return interval * (count - 1);
  }
}
