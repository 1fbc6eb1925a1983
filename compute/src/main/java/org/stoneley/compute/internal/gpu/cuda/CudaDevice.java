package org.stoneley.compute.internal.gpu.cuda;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import org.jspecify.annotations.Nullable;
import org.stoneley.compute.internal.gpu.driver.CommandQueue;
import org.stoneley.compute.internal.gpu.driver.Device;
import org.stoneley.compute.internal.gpu.driver.Library;
import org.stoneley.compute.internal.gpu.driver.OutParameters;
import org.stoneley.compute.internal.gpu.source.Preludes;

/** A GPU in its primary context, which all the solvers of this process share. */
final class CudaDevice implements Device {
  private static final int NAME_BYTES = 256;

  private final Cuda cuda;
  private final int handle;
  private final int version;
  private final int architecture;
  private final Traits traits;
  private final Cuda.Compilers compilers;
  private @Nullable Nvrtc nvrtc;
  private long context;

  CudaDevice(Cuda cuda, int ordinal, Cuda.Compilers compilers) {
    this.cuda = cuda;
    this.compilers = compilers;
    handle = OutParameters.int32(out -> cuda.call(Cu.cuDeviceGet, out, ordinal));
    version = OutParameters.int32(out -> cuda.call(Cu.cuDriverGetVersion, out));
    architecture =
        10 * attribute(Cu.Value.CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MAJOR)
            + attribute(Cu.Value.CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MINOR);
    traits =
        new Traits(
            "cuda",
            OutParameters.text(
                NAME_BYTES, out -> cuda.call(Cu.cuDeviceGetName, out, NAME_BYTES, handle)),
            "sm_" + architecture + ", CUDA " + version / 1000 + "." + version % 1000 / 10,
            true,
            OutParameters.int64(out -> cuda.call(Cu.cuDeviceTotalMem_v2, out, handle)),
            attribute(Cu.Value.CU_DEVICE_ATTRIBUTE_MULTIPROCESSOR_COUNT),
            attribute(Cu.Value.CU_DEVICE_ATTRIBUTE_MAX_THREADS_PER_BLOCK));
  }

  @Override
  public Traits traits() {
    return traits;
  }

  @Override
  public String compiler() {
    return nvrtc().describe(architecture);
  }

  @Override
  public String prelude() {
    return Preludes.CUDA;
  }

  @Override
  public byte[] compile(String source) {
    return nvrtc().compile(source, architecture).image();
  }

  @Override
  public long load(byte[] image) {
    try (Arena arena = Arena.ofConfined()) {
      long bytes =
          arena.allocate(image.length, Long.BYTES).copyFrom(MemorySegment.ofArray(image)).address();
      return OutParameters.int64(out -> call(Cu.cuModuleLoadData, out, bytes));
    }
  }

  @Override
  public boolean spills(long module) {
    long function = function(module);
    int name = Cu.Value.CU_FUNC_ATTRIBUTE_LOCAL_SIZE_BYTES.value();
    return OutParameters.int32(out -> call(Cu.cuFuncGetAttribute, out, name, function)) > 0;
  }

  /** The one kernel of a module. */
  long function(long module) {
    try (Arena arena = Arena.ofConfined()) {
      long name = arena.allocateFrom(Preludes.ENTRY).address();
      return OutParameters.int64(out -> call(Cu.cuModuleGetFunction, out, module, name));
    }
  }

  @Override
  public long freeBytes() {
    return OutParameters.longs(2, out -> call(Cu.cuMemGetInfo_v2, out, out + Long.BYTES))[0];
  }

  /** CUDA has no limit of its own. */
  @Override
  public long largestBuffer() {
    return Long.MAX_VALUE;
  }

  @Override
  public long allocate(long bytes) {
    return OutParameters.int64(out -> call(Cu.cuMemAlloc_v2, out, bytes));
  }

  @Override
  public void free(long buffer) {
    call(Cu.cuMemFree_v2, buffer);
  }

  @Override
  public Pinned pin(long bytes) {
    long address = OutParameters.int64(out -> call(Cu.cuMemHostAlloc, out, bytes, 0));
    return new Pinned(Library.memory(address, bytes), () -> call(Cu.cuMemFreeHost, address));
  }

  @Override
  public CommandQueue openQueue() {
    return new CudaStream(this);
  }

  /** The current context belongs to the thread, which may last have used another GPU or none. */
  void call(Cu function, long... arguments) {
    cuda.call(Cu.cuCtxSetCurrent, context());
    cuda.call(function, arguments);
  }

  private synchronized long context() {
    if (context == 0) {
      context = OutParameters.int64(out -> cuda.call(Cu.cuDevicePrimaryCtxRetain, out, handle));
    }
    return context;
  }

  private synchronized Nvrtc nvrtc() {
    if (nvrtc == null) {
      nvrtc = compilers.open(version / 1000, architecture);
    }
    return nvrtc;
  }

  private int attribute(Cu.Value name) {
    return OutParameters.int32(
        out -> cuda.call(Cu.cuDeviceGetAttribute, out, name.value(), handle));
  }
}
