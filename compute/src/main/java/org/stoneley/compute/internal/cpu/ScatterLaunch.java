package org.stoneley.compute.internal.cpu;

import static java.lang.foreign.ValueLayout.JAVA_FLOAT_UNALIGNED;

import java.lang.foreign.MemorySegment;
import java.util.List;
import org.stoneley.compute.internal.cpu.code.Warmup;
import org.stoneley.compute.internal.kernel.Box;
import org.stoneley.compute.internal.kernel.GridKernel;
import org.stoneley.compute.internal.kernel.Scatter;

/**
 * Runs a {@link Scatter} kernel, which injects sources, on the CPU. Its terms lie in flat arrays,
 * sorted so that a tile finds its own.
 */
final class ScatterLaunch implements Launch {
  private static final double TERM_COST = 10;

  private final NativeField target;
  private final NativeField signals;
  private final RowIndex index;
  private final long[] offsets;
  private final int[] xs;
  private final int[] signalOf;
  private final float[] weights;

  ScatterLaunch(Scatter scatter, Box points) {
    target = (NativeField) scatter.target();
    signals = (NativeField) scatter.signals();
    index = new RowIndex(points, scatter.terms(), Scatter.Term::y, Scatter.Term::z);
    List<Scatter.Term> terms = index.sorted(scatter.terms(), Scatter.Term::y, Scatter.Term::z);
    offsets = new long[terms.size()];
    xs = terms.stream().mapToInt(Scatter.Term::x).toArray();
    signalOf = new int[terms.size()];
    weights = new float[terms.size()];
    for (int i = 0; i < offsets.length; i++) {
      Scatter.Term term = terms.get(i);
      offsets[i] = target.layout().offset(term.x(), term.y(), term.z());
      signalOf[i] = term.signal();
      weights[i] = term.weight();
    }
  }

  @Override
  public void run(int step, int y0, int y1, int z0, int z1, int worker) {
    add(step, Integer.MIN_VALUE, Integer.MAX_VALUE, y0, y1, z0, z1);
  }

  @Override
  public void runActive(long row, int step, int y0, int y1, int z0, int z1, int worker) {
    for (int z = z0; z < z1; z++) {
      long active = ActiveBounds.rectangle(row, z, false);
      int first = Math.max(y0, ActiveBounds.y0(active));
      int last = Math.min(y1, ActiveBounds.y1(active));
      if (first < last) {
        add(step, ActiveBounds.x0(active), ActiveBounds.x1(active), first, last, z, z + 1);
      }
    }
  }

  private void add(int step, int x0, int x1, int y0, int y1, int z0, int z1) {
    MemorySegment values = target.memory();
    MemorySegment table = signals.memory();
    long row = signals.layout().offset(0, step, 0);
    for (int z = z0; z < z1; z++) {
      for (int i = index.start(y0, z), end = index.start(y1, z); i < end; i++) {
        if (xs[i] < x0 || xs[i] >= x1) {
          continue;
        }
        float signal = table.get(JAVA_FLOAT_UNALIGNED, row + (long) signalOf[i] * Float.BYTES);
        float sum = Math.fma(weights[i], signal, values.get(JAVA_FLOAT_UNALIGNED, offsets[i]));
        values.set(JAVA_FLOAT_UNALIGNED, offsets[i], GridKernel.flush(sum));
      }
    }
  }

  @Override
  public double cost(int y) {
    return TERM_COST * index.count(y);
  }

  @Override
  public void enlist(Warmup warmup) {}
}
