package org.stoneley.compute.internal.cpu;

import static java.lang.foreign.ValueLayout.JAVA_FLOAT_UNALIGNED;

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
  private final Gather.Patch[] patches;
  private final int lanes;
  private final PatchCode code;
  private final float[][] columns;

  GatherLaunch(Gather gather, Box points, Tuning tuning) {
    source = (NativeField) gather.source();
    samples = (NativeField) gather.samples();
    ToIntFunction<Gather.Patch> y = patch -> patch.last().y0();
    ToIntFunction<Gather.Patch> z = patch -> patch.last().z0();
    index = new RowIndex(points, gather.patches(), y, z);
    patches = index.sorted(gather.patches(), y, z).toArray(Gather.Patch[]::new);
    lanes = Math.min(MAX_LANES, tuning.lanes());
    code = PatchEmitter.codeOf(lanes);
    columns =
        new float[tuning.threads()][lanes + FieldLayout.LINE]; // Padded against false sharing.
  }

  @Override
  public void run(int step, int y0, int y1, int z0, int z1, int worker) {
    FieldLayout layout = source.layout();
    for (int z = z0; z < z1; z++) {
      for (int i = index.start(y0, z), end = index.start(y1, z); i < end; i++) {
        Gather.Patch patch = patches[i];
        long address = source.address(patch.x().first(), patch.y().first(), patch.z().first());
        record(step, patch, address, layout.yStride(), layout.zStride(), worker);
      }
    }
  }

  /** Sets a step's sample from a patch whose values start at an address. */
  void record(int step, Gather.Patch patch, long address, long yStride, long zStride, int worker) {
    float[] weights = patch.x().weights();
    float[] sums = columns[worker];
    float sum = 0;
    for (int first = 0; first < weights.length; first += lanes) {
      long start = address + (long) first * Float.BYTES;
      code.sum(start, yStride, zStride, patch.y().weights(), patch.z().weights(), sums);
      for (int i = 0; i < Math.min(lanes, weights.length - first); i++) {
        sum = Math.fma(sums[i], weights[first + i], sum);
      }
    }
    long offset = samples.layout().offset(patch.channel(), step % samples.shape().box().y1(), 0);
    samples.memory().set(JAVA_FLOAT_UNALIGNED, offset, sum);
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
