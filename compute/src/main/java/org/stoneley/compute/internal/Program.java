package org.stoneley.compute.internal;

/** The kernels of a solver's time steps, compiled by a {@link Backend} and ready to run. */
public interface Program {
  /** Runs consecutive steps, whose results any later read sees. A GPU may still be at work. */
  void run(int firstStep, int steps);
}
