package org.stoneley.compute.internal.gpu.cuda;

import org.stoneley.compute.internal.gpu.driver.Library;

/** The functions of the CUDA driver that are used, by their exported names. */
enum Cu implements Library.Symbol {
  cuInit("ii"),
  cuDriverGetVersion("ip"),
  cuGetErrorName("iip"),
  cuDeviceGetCount("ip"),
  cuDeviceGet("ipi"),
  cuDeviceGetName("ipii"),
  cuDeviceGetAttribute("ipii"),
  cuDeviceTotalMem_v2("ipi"),
  cuDevicePrimaryCtxRetain("ipi"),
  cuCtxSetCurrent("ip"),
  cuMemGetInfo_v2("ipp"),
  cuMemAlloc_v2("ipl"),
  cuMemFree_v2("il"),
  cuMemHostAlloc("ipli"),
  cuMemFreeHost("ip"),
  cuMemsetD8Async("ilblp"),
  cuMemcpyHtoDAsync_v2("ilplp"),
  cuMemcpyDtoHAsync_v2("ipllp"),
  cuMemcpyDtoDAsync_v2("illlp"),
  cuStreamCreate("ipi"),
  cuStreamSynchronize("ip"),
  cuStreamDestroy_v2("ip"),
  cuModuleLoadData("ipp"),
  cuModuleGetFunction("ippp"),
  cuFuncGetAttribute("ipip"),
  cuGraphCreate("ipi"),
  cuGraphAddKernelNode("ippplp"),
  cuGraphInstantiateWithFlags("ippl"),
  cuGraphLaunch("ipp"),
  cuGraphExecDestroy("ip"),
  cuGraphDestroy("ip"),
  cuLaunchKernel("ipiiiiiiippp");

  /** The constants that are used. */
  enum Value implements Library.Named {
    CUDA_SUCCESS(0),
    CUDA_ERROR_OUT_OF_MEMORY(2),
    CUDA_ERROR_NO_DEVICE(100),
    CU_STREAM_NON_BLOCKING(1),
    CU_FUNC_ATTRIBUTE_LOCAL_SIZE_BYTES(3),
    CU_DEVICE_ATTRIBUTE_MAX_THREADS_PER_BLOCK(1),

    CU_DEVICE_ATTRIBUTE_MULTIPROCESSOR_COUNT(16),
    CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MAJOR(75),
    CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MINOR(76);

    private final int value;

    Value(int value) {
      this.value = value;
    }

    @Override
    public int value() {
      return value;
    }
  }

  private final String signature;

  Cu(String signature) {
    this.signature = signature;
  }

  @Override
  public String signature() {
    return signature;
  }
}
