package org.stoneley.propagation.internal.fd.adjoint;

import org.stoneley.compute.internal.Program;
import org.stoneley.compute.internal.kernel.Field;
import org.stoneley.propagation.internal.method.Fields;
import org.stoneley.propagation.internal.method.Solver;

/**
 * Runs programs whose gathers share one field of samples, and keeps what they record in each step.
 */
final class SampleLog {
  private final Field samples;
  private final float[] batch;
  private final float[][] raw;
  private int read;
  private int reached;

  /** The field has the {@link Fields#samplesShape} of at least so many channels. */
  SampleLog(Field samples, int channels, int steps) {
    this.samples = samples;
    batch = new float[Math.toIntExact(samples.shape().box().points())];
    raw = new float[channels][steps];
  }

  /** Runs steps. Those that come a second time are not recorded again. */
  void run(Program program, int firstStep, int steps) {
    if (firstStep < reached) {
      program.run(firstStep, steps);
      return;
    }
    for (int end = firstStep + steps; reached < end; ) {
      int count = Math.min(end, read + Solver.MAX_BATCH) - reached;
      program.run(reached, count);
      reached += count;
      if (reached == read + Solver.MAX_BATCH || reached == raw[0].length) {
        samples.read(samples.shape().box(), batch);
        Fields.unpack(batch, read, reached - read, raw);
        read = reached;
      }
    }
  }

  /** A row for each channel, once the last step has run. */
  float[][] raw() {
    return raw;
  }
}
