package org.stoneley.compute.internal.gpu;

import static java.lang.foreign.ValueLayout.JAVA_FLOAT;
import static java.lang.foreign.ValueLayout.JAVA_LONG;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.stoneley.compute.internal.Backend;
import org.stoneley.compute.internal.analysis.Validation;
import org.stoneley.compute.internal.gpu.driver.CommandQueue;
import org.stoneley.compute.internal.gpu.driver.Device;
import org.stoneley.compute.internal.gpu.source.FieldKernels;
import org.stoneley.compute.internal.gpu.source.KernelSource;
import org.stoneley.compute.internal.kernel.Axis;
import org.stoneley.compute.internal.kernel.Box;

/**
 * All that crosses between a solver's host and its device, in order with its kernels. It passes
 * through page-locked memory, which is handed out in turn. So the host waits only for what it
 * reads, or when that memory is full.
 */
final class HostTransfers implements AutoCloseable {
  private static final int CHUNK = 1 << 19;
  private static final long CHUNK_BYTES = (long) CHUNK * Float.BYTES;
  private static final int PEAK_BLOCKS = 1024;

  private final Gpu gpu;
  private final Device.Pinned pinned;
  private final long packed;
  private final CommandQueue queue;
  private final Map<String, CommandQueue.Call> calls = new HashMap<>();

  /** The page-locked bytes that copies in flight may be using. */
  private long staged;

  HostTransfers(Gpu gpu, CommandQueue queue) {
    this.gpu = gpu;
    this.queue = queue;
    packed = gpu.device().allocate(CHUNK_BYTES);
    pinned = gpu.device().pin(2 * CHUNK_BYTES);
  }

  /** Many small parts cross together, with one wait. */
  void pack(List<Backend.Part> parts, MemorySegment message) {
    long total = values(parts, message);
    for (long first = 0; first < total; first += CHUNK) {
      long count = Math.min(CHUNK, total - first);
      copy(FieldKernels.PACK, parts, first, count);
      message.asSlice(first * Float.BYTES).copyFrom(receive(count * Float.BYTES));
    }
  }

  void unpack(List<Backend.Part> parts, MemorySegment message) {
    long total = values(parts, message);
    for (long first = 0; first < total; first += CHUNK) {
      long count = Math.min(CHUNK, total - first);
      send(message.asSlice(first * Float.BYTES, count * Float.BYTES), packed);
      copy(FieldKernels.UNPACK, parts, first, count);
    }
  }

  /** Copies at most a chunk to the start of a buffer. The values may change once this returns. */
  void send(MemorySegment values, long buffer) {
    queue.upload(stage(values.byteSize()).copyFrom(values), buffer);
  }

  /** Waits for all the work so far. */
  void finish() {
    queue.finish();
    staged = 0;
  }

  /** Fills a whole buffer from an array. This is for tables that cross once. */
  void load(MemorySegment array, long buffer) {
    if (array.byteSize() == 0) {
      return;
    }
    try (Arena arena = Arena.ofConfined()) {
      queue.upload(arena.allocate(array.byteSize()).copyFrom(array), buffer);
      finish();
    }
  }

  /** Runs a reduction that writes one float a block to its workspace, and returns those. */
  float[] resultsOf(KernelSource reduction) {
    List<Number> arguments =
        reduction.arguments().stream()
            .<Number>map(argument ->
                switch (argument) {
                  case DeviceField field -> field.buffer();
                  case KernelSource.Workspace _ -> packed;
                  default -> (Number) argument;
                })
            .toList();
    launch(reduction.text(), arguments, reduction.blocks(), reduction.threads());
    return receive((long) reduction.blocks() * Float.BYTES).toArray(JAVA_FLOAT);
  }

  Backend.Peak peak(DeviceField field) {
    Box box = field.shape().box();
    long rows = (long) box.size(Axis.Y) * box.size(Axis.Z);
    int blocks = Math.clamp(rows / 32, 1, PEAK_BLOCKS);
    launch(FieldKernels.PEAK, field, box, blocks, blocks, box.size(Axis.Z));
    MemorySegment peaks = receive(2L * blocks * Long.BYTES);
    long best = 0;
    long place = 0;
    for (long block = 0; block < blocks; block++) {
      long bits = peaks.getAtIndex(JAVA_LONG, 2 * block);
      long at = peaks.getAtIndex(JAVA_LONG, 2 * block + 1);
      if (bits > best || (bits == best && at < place)) {
        best = bits;
        place = at;
      }
    }
    int width = Math.max(1, box.size(Axis.X));
    int height = Math.max(1, box.size(Axis.Y));
    return new Backend.Peak(
        Float.intBitsToFloat((int) best),
        box.x0() + (int) (place % width),
        box.y0() + (int) (place / width % height),
        box.z0() + (int) (place / width / height));
  }

  @Override
  public void close() {
    pinned.release().run();
    gpu.device().free(packed);
  }

  private static long values(List<Backend.Part> parts, MemorySegment message) {
    long total = 0;
    for (Backend.Part part : parts) {
      Validation.checkCopy(part.field(), part.box(), message.byteSize() / Float.BYTES - total);
      total += part.box().points();
    }
    return total;
  }

  /** Copies between the packed buffer and a run of the values of all the parts. */
  private void copy(String kernel, List<Backend.Part> parts, long first, long count) {
    long start = 0;
    for (Backend.Part part : parts) {
      long from = Math.max(start, first);
      int length = (int) Math.max(0, Math.min(start + part.box().points(), first + count) - from);
      if (length > 0) {
        int blocks = Math.ceilDiv(length, FieldKernels.THREADS);
        launch(
            kernel,
            (DeviceField) part.field(),
            part.box(),
            blocks,
            Math.toIntExact(from - start),
            length,
            (int) (from - first));
      }
      start += part.box().points();
    }
  }

  private void launch(String kernel, DeviceField field, Box part, int blocks, Integer... more) {
    List<Number> arguments = new ArrayList<>(List.of(field.buffer()));
    arguments.addAll(FieldKernels.walk(field.shape(), part));
    arguments.add(packed);
    arguments.addAll(List.of(more));
    launch(kernel, arguments, blocks, FieldKernels.THREADS);
  }

  private void launch(String kernel, List<Number> arguments, int blocks, int threads) {
    CommandQueue.Call call =
        calls.computeIfAbsent(kernel, _ -> queue.call(gpu.module(kernel), arguments.size()));
    for (int i = 0; i < arguments.size(); i++) {
      call.set(i, arguments.get(i));
    }
    call.launch(blocks, threads);
  }

  /** The start of the packed buffer, which holds until the next transfer. */
  private MemorySegment receive(long bytes) {
    MemorySegment host = stage(bytes);
    queue.download(packed, host);
    finish();
    return host;
  }

  private MemorySegment stage(long bytes) {
    if (staged + bytes > pinned.memory().byteSize()) {
      finish();
    }
    MemorySegment free = pinned.memory().asSlice(staged, bytes);
    staged += Math.ceilDiv(bytes, Long.BYTES) * Long.BYTES;
    return free;
  }
}
