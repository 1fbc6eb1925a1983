package org.stoneley.compute.internal.gpu.opencl;

import org.stoneley.compute.internal.gpu.driver.Library;

/** The functions of OpenCL 1.2 that are used. */
enum Cl implements Library.Symbol {
  clGetPlatformIDs("iipp"),
  clGetDeviceIDs("iplipp"),
  clGetDeviceInfo("ipilpp"),
  clCreateContext("ppipppp"),
  clCreateCommandQueue("ppplp"),
  clRetainCommandQueue("ip"),
  clReleaseCommandQueue("ip"),
  clCreateBuffer("ppllpp"),
  clReleaseMemObject("ip"),
  clCreateProgramWithSource("ppippp"),
  clCreateProgramWithBinary("ppippppp"),
  clBuildProgram("ipipppp"),
  clGetProgramBuildInfo("ippilpp"),
  clGetProgramInfo("ipilpp"),
  clReleaseProgram("ip"),
  clCreateKernel("pppp"),
  clSetKernelArg("ipilp"),
  clReleaseKernel("ip"),
  clEnqueueNDRangeKernel("ippipppipp"),
  clEnqueueFillBuffer("ippplllipp"),
  clEnqueueWriteBuffer("ippillpipp"),
  clEnqueueReadBuffer("ippillpipp"),
  clEnqueueCopyBuffer("ippplllipp"),
  clEnqueueMapBuffer("pppilllippp"),
  clEnqueueUnmapMemObject("ipppipp"),
  clFlush("ip"),
  clFinish("ip");

  /** The constants that are used. */
  enum Value implements Library.Named {
    CL_SUCCESS(0),
    CL_DEVICE_NOT_FOUND(-1),
    CL_MEM_OBJECT_ALLOCATION_FAILURE(-4),
    CL_OUT_OF_RESOURCES(-5),
    CL_OUT_OF_HOST_MEMORY(-6),
    CL_BUILD_PROGRAM_FAILURE(-11),
    CL_INVALID_BUFFER_SIZE(-61),
    CL_PLATFORM_NOT_FOUND_KHR(-1001),
    CL_FALSE(0),
    CL_TRUE(1),
    CL_DEVICE_TYPE_CPU(1 << 1),
    CL_DEVICE_TYPE_GPU(1 << 2),
    CL_DEVICE_TYPE_ACCELERATOR(1 << 3),
    CL_DEVICE_TYPE(0x1000),
    CL_DEVICE_MAX_COMPUTE_UNITS(0x1002),
    CL_DEVICE_MAX_WORK_GROUP_SIZE(0x1004),
    CL_DEVICE_MAX_MEM_ALLOC_SIZE(0x1010),
    CL_DEVICE_GLOBAL_MEM_SIZE(0x101F),
    CL_DEVICE_NAME(0x102B),
    CL_DRIVER_VERSION(0x102D),
    CL_DEVICE_VERSION(0x102F),
    CL_DEVICE_PLATFORM(0x1031),
    CL_DEVICE_HOST_UNIFIED_MEMORY(0x1035),
    CL_CONTEXT_PLATFORM(0x1084),
    CL_MEM_READ_WRITE(1),
    CL_MEM_ALLOC_HOST_PTR(1 << 4),
    CL_MAP_READ(1),
    CL_MAP_WRITE(1 << 1),
    CL_PROGRAM_BINARY_SIZES(0x1165),
    CL_PROGRAM_BINARIES(0x1166),
    CL_PROGRAM_BUILD_LOG(0x1183);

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

  Cl(String signature) {
    this.signature = signature;
  }

  @Override
  public String signature() {
    return signature;
  }
}
