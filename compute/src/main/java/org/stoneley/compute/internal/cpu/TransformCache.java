package org.stoneley.compute.internal.cpu;

import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.util.HashMap;
import java.util.Map;
import java.util.stream.Stream;
import org.stoneley.compute.internal.fft.ColumnFft;
import org.stoneley.compute.internal.fft.SlabFft;
import org.stoneley.compute.internal.kernel.Axis;
import org.stoneley.compute.internal.kernel.Box;
import org.stoneley.compute.internal.kernel.Filter;
import org.stoneley.compute.internal.kernel.RealTransform;
import org.stoneley.compute.internal.kernel.Spectral;

/** The plans, scratch and tables of a back end's transforms, which all its programs share. */
final class TransformCache {
  private record Columns(int length, int row) {}

  private record Slabs(int nx, int nz, int outputs) {}

  private record Table(Filter.Magnitude magnitude, Box box) {}

  /** A value for the line along x at two frequencies. */
  private interface LineValue {
    float at(int index, int ky, int kz);
  }

  private final Tuning tuning;
  private final Map<Columns, ColumnFft[]> columns = new HashMap<>();
  private final Map<Slabs, SlabFft[]> slabs = new HashMap<>();
  private final Map<Table, Long> magnitudes = new HashMap<>();

  TransformCache(Tuning tuning) {
    this.tuning = tuning;
  }

  /** A plan for each thread. */
  ColumnFft[] plans(RealTransform kernel) {
    return columns.computeIfAbsent(
        new Columns(kernel.box().y1(), row(kernel)),
        key ->
            Stream.generate(() -> new ColumnFft(key.length, key.row, tuning.lanes()))
                .limit(tuning.threads())
                .toArray(ColumnFft[]::new));
  }

  SlabFft[] plans(Filter kernel) {
    return slabs.computeIfAbsent(
        new Slabs(kernel.box().x1(), kernel.box().z1(), kernel.outputs().size()),
        key ->
            Stream.generate(
                    () -> new SlabFft(key.nx, key.nz, row(kernel), key.outputs, tuning.lanes()))
                .limit(tuning.threads())
                .toArray(SlabFft[]::new));
  }

  long magnitudes(Filter kernel, Pages pages) {
    return magnitudes.computeIfAbsent(
        new Table(kernel.magnitude(), kernel.box()),
        key -> perBatch(key.box, key.box.x1() / 2 + 1, kernel::magnitudeAt, pages));
  }

  SlabFft.Target target(Box box, Filter.Output output, Pages pages) {
    NativeField field = (NativeField) output.target();
    long address = field.address(0, box.y0(), 0);
    long plane = field.layout().zStride();
    int lanes = tuning.lanes();
    long point = 2L * lanes * Float.BYTES;
    if (output.axis() != Axis.X) {
      long factors = perBatch(box, 2, (part, ky, kz) -> output.at(0, ky, kz, part), pages);
      return new SlabFft.Target(address, plane, factors, point, 0);
    }
    MemorySegment factors = pages.allocate(point * box.x1());
    for (int i = 0; i < 2 * box.x1() * lanes; i++) {
      factors.setAtIndex(ValueLayout.JAVA_FLOAT, i, output.factor()[i / lanes]);
    }
    return new SlabFft.Target(address, plane, factors.address(), 0, point);
  }

  /** So many vectors for each batch of lines, in the order in which {@link SlabFft} takes them. */
  private long perBatch(Box box, int vectors, LineValue value, Pages pages) {
    int lanes = tuning.lanes();
    int nz = box.z1();
    int group = SlabFft.group(nz, lanes);
    int count = box.size(Axis.Y) / 2;
    long batches = Math.ceilDiv(group * nz, lanes);
    MemorySegment table =
        pages.allocate(Math.ceilDiv(count, group) * batches * vectors * lanes * Float.BYTES);
    for (int k = 0; k < count; k++) {
      for (int z = 0; z < nz; z++) {
        int line = k % group * nz + z;
        long first = (k / group * batches + line / lanes) * vectors * lanes + line % lanes;
        for (int i = 0; i < vectors; i++) {
          table.setAtIndex(
              ValueLayout.JAVA_FLOAT, first + (long) i * lanes, value.at(i, box.y0() / 2 + k, z));
        }
      }
    }
    return table.address();
  }

  private static int row(Spectral kernel) {
    return (int) ((NativeField) kernel.source()).layout().yStride();
  }
}
