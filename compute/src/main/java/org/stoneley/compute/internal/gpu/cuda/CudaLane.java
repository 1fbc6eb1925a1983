package org.stoneley.compute.internal.gpu.cuda;

import static java.lang.foreign.ValueLayout.JAVA_LONG;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.Arrays;
import org.stoneley.compute.internal.gpu.driver.Lane;
import org.stoneley.compute.internal.gpu.driver.Library;
import org.stoneley.compute.internal.gpu.driver.Outputs;
import org.stoneley.compute.internal.gpu.source.Preludes;

/** A stream that waits for no other. */
final class CudaLane implements Lane {
  private final CudaDevice device;
  private final long stream;
  private final Arena arena = Arena.ofShared();

  CudaLane(CudaDevice device) {
    this.device = device;
    stream =
        Outputs.int64(
            out -> device.call(Cu.cuStreamCreate, out, Cu.Value.CU_STREAM_NON_BLOCKING.value()));
  }

  @Override
  public Call call(long module, int arguments) {
    long name = arena.allocateFrom(Preludes.ENTRY).address();
    long function = Outputs.int64(out -> device.call(Cu.cuModuleGetFunction, out, module, name));
    MemorySegment values = arena.allocate(JAVA_LONG, arguments);
    long[] addresses = new long[arguments];
    Arrays.setAll(addresses, i -> values.address() + (long) i * Long.BYTES);
    long pointers = arena.allocateFrom(JAVA_LONG, addresses).address();
    return new Call() {
      @Override
      public void set(int index, Number value) {
        Library.put(values.asSlice((long) index * Long.BYTES), value);
      }

      @Override
      public void launch(int blocks, int threads) {
        device.call(
            Cu.cuLaunchKernel, function, blocks, 1, 1, threads, 1, 1, 0, stream, pointers, 0);
      }
    };
  }

  @Override
  public void zero(long buffer, long bytes) {
    device.call(Cu.cuMemsetD8Async, buffer, 0, bytes, stream);
  }

  @Override
  public void upload(MemorySegment from, long buffer) {
    device.call(Cu.cuMemcpyHtoDAsync_v2, buffer, from.address(), from.byteSize(), stream);
  }

  @Override
  public void download(long buffer, MemorySegment to) {
    device.call(Cu.cuMemcpyDtoHAsync_v2, to.address(), buffer, to.byteSize(), stream);
  }

  @Override
  public void copy(long from, long to, long bytes) {
    device.call(Cu.cuMemcpyDtoDAsync_v2, to, from, bytes, stream);
  }

  @Override
  public void finish() {
    device.call(Cu.cuStreamSynchronize, stream);
  }

  @Override
  public void close() {
    try (arena) {
      device.call(Cu.cuStreamDestroy_v2, stream);
    }
  }
}
