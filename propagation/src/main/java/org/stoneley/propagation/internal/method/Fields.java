package org.stoneley.propagation.internal.method;

import java.lang.foreign.MemorySegment;
import java.util.List;
import org.stoneley.compute.internal.analysis.Access;
import org.stoneley.compute.internal.kernel.Box;
import org.stoneley.compute.internal.kernel.Field;
import org.stoneley.compute.internal.kernel.Kernel;
import org.stoneley.compute.internal.kernel.Shape;
import org.stoneley.parallel.Communicator;
import org.stoneley.parallel.Element;
import org.stoneley.parallel.MultiArray;
import org.stoneley.parallel.Reduction;

/** Copies between fields and arrays on the host, and sums over ranks, which every solver needs. */
public final class Fields {
  private Fields() {}

  /** The grids that some kernels write, which are all that a step can leave its mark on. */
  public static List<Field> writtenBy(List<? extends Kernel> kernels) {
    return kernels.stream()
        .flatMap(kernel -> Access.of(kernel).stream())
        .filter(Access::writes)
        .map(Access::field)
        .distinct()
        .toList();
  }

  /** All of a field, x fastest. */
  public static float[] read(Field field) {
    float[] values = new float[Math.toIntExact(field.shape().box().points())];
    field.read(field.shape().box(), values);
    return values;
  }

  /** Sums the first values of an array over the ranks, in place. Collective. */
  public static void sum(float[] values, int count, Communicator ranks) {
    if (ranks.size() > 1) {
      MemorySegment used = MemorySegment.ofArray(values).asSlice(0, (long) count * Float.BYTES);
      ranks.reduce(MultiArray.wrap(used, Element.FLOAT, count), Reduction.SUM);
    }
  }

  public static float[] summed(float[] values, Communicator ranks) {
    sum(values, values.length, ranks);
    return values;
  }

  /** The field that receivers record into: a row of channels for each step of a batch. */
  public static Shape samplesShape(int channels) {
    return Shape.volume(Box.of(Math.max(1, channels), Solver.MAX_BATCH, 1), 0);
  }

  /** Copies some steps from the values of that field to {@code raw[channel][step]}. */
  public static void unpack(float[] samples, int firstStep, int steps, float[][] raw) {
    int width = samples.length / Solver.MAX_BATCH;
    for (int channel = 0; channel < raw.length; channel++) {
      for (int n = firstStep; n < firstStep + steps; n++) {
        raw[channel][n] = samples[n % Solver.MAX_BATCH * width + channel];
      }
    }
  }
}
