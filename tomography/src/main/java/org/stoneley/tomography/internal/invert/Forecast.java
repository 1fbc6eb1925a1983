package org.stoneley.tomography.internal.invert;

import java.util.Arrays;
import java.util.stream.IntStream;

/**
 * The times of an inversion's rays in the models along a step, to first order, with the events
 * where they were traced. A time is NaN where there was no ray.
 *
 * @param picks the ray of each pick
 * @param links each of the paths of the differential times
 */
record Forecast(Times picks, Times links) {
  /** Each ray's time in s, and its change over the whole step. */
  @SuppressWarnings("ArrayRecordComponent") // Never compared.
  record Times(double[] now, double[] changes) {
    double[] after(double part) {
      return IntStream.range(0, now.length).mapToDouble(i -> now[i] + part * changes[i]).toArray();
    }
  }

  /** Takes the unknowns of the pass's own model, and those at the end of the step. */
  static Forecast of(Lineariser.Pass pass, double[] from, double[] to) {
    int nodes = pass.system().unknowns.grid.nodes();
    double[] step = new double[from.length];
    Arrays.setAll(step, i -> i < nodes ? to[i] - from[i] : 0);
    double[] changes = new double[pass.times().length];
    pass.system().data.forEach(datum -> changes[datum.pick()] = datum.row().dot(step));
    return new Forecast(
        new Times(pass.times(), changes),
        new Times(
            pass.links().times(),
            pass.links().rows().stream()
                .mapToDouble(row -> row == null ? 0 : row.dot(step))
                .toArray()));
  }
}
