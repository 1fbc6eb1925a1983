package org.stoneley.waves;

import java.util.Arrays;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.stoneley.base.internal.Require;
import org.stoneley.propagation.TimeAxis;
import org.stoneley.propagation.internal.method.Scheme;
import org.stoneley.propagation.internal.method.Solver;
import org.stoneley.propagation.internal.problem.Problem;
import org.stoneley.propagation.internal.run.StepCallback;

/**
 * Work on the wavefield at some steps of a run, such as the frames of a movie. It is called between
 * steps, on rank 0. To cancel the run, throw from it.
 *
 * {@snippet :
 * List<float[]> frames = new ArrayList<>();
 * propagator.forward(shot, WavefieldCallback.every(20, now -> frames.add(now.pressure(grid))));
 * }
 */
public final class WavefieldCallback {
  /** Gives the steps of a scheme at which the work is due, in rising order. */
  private final BiFunction<Scheme, TimeAxis, IntStream> schedule;

  private final Consumer<Wavefield> work;

  private WavefieldCallback(
      BiFunction<Scheme, TimeAxis, IntStream> schedule, Consumer<Wavefield> work) {
    this.schedule = schedule;
    this.work = work;
  }

  /** Before the first step, and then after every so many, until the traces end. */
  public static WavefieldCallback every(int steps, Consumer<Wavefield> work) {
    Require.positive("steps", steps);
    return new WavefieldCallback(
        (scheme, time) ->
            IntStream.rangeClosed(0, scheme.stepNearest(time.end()) / steps).map(n -> n * steps),
        work);
  }

  /**
   * At the steps nearest some times, in seconds. Times that share a step share a call, and those
   * outside the traces' span are refused when the run starts.
   */
  public static WavefieldCallback at(double[] times, Consumer<Wavefield> work) {
    double[] sorted = Arrays.stream(times).sorted().toArray();
    return new WavefieldCallback(
        (scheme, time) -> {
          for (double each : sorted) {
            Require.between("times", each, 0, time.end() + time.interval() / 2);
          }
          return Arrays.stream(sorted).mapToInt(scheme::stepNearest).distinct();
        },
        work);
  }

  StepCallback on(Problem problem, Scheme scheme, Solver solver) {
    return StepCallback.at(
        schedule.apply(scheme, problem.sampling()).toArray(),
        step -> {
          Wavefield wavefield = new Wavefield(problem, scheme, solver, step);
          try {
            work.accept(wavefield);
          } finally {
            wavefield.expire();
          }
        });
  }
}
