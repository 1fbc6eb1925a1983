package org.stoneley.compute.internal.cpu;

import org.stoneley.compute.internal.cpu.code.Warmup;

/**
 * A kernel that is compiled for the CPU and bound to its fields, ready to run a few rows of the
 * grid at a time.
 */
sealed interface Launch permits GridLaunch, ScatterLaunch, GatherLaunch, StagedGather {
  /**
   * Does the kernel's work in rows y0 to y1 of planes z0 to z1, none of which is outside its
   * points.
   */
  void run(int step, int y0, int y1, int z0, int z1, int worker);

  /** The same, within the rectangles of an {@link ActiveBounds#row}, if it is bound by them. */
  default void runActive(long row, int step, int y0, int y1, int z0, int z1, int worker) {
    run(step, y0, y1, z0, z1, worker);
  }

  /** The rough time that a row takes over all its planes, in vector instructions. */
  double cost(int y);

  /** Adds the generated code that this runs. */
  void enlist(Warmup warmup);
}
