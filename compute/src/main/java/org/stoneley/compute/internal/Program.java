package org.stoneley.compute.internal;

/** Compiled time steps. */
public interface Program {
  /** Runs consecutive steps, and returns when their results can be read. */
  void run(int firstStep, int steps);
}
