package org.stoneley.compute.internal.gpu.source;

/**
 * The macros that start each generated GPU kernel, and hide all that differs between OpenCL C and
 * CUDA C. Launches have one dimension.
 */
public final class Preludes {
  /** The name of every kernel, since each is compiled alone. */
  public static final String ENTRY = "stoneley";

  public static final String OPENCL =
      """
      #pragma OPENCL FP_CONTRACT OFF
      typedef long i64;
      #define KERNEL(threads) __kernel __attribute__((reqd_work_group_size(threads, 1, 1))) void
      #define BUFFER(type) __global type *restrict
      #define GLOBAL __global
      #define GLOBAL_BARRIER barrier(CLK_GLOBAL_MEM_FENCE)
      #define SHARED __local
      #define BARRIER barrier(CLK_LOCAL_MEM_FENCE)
      #define BLOCK ((int) get_group_id(0))
      #define THREAD ((int) get_local_id(0))
      #define FMA fma
      #define PAIR(re, im) (float2) (re, im)
      #define BITS as_int
      """;

  /** The compiler is told by an option to fuse nothing else. */
  public static final String CUDA =
      """
      #ifdef ANY_REGISTERS
      #define BOUNDS(threads) __launch_bounds__(threads, 1)
      #else
      #define BOUNDS(threads) __launch_bounds__(threads)
      #endif
      typedef long long i64;
      #define KERNEL(threads) extern "C" __global__ void BOUNDS(threads)
      #define BUFFER(type) type *__restrict__
      #define GLOBAL
      #define GLOBAL_BARRIER __syncthreads()
      #define SHARED __shared__
      #define BARRIER __syncthreads()
      #define BLOCK ((int) blockIdx.x)
      #define THREAD ((int) threadIdx.x)
      #define FMA __fmaf_rn
      #define PAIR make_float2
      #define BITS __float_as_int
      """;

  private Preludes() {}
}
