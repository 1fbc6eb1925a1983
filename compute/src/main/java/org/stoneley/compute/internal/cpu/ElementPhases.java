package org.stoneley.compute.internal.cpu;

import static java.lang.foreign.ValueLayout.JAVA_FLOAT;

import java.lang.foreign.MemorySegment;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.stoneley.compute.internal.analysis.Slots;
import org.stoneley.compute.internal.cpu.LoopBuilder.Bound;
import org.stoneley.compute.internal.cpu.LoopBuilder.Operand;
import org.stoneley.compute.internal.cpu.LoopBuilder.Walk;
import org.stoneley.compute.internal.cpu.code.Loop.Motion;
import org.stoneley.compute.internal.cpu.code.Warmup;
import org.stoneley.compute.internal.kernel.ElementArray;
import org.stoneley.compute.internal.kernel.ElementKernel;
import org.stoneley.compute.internal.kernel.Expr;
import org.stoneley.compute.internal.kernel.Field;
import org.stoneley.compute.internal.kernel.Phase;

/**
 * The phases of an element kernel, compiled for the CPU with one element of a batch in each SIMD
 * lane. The nodes along i make a row of vectors, so the loops of grid kernels serve here too.
 */
final class ElementPhases {
  /**
   * A loop with arguments for each worker, since the bases of its streams move.
   *
   * @param perBatch how far each base moves from one batch to the next
   * @param perWorker and from one worker to the next
   */
  @SuppressWarnings("ArrayRecordComponent") // Never compared, and read in a hot loop.
  private record Moving(Bound bound, long[] perBatch, long[] perWorker, long[][] arguments) {
    void aim(int batch, int worker) {
      long[] first = bound.arguments();
      for (int stream = 0; stream < perBatch.length; stream++) {
        int slot = bound.loop().streamSlot(stream);
        arguments[worker][slot] =
            first[slot] + batch * perBatch[stream] + worker * perWorker[stream];
      }
    }
  }

  private final Phase[] phases;
  private final Moving[][] loops;
  private final long vector;
  private final Slots scratchSlots;
  private final Slots tableSlots;
  private final long scratchBytes;
  private final MemorySegment scratch;
  private final MemorySegment tables;

  ElementPhases(ElementKernel kernel, Tuning tuning, Pages pages) {
    phases = kernel.phases().toArray(Phase[]::new);
    vector = (long) tuning.lanes() * Float.BYTES;
    scratchSlots = Slots.of(kernel, ElementArray.Scratch.class);
    tableSlots = Slots.of(kernel, ElementArray.Table.class);
    scratchBytes =
        (Math.ceilDiv(scratchSlots.size() * vector, FieldLayout.LINE) + 1) * FieldLayout.LINE;
    scratch = pages.allocate(scratchBytes * tuning.threads());
    float[] values = Slots.tables(kernel);
    tables = pages.allocate(values.length * vector);
    for (int i = 0; i < values.length * tuning.lanes(); i++) {
      tables.setAtIndex(JAVA_FLOAT, i, values[i / tuning.lanes()]);
    }
    loops = new Moving[phases.length][];
    for (int p = 0; p < phases.length; p++) {
      Phase phase = phases[p];
      loops[p] =
          LoopBuilder.loops(
                  Dataflow.of(phase), this::locate, phase.ni() * vector, phase.nj(), tuning, pages)
              .stream()
              .map(bound -> moving(bound, tuning.threads()))
              .toArray(Moving[]::new);
    }
  }

  /** Where a worker's copy of a scratch array starts. */
  long address(ElementArray.Scratch array, int worker) {
    return scratch.address() + worker * scratchBytes + scratchSlots.start(array) * vector;
  }

  void run(int batch, int worker) {
    for (int p = 0; p < phases.length; p++) {
      for (Moving loop : loops[p]) {
        loop.aim(batch, worker);
      }
      for (int k = 0; k < phases[p].nk(); k++) {
        for (Moving loop : loops[p]) {
          loop.bound.code().run(loop.arguments[worker], 0, phases[p].nj(), k, worker, 0, 0);
        }
      }
    }
  }

  void enlist(Warmup warmup) {
    for (Moving[] phase : loops) {
      for (Moving loop : phase) {
        warmup.add(loop.bound.loop(), loop.bound.code());
      }
    }
  }

  private Operand locate(Expr place) {
    Expr.Slot slot = (Expr.Slot) place;
    Motion motion = slot.di() != 0 ? Motion.POINT : slot.dj() != 0 ? Motion.ROW : Motion.PLANE;
    Walk walk = new Walk(motion, slot.dj() * vector, slot.dk() * vector);
    long first = slot.first() * vector;
    return switch (slot.array()) {
      case ElementArray.Stored(Field field) ->
          new Operand(field, ((InterleavedField) field).memory().address() + first, walk);
      case ElementArray.Scratch array -> new Operand(scratchSlots, address(array, 0) + first, walk);
      case ElementArray.Table table ->
          new Operand(tables, tables.address() + tableSlots.start(table) * vector + first, walk);
    };
  }

  private Moving moving(Bound bound, int threads) {
    List<Object> owners = bound.owners();
    return new Moving(
        bound,
        owners.stream()
            .mapToLong(o -> o instanceof Field f ? f.shape().box().x1() * vector : 0)
            .toArray(),
        owners.stream().mapToLong(owner -> owner instanceof Slots ? scratchBytes : 0).toArray(),
        // The spare length keeps two workers' arguments out of one cache line.
        IntStream.range(0, threads)
            .mapToObj(_ -> Arrays.copyOf(bound.arguments(), bound.arguments().length + 16))
            .toArray(long[][]::new));
  }
}
