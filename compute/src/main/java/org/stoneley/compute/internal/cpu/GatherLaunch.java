package org.stoneley.compute.internal.cpu;

import static java.lang.foreign.ValueLayout.JAVA_FLOAT_UNALIGNED;

import java.util.List;
import java.util.function.ToIntFunction;
import org.stoneley.compute.internal.cpu.code.PatchCode;
import org.stoneley.compute.internal.cpu.code.PatchEmitter;
import org.stoneley.compute.internal.cpu.code.Warmup;
import org.stoneley.compute.internal.kernel.Box;
import org.stoneley.compute.internal.kernel.Gather;

/**
 * Runs a {@link Gather} kernel, which records receivers, on the CPU. Each patch is summed when the
 * sweep over the grid reaches its last tap.
 */
final class GatherLaunch implements Launch {
  private static final double PATCH_COST = 500;

  /** Most patches are eight taps wide. */
  static final int MAX_LANES = 8;

  private final NativeField source;
  private final NativeField samples;
  private final RowIndex index;
  private final PatchRun[] runs;
  private final int lanes;
  private final PatchCode code;
  private final float[][] columns;

  GatherLaunch(Gather gather, Box points, Tuning tuning) {
    source = (NativeField) gather.source();
    samples = (NativeField) gather.samples();
    List<PatchRun> all = PatchRun.of(gather.patches());
    ToIntFunction<PatchRun> y = run -> run.first().last().y0();
    ToIntFunction<PatchRun> z = run -> run.first().last().z0();
    index = new RowIndex(points, all, y, z);
    runs = index.sorted(all, y, z).toArray(PatchRun[]::new);
    lanes = Math.min(MAX_LANES, tuning.lanes());
    code = PatchEmitter.codeOf(lanes);
    int widest = all.stream().mapToInt(PatchRun::width).max().orElse(0);
    // Padded against false sharing.
    columns = new float[tuning.threads()][widest + lanes + FieldLayout.LINE];
  }

  @Override
  public void run(int step, int y0, int y1, int z0, int z1, int worker) {
    FieldLayout layout = source.layout();
    for (int z = z0; z < z1; z++) {
      for (int i = index.start(y0, z), end = index.start(y1, z); i < end; i++) {
        Gather.Patch patch = runs[i].first();
        long address = source.address(patch.x().first(), patch.y().first(), patch.z().first());
        record(step, runs[i], address, layout.yStride(), layout.zStride(), worker);
      }
    }
  }

  /** Sets a step's samples from patches whose values start at an address. */
  void record(int step, PatchRun run, long address, long yStride, long zStride, int worker) {
    float[] sums = columns[worker];
    float[] y = run.first().y().weights();
    float[] z = run.first().z().weights();
    for (int x = 0; x < run.width(); x += lanes) {
      code.sum(address + (long) x * Float.BYTES, yStride, zStride, y, z, sums, x);
    }
    long row = samples.layout().offset(0, step % samples.shape().box().y1(), 0);
    float[] weights = run.weights();
    for (int patch = 0, tap = 0; patch < run.channels().length; patch++) {
      float sum = 0;
      // A test for inequality keeps HotSpot from unrolling so short a loop.
      for (int x = run.offsets()[patch], end = run.ends()[patch]; (tap ^ end) != 0; x++, tap++) {
        sum = Math.fma(sums[x], weights[tap], sum);
      }
      long offset = row + run.channels()[patch] * samples.layout().xStride();
      samples.memory().set(JAVA_FLOAT_UNALIGNED, offset, sum);
    }
  }

  @Override
  public double cost(int y) {
    return PATCH_COST * index.count(y);
  }

  @Override
  public void enlist(Warmup warmup) {
    warmup.add(code, lanes);
  }
}
