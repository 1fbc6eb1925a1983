package org.stoneley.propagation.internal.kspace.plan;

import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.IntStream;
import org.stoneley.compute.internal.kernel.Gather;
import org.stoneley.propagation.TimeAxis;
import org.stoneley.propagation.internal.signal.Kaiser;
import org.stoneley.propagation.internal.signal.Resampler;
import org.stoneley.propagation.internal.signal.Series;
import org.stoneley.propagation.internal.signal.StepSeries;

/**
 * Interpolates between steps by a windowed sinc. The k-space steps have no dispersion to remove.
 */
final class SincResampler implements Resampler {
  /** The steps that interpolation needs past the last sample. */
  static final int REACH = 10;

  private static final BandLimitedPoint SINC = new BandLimitedPoint(new Kaiser(REACH - 2, 11), 1);

  private final KSpacePlan plan;
  private final int samples;

  /** For each lag, the weights of each output sample. All traces share them. */
  private final Map<Double, List<Gather.Taps>> weights = new ConcurrentHashMap<>();

  /** For series of so many steps, which are fewer than the plan's after a blow-up. */
  SincResampler(KSpacePlan plan, int steps) {
    this.plan = plan;
    TimeAxis output = plan.problem().sampling();
    samples = steps == plan.steps() ? output.count() : output.countTo(plan.time(steps - REACH));
  }

  /** The midpoint rule, with the first correction of Euler and Maclaurin. */
  @Override
  public StepSeries integral(StepSeries series) {
    double[] rate = series.values();
    double[] integral = new double[rate.length];
    double sum = 0;
    for (int n = 0; n < rate.length; n++) {
      sum += rate[n];
      float slope = (float) rate[Math.min(n + 1, rate.length - 1)] - (float) rate[n];
      integral[n] = (float) (plan.grid().step() * (sum + slope / 24.0));
    }
    return new StepSeries(integral, series.lag() + 0.5);
  }

  @Override
  public StepSeries derivative(StepSeries series) {
    return new StepSeries(Series.slopes(series.values(), plan.grid().step()), series.lag() - 0.5);
  }

  @Override
  public float[] trace(StepSeries series) {
    List<Gather.Taps> all = weights.computeIfAbsent(series.lag(), this::weightsAt);
    float[] trace = new float[samples];
    for (int j = 0; j < samples; j++) {
      Gather.Taps taps = all.get(j);
      double sum = 0;
      for (int i = Math.max(0, -taps.first()); i < taps.weights().length; i++) {
        sum += taps.weights()[i] * series.values()[taps.first() + i];
      }
      trace[j] = (float) sum;
    }
    return trace;
  }

  private List<Gather.Taps> weightsAt(double lag) {
    double interval = plan.problem().sampling().interval();
    return IntStream.range(0, samples)
        .mapToObj(j -> SINC.taps(j * interval / plan.grid().step() + plan.earlySteps() - lag))
        .toList();
  }
}
