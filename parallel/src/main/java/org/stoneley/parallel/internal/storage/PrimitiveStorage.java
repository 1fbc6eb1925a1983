package org.stoneley.parallel.internal.storage;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;
import static java.lang.foreign.ValueLayout.JAVA_DOUBLE_UNALIGNED;
import static java.lang.foreign.ValueLayout.JAVA_FLOAT_UNALIGNED;
import static java.lang.foreign.ValueLayout.JAVA_INT_UNALIGNED;
import static java.lang.foreign.ValueLayout.JAVA_LONG_UNALIGNED;
import static java.lang.foreign.ValueLayout.JAVA_SHORT_UNALIGNED;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.lang.ref.Reference;
import org.jspecify.annotations.Nullable;
import org.stoneley.compute.internal.cpu.code.Codelet;
import org.stoneley.compute.internal.cpu.code.LaneCode;
import org.stoneley.compute.internal.cpu.code.Transpositions;

/**
 * Primitive values in a memory segment.
 *
 * @param arena what closing frees, or null if the memory is someone else's
 */
public record PrimitiveStorage(ValueType kind, MemorySegment segment, @Nullable Arena arena)
    implements FlatStorage {
  private static final int LANES = LaneCode.widest();

  @SuppressWarnings("MustBeClosedChecker") // The result closes it.
  static PrimitiveStorage allocate(ValueType kind, long count) {
    long bytes = Math.multiplyExact(count, kind.bytes);
    if (bytes <= 1024) {
      // Closing a shared arena stops every thread, which small arrays should not pay for.
      return new PrimitiveStorage(kind, Arena.ofAuto().allocate(bytes, Long.BYTES), null);
    }
    Arena arena = Arena.ofShared();
    return new PrimitiveStorage(kind, NativeMemory.allocate(bytes, arena), arena);
  }

  @Override
  public long count() {
    return segment.byteSize() / kind.bytes;
  }

  public MemorySegment slice(long from, long count) {
    return segment.asSlice(from * kind.bytes, count * kind.bytes);
  }

  public long getLong(long at) {
    return switch (kind) {
      case BYTE -> segment.get(JAVA_BYTE, at);
      case SHORT -> segment.getAtIndex(JAVA_SHORT_UNALIGNED, at);
      case INT -> segment.getAtIndex(JAVA_INT_UNALIGNED, at);
      case LONG -> segment.getAtIndex(JAVA_LONG_UNALIGNED, at);
      case FLOAT, DOUBLE, OBJECT -> (long) getDouble(at);
    };
  }

  public void setLong(long at, long value) {
    switch (kind) {
      case BYTE -> segment.set(JAVA_BYTE, at, (byte) value);
      case SHORT -> segment.setAtIndex(JAVA_SHORT_UNALIGNED, at, (short) value);
      case INT -> segment.setAtIndex(JAVA_INT_UNALIGNED, at, (int) value);
      case LONG -> segment.setAtIndex(JAVA_LONG_UNALIGNED, at, value);
      case FLOAT, DOUBLE, OBJECT -> setDouble(at, (double) value);
    }
  }

  public double getDouble(long at) {
    if (kind.isWhole()) {
      return (double) getLong(at);
    }
    return kind == ValueType.FLOAT
        ? segment.getAtIndex(JAVA_FLOAT_UNALIGNED, at)
        : segment.getAtIndex(JAVA_DOUBLE_UNALIGNED, at);
  }

  public void setDouble(long at, double value) {
    if (kind.isWhole()) {
      setLong(at, (long) value);
    } else if (kind == ValueType.FLOAT) {
      segment.setAtIndex(JAVA_FLOAT_UNALIGNED, at, (float) value);
    } else {
      segment.setAtIndex(JAVA_DOUBLE_UNALIGNED, at, value);
    }
  }

  @Override
  public void copy(long from, FlatStorage target, long to, long count) {
    int size = kind.bytes;
    MemorySegment.copy(
        segment, from * size, ((PrimitiveStorage) target).segment, to * size, count * size);
  }

  /** Chunks of 4 or 8 bytes go through registers in square tiles, all but the edges. */
  @Override
  public void transpose(Matrix from, FlatStorage target, long to, long toPitch) {
    PrimitiveStorage other = (PrimitiveStorage) target;
    long bytes = from.chunk() * kind.bytes;
    long side = bytes == 4 || bytes == 8 ? LANES * 4L / bytes : 0;
    if (side < 2
        || Math.min(from.rows(), from.columns()) < side
        || !segment.isNative()
        || !other.segment.isNative()) {
      FlatStorage.super.transpose(from, target, to, toPitch);
      return;
    }
    long rows = from.rows() - from.rows() % side;
    long columns = from.columns() - from.columns() % side;
    // The tiles check nothing. Slicing checks the bounds, and one copy that the memory is open.
    long source = slice(from.start(), from.at(rows - 1, columns) - from.start()).address();
    long sink = other.slice(to, (columns - 1) * toPitch + rows * from.chunk()).address();
    copy(from.start(), other, to, 1);
    Codelet tiles = Transpositions.transposer(LANES, (int) bytes / 4);
    long pitch = from.pitch() * kind.bytes;
    try {
      for (long row = 0; row < rows; row += side) {
        tiles.run(
            source + row * pitch,
            sink + row * bytes,
            pitch,
            0,
            toPitch * kind.bytes,
            columns / side,
            0);
      }
    } finally {
      Reference.reachabilityFence(this);
      Reference.reachabilityFence(other);
    }

    FlatStorage.super.transpose(
        from.part(0, columns, rows, from.columns() - columns),
        target,
        to + columns * toPitch,
        toPitch);
    FlatStorage.super.transpose(
        from.part(rows, 0, from.rows() - rows, from.columns()),
        target,
        to + rows * from.chunk(),
        toPitch);
  }

  @Override
  public void close() {
    if (arena != null && arena.scope().isAlive()) {
      arena.close();
    }
  }
}
