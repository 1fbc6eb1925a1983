package org.stoneley.compute.internal.gpu.opencl;

import static java.lang.foreign.ValueLayout.JAVA_LONG;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.List;
import org.stoneley.compute.internal.gpu.driver.CommandQueue;
import org.stoneley.compute.internal.gpu.driver.Library;
import org.stoneley.compute.internal.gpu.source.Preludes;

/** A queue that runs its commands in order. */
final class OpenClQueue implements CommandQueue {
  private final OpenCl cl;
  private final long queue;
  private final Arena arena = Arena.ofShared();
  private final List<Long> kernels = new ArrayList<>();

  /** OpenCL copies small arguments before a call returns. */
  private final MemorySegment scratch = arena.allocate(JAVA_LONG, 2);

  OpenClQueue(OpenCl cl, long queue) {
    this.cl = cl;
    this.queue = queue;
  }

  @Override
  public Call call(long module, int arguments) {
    long kernel =
        cl.create(Cl.clCreateKernel, module, arena.allocateFrom(Preludes.ENTRY).address());
    kernels.add(kernel);
    return new Call() {
      @Override
      public void set(int index, Number value) {
        cl.call(Cl.clSetKernelArg, kernel, index, Library.put(scratch, value), scratch.address());
      }

      @Override
      public void launch(int blocks, int threads) {
        scratch.setAtIndex(JAVA_LONG, 0, (long) blocks * threads);
        scratch.setAtIndex(JAVA_LONG, 1, threads);
        long sizes = scratch.address();
        cl.call(Cl.clEnqueueNDRangeKernel, queue, kernel, 1, 0, sizes, sizes + Long.BYTES, 0, 0, 0);
      }
    };
  }

  @Override
  public void zero(long buffer, long bytes) {
    scratch.fill((byte) 0);
    cl.call(
        Cl.clEnqueueFillBuffer, queue, buffer, scratch.address(), Float.BYTES, 0, bytes, 0, 0, 0);
  }

  @Override
  public void upload(MemorySegment from, long buffer) {
    transfer(Cl.clEnqueueWriteBuffer, buffer, from);
  }

  @Override
  public void download(long buffer, MemorySegment to) {
    transfer(Cl.clEnqueueReadBuffer, buffer, to);
  }

  @Override
  public void copy(long from, long to, long bytes) {
    cl.call(Cl.clEnqueueCopyBuffer, queue, from, to, 0, 0, bytes, 0, 0, 0);
  }

  @Override
  public void flush() {
    cl.call(Cl.clFlush, queue);
  }

  @Override
  public void finish() {
    cl.call(Cl.clFinish, queue);
  }

  @Override
  public void close() {
    try (arena) {
      kernels.forEach(kernel -> cl.call(Cl.clReleaseKernel, kernel));
      cl.call(Cl.clReleaseCommandQueue, queue);
    }
  }

  /** The flush starts the copy now, while the host works on. */
  private void transfer(Cl function, long buffer, MemorySegment host) {
    cl.call(
        function,
        queue,
        buffer,
        Cl.Value.CL_FALSE.value(),
        0,
        host.byteSize(),
        host.address(),
        0,
        0,
        0);
    flush();
  }
}
