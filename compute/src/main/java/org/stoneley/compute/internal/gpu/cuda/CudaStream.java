package org.stoneley.compute.internal.gpu.cuda;

import static java.lang.foreign.ValueLayout.JAVA_LONG;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.Arrays;
import java.util.Optional;
import org.stoneley.compute.internal.gpu.driver.CommandQueue;
import org.stoneley.compute.internal.gpu.driver.Library;
import org.stoneley.compute.internal.gpu.driver.OutParameters;

/** The command queue of a CUDA device: a stream that waits for no other. */
final class CudaStream implements CommandQueue {
  /** A kernel, with an array of pointers to its arguments. */
  final class Function implements Call {
    final long handle;
    final long arguments;
    private final MemorySegment values;

    private Function(long module, int count) {
      handle = device.function(module);
      values = arena.allocate(JAVA_LONG, count);
      long[] addresses = new long[count];
      Arrays.setAll(addresses, i -> values.address() + (long) i * Long.BYTES);
      arguments = arena.allocateFrom(JAVA_LONG, addresses).address();
    }

    @Override
    public void set(int index, Number value) {
      Library.put(values.asSlice((long) index * Long.BYTES), value);
    }

    @Override
    public void launch(int blocks, int threads) {
      device.call(Cu.cuLaunchKernel, handle, blocks, 1, 1, threads, 1, 1, 0, stream, arguments, 0);
    }
  }

  private final CudaDevice device;
  private final long stream;
  private final Arena arena = Arena.ofShared();

  CudaStream(CudaDevice device) {
    this.device = device;
    stream =
        OutParameters.int64(
            out -> device.call(Cu.cuStreamCreate, out, Cu.Value.CU_STREAM_NON_BLOCKING.value()));
  }

  @Override
  public Call call(long module, int arguments) {
    return new Function(module, arguments);
  }

  @Override
  public Optional<Graph> graph() {
    return Optional.of(new CudaGraph(device, stream));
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
