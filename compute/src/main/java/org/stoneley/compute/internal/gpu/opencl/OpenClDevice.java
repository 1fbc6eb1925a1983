package org.stoneley.compute.internal.gpu.opencl;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;
import static java.lang.foreign.ValueLayout.JAVA_LONG;

import java.lang.foreign.Arena;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.stoneley.compute.internal.DeviceException;
import org.stoneley.compute.internal.HostMemory;
import org.stoneley.compute.internal.gpu.driver.CommandQueue;
import org.stoneley.compute.internal.gpu.driver.Device;
import org.stoneley.compute.internal.gpu.driver.Library;
import org.stoneley.compute.internal.gpu.driver.OutParameters;
import org.stoneley.compute.internal.gpu.source.Preludes;

/** An OpenCL device in one context, which all the solvers of this process share. */
final class OpenClDevice implements Device {
  private final OpenCl cl;
  private final long handle;
  private final Traits traits;
  private final boolean sharesHostMemory;
  private final Map<Long, Long> sizes = new ConcurrentHashMap<>();
  private long context;
  private long soleQueue;

  OpenClDevice(OpenCl cl, long handle) {
    this.cl = cl;
    this.handle = handle;
    long type = int64(Cl.Value.CL_DEVICE_TYPE);
    sharesHostMemory = int32(Cl.Value.CL_DEVICE_HOST_UNIFIED_MEMORY) != 0;
    traits =
        new Traits(
            "opencl",
            text(Cl.Value.CL_DEVICE_NAME),
            text(Cl.Value.CL_DEVICE_VERSION) + ", driver " + text(Cl.Value.CL_DRIVER_VERSION),
            // A simulator claims to be of every type.
            (type & Cl.Value.CL_DEVICE_TYPE_CPU.value()) == 0,
            int64(Cl.Value.CL_DEVICE_GLOBAL_MEM_SIZE),
            int32(Cl.Value.CL_DEVICE_MAX_COMPUTE_UNITS),
            Math.clamp(int64(Cl.Value.CL_DEVICE_MAX_WORK_GROUP_SIZE), 0, Integer.MAX_VALUE));
  }

  @Override
  public Traits traits() {
    return traits;
  }

  @Override
  public String compiler() {
    return traits.driver();
  }

  @Override
  public String prelude() {
    return Preludes.OPENCL;
  }

  @Override
  public byte[] compile(String source) {
    try (Arena arena = Arena.ofConfined()) {
      long text = slot(arena, arena.allocateFrom(source).address());
      long program = cl.create(Cl.clCreateProgramWithSource, context(), 1, text, 0);
      try {
        build(program);
        long size =
            OutParameters.int64(out -> programInfo(program, Cl.Value.CL_PROGRAM_BINARY_SIZES, out));
        return OutParameters.bytes(
            size, out -> programInfo(program, Cl.Value.CL_PROGRAM_BINARIES, slot(arena, out)));
      } finally {
        cl.call(Cl.clReleaseProgram, program);
      }
    }
  }

  @Override
  public long load(byte[] image) {
    try (Arena arena = Arena.ofConfined()) {
      long bytes = slot(arena, arena.allocateFrom(JAVA_BYTE, image).address());
      long program =
          cl.create(
              Cl.clCreateProgramWithBinary,
              context(),
              1,
              slot(arena, handle),
              slot(arena, image.length),
              bytes,
              0);
      build(program);
      return program;
    }
  }

  /** OpenCL does not tell what other processes hold. */
  @Override
  public long freeBytes() {
    long free = traits.bytes() - sizes.values().stream().mapToLong(Long::longValue).sum();
    return sharesHostMemory ? Math.min(free, HostMemory.availableBytes()) : free;
  }

  /** OpenCL promises only a quarter of the memory. */
  @Override
  public long largestBuffer() {
    return int64(Cl.Value.CL_DEVICE_MAX_MEM_ALLOC_SIZE);
  }

  @Override
  public long allocate(long bytes) {
    long buffer =
        cl.create(Cl.clCreateBuffer, context(), Cl.Value.CL_MEM_READ_WRITE.value(), bytes, 0);
    sizes.put(buffer, bytes);
    return buffer;
  }

  @Override
  public void free(long buffer) {
    sizes.remove(buffer);
    cl.call(Cl.clReleaseMemObject, buffer);
  }

  /**
   * Drivers lock the pages of a buffer that they place on the host, for as long as it is mapped.
   */
  @Override
  public Pinned pin(long bytes) {
    long flags = Cl.Value.CL_MEM_READ_WRITE.value() | Cl.Value.CL_MEM_ALLOC_HOST_PTR.value();
    long access = Cl.Value.CL_MAP_READ.value() | Cl.Value.CL_MAP_WRITE.value();
    long buffer = cl.create(Cl.clCreateBuffer, context(), flags, bytes, 0);
    long queue = queue();
    long address =
        cl.create(
            Cl.clEnqueueMapBuffer,
            queue,
            buffer,
            Cl.Value.CL_TRUE.value(),
            access,
            0,
            bytes,
            0,
            0,
            0);
    return new Pinned(
        Library.memory(address, bytes),
        () -> {
          cl.call(Cl.clEnqueueUnmapMemObject, queue, buffer, address, 0, 0, 0);
          cl.call(Cl.clFinish, queue);
          cl.call(Cl.clReleaseCommandQueue, queue);
          cl.call(Cl.clReleaseMemObject, buffer);
        });
  }

  @Override
  public CommandQueue openQueue() {
    return new OpenClQueue(cl, queue());
  }

  /**
   * PoCL 3.1 aborts when two queues run one kernel at different sizes, so there all queues share
   * one.
   */
  private synchronized long queue() {
    if (!traits.driver().contains("PoCL")) {
      return cl.create(Cl.clCreateCommandQueue, context(), handle, 0);
    }
    if (soleQueue == 0) {
      soleQueue = cl.create(Cl.clCreateCommandQueue, context(), handle, 0);
    }
    cl.call(Cl.clRetainCommandQueue, soleQueue);
    return soleQueue;
  }

  private synchronized long context() {
    if (context == 0) {
      try (Arena arena = Arena.ofConfined()) {
        long[] properties = {
          Cl.Value.CL_CONTEXT_PLATFORM.value(), int64(Cl.Value.CL_DEVICE_PLATFORM), 0
        };
        context =
            cl.create(
                Cl.clCreateContext,
                arena.allocateFrom(JAVA_LONG, properties).address(),
                1,
                slot(arena, handle),
                0,
                0);
      }
    }
    return context;
  }

  private void build(long program) {
    try {
      cl.call(Cl.clBuildProgram, program, 0, 0, 0, 0, 0);
    } catch (DeviceException e) {
      String log =
          cl.text(Cl.clGetProgramBuildInfo, program, handle, Cl.Value.CL_PROGRAM_BUILD_LOG.value());
      throw new DeviceException(e.getMessage() + "\n" + log);
    }
  }

  private void programInfo(long program, Cl.Value name, long out) {
    cl.call(Cl.clGetProgramInfo, program, name.value(), Long.BYTES, out, 0);
  }

  private int int32(Cl.Value name) {
    return OutParameters.int32(
        out -> cl.call(Cl.clGetDeviceInfo, handle, name.value(), Integer.BYTES, out, 0));
  }

  private long int64(Cl.Value name) {
    return OutParameters.int64(
        out -> cl.call(Cl.clGetDeviceInfo, handle, name.value(), Long.BYTES, out, 0));
  }

  private String text(Cl.Value name) {
    return cl.text(Cl.clGetDeviceInfo, handle, name.value());
  }

  /** The address of an array of one value. */
  private static long slot(Arena arena, long value) {
    return arena.allocateFrom(JAVA_LONG, value).address();
  }
}
