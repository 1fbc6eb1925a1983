package org.stoneley.compute.internal;

/** Compiled time steps. */
public interface Program {
  /** Runs consecutive steps, whose results any later read sees. A GPU may still be at work. */
  void run(int firstStep, int steps);
}
