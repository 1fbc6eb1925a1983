package org.stoneley.compute.internal.backends;

import org.stoneley.compute.internal.gpu.Gpu;

/**
 * The speeds of a GPU and of the CPU, in any one unit, by which the back end {@code auto} chooses
 * between them.
 */
interface BackendSpeeds {
  double of(Gpu gpu);

  /** That of all this process's processors, on the machine that has this GPU. */
  double ofCpuBeside(Gpu gpu);
}
