package org.stoneley.compute.internal.fft;

import static java.lang.foreign.ValueLayout.JAVA_FLOAT;
import static java.lang.foreign.ValueLayout.JAVA_INT;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.function.IntToDoubleFunction;
import java.util.function.IntUnaryOperator;
import org.stoneley.compute.internal.cpu.code.Vectors;

/**
 * The twiddle factors, index tables and scratch of one FFT plan, in native memory. They live as
 * long as this does.
 */
final class Workspace {
  final int lanes;

  /** The bytes in a point: a vector of real parts, then one of imaginary parts. */
  final int point;

  private final Arena arena = Arena.ofAuto();

  Workspace(int lanes) {
    this.lanes = lanes;
    this.point = 2 * lanes * Float.BYTES;
  }

  /** The address of so many points, at zero. */
  long points(long count) {
    return arena.allocate(count * point, 64).address();
  }

  void clear(long address, long points) {
    Vectors.MEMORY.asSlice(address, points * point).fill((byte) 0);
  }

  long ints(int count, IntUnaryOperator value) {
    MemorySegment table = arena.allocate(JAVA_INT, count);
    for (int i = 0; i < count; i++) {
      table.setAtIndex(JAVA_INT, i, value.applyAsInt(i));
    }
    return table.address();
  }

  /** For each float of a complex line, its offset in a block where j becomes point slot(j). */
  long complexOffsets(int count, IntUnaryOperator slot) {
    return ints(2 * count, i -> slot.applyAsInt(i / 2) * point + i % 2 * point / 2);
  }

  /** Weights of these sizes and angles, as {@link Algebra} takes them, after some floats. */
  long weights(int count, IntToDoubleFunction size, IntToDoubleFunction turns, float... lead) {
    MemorySegment table =
        arena.allocate(JAVA_FLOAT, lead.length + (long) Algebra.WEIGHT_FLOATS * count);
    MemorySegment.copy(lead, 0, table, JAVA_FLOAT, 0, lead.length);
    long at = lead.length;
    for (int i = 0; i < count; i++) {
      double angle = 2 * Math.PI * turns.applyAsDouble(i);
      float im = (float) (size.applyAsDouble(i) * StrictMath.sin(angle));
      table.setAtIndex(JAVA_FLOAT, at++, (float) (size.applyAsDouble(i) * StrictMath.cos(angle)));
      table.setAtIndex(JAVA_FLOAT, at++, im);
      table.setAtIndex(JAVA_FLOAT, at++, -im);
    }
    return table.address();
  }

  /** The weights that turn the spectrum of a real line's pairs into that of the line, or back. */
  long mirrorWeights(int length, boolean inverse, int first) {
    int pairs = length / 4 + 1 - first;
    return inverse
        ? weights(pairs, _ -> 1, k -> 0.25 + (double) (first + k) / length, 1)
        : weights(pairs, _ -> 0.5, k -> -0.25 - (double) (first + k) / length, 0.5f);
  }

  static float[] floatsAt(long address, int count) {
    return Vectors.MEMORY.asSlice(address, (long) count * Float.BYTES).toArray(JAVA_FLOAT);
  }

  /** The address of data that must hold so many floats, and that this thread may touch. */
  static long address(MemorySegment data, long floats, boolean written) {
    if (!data.isNative()
        || !data.scope().isAlive()
        || !data.isAccessibleBy(Thread.currentThread())
        || (written && data.isReadOnly())) {
      throw new IllegalArgumentException("A transform needs native memory that is open to it");
    }
    if (floats < 0 || floats > data.byteSize() / Float.BYTES) {
      throw new IndexOutOfBoundsException(
          "A transform of " + floats + " floats does not fit in " + data.byteSize() + " bytes");
    }
    return data.address();
  }
}
