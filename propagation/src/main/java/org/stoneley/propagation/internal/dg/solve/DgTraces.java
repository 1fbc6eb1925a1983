package org.stoneley.propagation.internal.dg.solve;

import java.util.function.IntFunction;
import org.stoneley.propagation.TimeAxis;
import org.stoneley.propagation.internal.method.TraceBuilder;
import org.stoneley.propagation.internal.signal.Resampler;
import org.stoneley.propagation.internal.signal.Series;
import org.stoneley.propagation.internal.signal.StepSeries;

/**
 * Makes seismograms of what the steps recorded. Steps are short, so a polynomial interpolates them.
 * Near the ends it leans inwards, since an initial pressure does not start from zero.
 */
public record DgTraces(DgDiscretization discretization, Stations stations) implements Resampler {
  /** The samples around an output time that the polynomial goes through. */
  public static final int WINDOW = 8;

  /** They stop early if the steps did. */
  public float[][] seismograms(float[][] raw) {
    IntFunction<StepSeries> ofTrace =
        row -> {
          Stations.Tap tap = stations.receivers.get(row);
          double scale = stations.scale(tap.place().cell(), tap.component());
          // Sample n is from before step n.
          return new StepSeries(Series.doubles(raw[row], scale), 0);
        };
    return TraceBuilder.build(
        stations.problem, TraceBuilder.byTrace(stations.problem, ofTrace), this);
  }

  /** By Simpson's rule. */
  @Override
  public StepSeries integral(StepSeries series) {
    double[] samples = series.values();
    double[] sums = new double[samples.length];
    for (int n = 1; n < sums.length; n++) {
      double mean = (samples[n - 1] + 4 * between(samples, n - 0.5) + samples[n]) / 6;
      sums[n] = sums[n - 1] + discretization.levels().step() * mean;
    }
    return new StepSeries(sums, series.lag());
  }

  @Override
  public StepSeries derivative(StepSeries series) {
    return new StepSeries(
        Series.slopes(series.values(), discretization.levels().step()), series.lag() - 0.5);
  }

  @Override
  public float[] trace(StepSeries series) {
    double[] samples = series.values();
    TimeAxis output = stations.problem.sampling();
    double step = discretization.levels().step();
    float[] trace = new float[output.countTo(discretization.start() + (samples.length - 1) * step)];
    for (int n = 0; n < trace.length; n++) {
      trace[n] =
          (float)
              between(
                  samples, (n * output.interval() - discretization.start()) / step - series.lag());
    }
    return trace;
  }

  private static double between(double[] samples, double at) {
    int count = Math.min(WINDOW, samples.length);
    int first = Math.clamp((long) at + 1 - WINDOW / 2, 0, samples.length - count);
    double[] weights = Series.lagrange(at - first, count);
    double sum = 0;
    for (int n = 0; n < count; n++) {
      sum += weights[n] * samples[first + n];
    }
    return sum;
  }
}
