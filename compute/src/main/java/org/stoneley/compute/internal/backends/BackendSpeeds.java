package org.stoneley.compute.internal.backends;

import org.stoneley.compute.internal.gpu.Gpu;

/** The rates that {@code auto} compares, in any one unit. */
interface BackendSpeeds {
  double of(Gpu gpu);

  /** That of all this process's processors, on the machine that has this GPU. */
  double ofCpuBeside(Gpu gpu);
}
