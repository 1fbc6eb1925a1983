package org.stoneley.compute.internal.gpu.source;

/**
 * The resources of a GPU that generated kernels are fitted to. They change speed and never results.
 *
 * @param units the device's multiprocessors
 * @param sharedFloats the shared memory that a block may declare
 * @param spareBytes the device memory that a kernel may take in order to run faster
 */
public record GpuLimits(int units, int sharedFloats, long spareBytes) {
  /** Every device allows this many, and each may then use all the registers that it can name. */
  public static final int MAX_THREADS = 256;

  /** OpenCL promises 32 KiB, of which a driver may keep a little. */
  public static final int OPENCL_SHARED_FLOATS = 7680;

  /** CUDA gives 48 KiB without being asked. */
  public static final int CUDA_SHARED_FLOATS = 12288;

  /** Where scratch overflows shared memory, this many blocks each keep theirs in the device's. */
  static final int SPILLING_BLOCKS = 256;

  static final int WARP = 32;
}
