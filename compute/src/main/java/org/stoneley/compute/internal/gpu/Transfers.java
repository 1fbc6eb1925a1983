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
import org.stoneley.compute.internal.gpu.driver.Device;
import org.stoneley.compute.internal.gpu.driver.Lane;
import org.stoneley.compute.internal.gpu.source.FieldKernels;
import org.stoneley.compute.internal.kernel.Axis;
import org.stoneley.compute.internal.kernel.Box;

/**
 * All that crosses between a solver's host and its device. It goes on a lane of its own, through
 * two page-locked buffers: one is in flight while the host copies the other.
 */
final class Transfers implements AutoCloseable {
  private static final int CHUNK = 1 << 19;
  private static final long CHUNK_BYTES = (long) CHUNK * Float.BYTES;
  private static final int PEAK_BLOCKS = 1024;

  private final Gpu gpu;
  private final Device.Pinned pinned;
  private final long packed;
  private final Lane lane;
  private final Map<String, Lane.Call> calls = new HashMap<>();
  private boolean closed;

  Transfers(Gpu gpu) {
    this.gpu = gpu;
    packed = gpu.device().allocate(CHUNK_BYTES);
    pinned = gpu.device().pin(2 * CHUNK_BYTES);
    lane = gpu.device().openLane();
  }

  synchronized void read(DeviceField field, Box part, float[] values) {
    checkOpen();
    int total = (int) part.points();
    int chunks = Math.ceilDiv(total, CHUNK);
    for (int chunk = 0; chunk <= chunks; chunk++) {
      if (chunk < chunks) {
        copy(FieldKernels.PACK, field, part, chunk);
        lane.download(packed, host(chunk, total));
      }
      if (chunk > 0) {
        int done = chunk - 1;
        MemorySegment.copy(
            host(done, total), JAVA_FLOAT, 0, values, done * CHUNK, count(done, total));
      }
      lane.finish();
    }
  }

  synchronized void write(DeviceField field, Box part, float[] values) {
    checkOpen();
    int total = (int) part.points();
    for (int chunk = 0; chunk < Math.ceilDiv(total, CHUNK); chunk++) {
      MemorySegment.copy(
          values, chunk * CHUNK, host(chunk, total), JAVA_FLOAT, 0, count(chunk, total));
      lane.finish();
      lane.upload(host(chunk, total), packed);
      copy(FieldKernels.UNPACK, field, part, chunk);
    }
    lane.finish();
  }

  /** Fills a whole buffer from an array. This is for tables that cross once. */
  synchronized void load(MemorySegment array, long buffer) {
    if (array.byteSize() == 0) {
      return;
    }
    try (Arena arena = Arena.ofConfined()) {
      lane.upload(arena.allocate(array.byteSize()).copyFrom(array), buffer);
      lane.finish();
    }
  }

  synchronized void zero(long buffer, long bytes) {
    lane.zero(buffer, bytes);
    lane.finish();
  }

  synchronized Backend.Peak peak(DeviceField field) {
    checkOpen();
    Box box = field.shape().box();
    long rows = (long) box.size(Axis.Y) * box.size(Axis.Z);
    int blocks = Math.clamp(rows / 32, 1, PEAK_BLOCKS);
    launch(FieldKernels.PEAK, field, box, blocks, blocks, box.size(Axis.Z));
    MemorySegment peaks = pinned.memory().asSlice(0, 2L * blocks * Long.BYTES);
    lane.download(packed, peaks);
    lane.finish();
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

  synchronized void checkOpen() {
    if (closed) {
      throw new IllegalStateException("The back end is closed");
    }
  }

  @Override
  public synchronized void close() {
    closed = true;
    lane.close();
    pinned.release().run();
    gpu.device().free(packed);
  }

  private void copy(String kernel, DeviceField field, Box part, int chunk) {
    int count = count(chunk, (int) part.points());
    launch(kernel, field, part, Math.ceilDiv(count, FieldKernels.THREADS), chunk * CHUNK, count);
  }

  private void launch(String kernel, DeviceField field, Box part, int blocks, int a, int b) {
    List<Number> arguments = new ArrayList<>(List.of(field.buffer()));
    arguments.addAll(FieldKernels.walk(field.shape(), part));
    arguments.addAll(List.of(packed, a, b));
    Lane.Call call =
        calls.computeIfAbsent(kernel, _ -> lane.call(gpu.module(kernel), arguments.size()));
    for (int i = 0; i < arguments.size(); i++) {
      call.set(i, arguments.get(i));
    }
    call.launch(blocks, FieldKernels.THREADS);
  }

  private MemorySegment host(int chunk, int total) {
    return pinned
        .memory()
        .asSlice(chunk % 2 * CHUNK_BYTES, (long) count(chunk, total) * Float.BYTES);
  }

  private static int count(int chunk, int total) {
    return Math.min(CHUNK, total - chunk * CHUNK);
  }
}
