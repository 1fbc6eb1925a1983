package org.stoneley.propagation.internal.method;

import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.stoneley.propagation.Receiver;
import org.stoneley.propagation.internal.problem.Problem;
import org.stoneley.propagation.internal.signal.Resampler;
import org.stoneley.propagation.internal.signal.StepSeries;

/**
 * Makes seismograms of what a run recorded. A method gives the pressure and the particle velocity
 * at each receiver, and every kind of recording is derived from those here.
 */
public final class TraceBuilder {
  /** The wavefield at the receivers, in SI units. Several threads may ask at once. */
  public interface Recorded {
    /** At a receiver that records it. */
    StepSeries pressure(int receiver);

    /** Along one of the user's axes, at a receiver that records motion. */
    StepSeries velocity(int receiver, int axis);
  }

  private TraceBuilder() {}

  /** A row for each trace, in the receivers' order. */
  public static float[][] build(Problem problem, Recorded recorded, Resampler resampler) {
    List<Receiver> receivers = problem.receivers();
    List<Integer> axes = problem.motionAxes();
    IntFunction<Stream<StepSeries>> velocities =
        r -> axes.stream().map(axis -> recorded.velocity(r, axis));
    return IntStream.range(0, receivers.size())
        .parallel()
        .boxed()
        .flatMap(r ->
            switch (receivers.get(r).recording()) {
              case PRESSURE -> Stream.of(recorded.pressure(r));
              case VELOCITY -> velocities.apply(r);
              case DISPLACEMENT -> velocities.apply(r).map(resampler::integral);
              case ACCELERATION -> velocities.apply(r).map(resampler::derivative);
              case STRAIN_RATE ->
                  throw new IllegalArgumentException("Methods see a fibre as its probes");
            })
        .map(resampler::trace)
        .toArray(float[][]::new);
  }

  /** The row of each receiver's first trace. */
  private static int[] firstTraces(List<Receiver> receivers, List<Integer> axes) {
    int[] first = new int[receivers.size()];
    for (int r = 1; r < first.length; r++) {
      first[r] = first[r - 1] + receivers.get(r - 1).recording().components(axes).size();
    }
    return first;
  }

  /** From the pressure, or the velocity along an axis, that belongs to each trace by its row. */
  public static Recorded byTrace(Problem problem, IntFunction<StepSeries> ofTrace) {
    List<Integer> axes = problem.motionAxes();
    int[] first = firstTraces(problem.receivers(), axes);
    return new Recorded() {
      @Override
      public StepSeries pressure(int receiver) {
        return ofTrace.apply(first[receiver]);
      }

      @Override
      public StepSeries velocity(int receiver, int axis) {
        return ofTrace.apply(first[receiver] + axes.indexOf(axis));
      }
    };
  }
}
