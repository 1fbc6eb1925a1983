package org.stoneley.propagation.internal.signal;

import java.util.Arrays;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.IntStream;
import org.stoneley.propagation.Receiver.Recording;
import org.stoneley.propagation.TimeAxis;

/**
 * The way from leapfrog steps to traces in a run that is to be differentiated, and from a change of
 * wavelet to the steps, each with its transpose. It removes {@link TimeDispersion}, and also all
 * that lies well above the band.
 *
 * <p>That limit lets a gradient be summed over every few steps alone. A product of two series sums
 * to the same over every k-th sample, times k, unless a frequency of the one and a frequency of the
 * other add up to the rate of those samples. The forward field ends at the band's edge. The adjoint
 * field ends where this filter does, however noisy the data are.
 */
public final class BandLimitedTraces implements Resampler {
  /**
   * The rate of the steps that count, over the band's edge. The filter falls from 1 at the edge to
   * 0 at twice that, and is under 0.02 where the edge's own alias lies.
   */
  private static final double SAMPLING = 2.75;

  /** In strides: the filter's reach in time, by which the run outlasts the record. */
  private static final int REACH = 8;

  private static final double[] FADES =
      IntStream.range(0, TimeDispersion.FADE).mapToDouble(TimeDispersion::fade).toArray();

  private final TimeDispersion time;
  private final TimeAxis output;
  private final Resampler leapfrog;

  /** In radians a step, as the steps feel it. */
  private final double edge;

  private final int stride;
  private final int steps;
  private final Map<Double, FrequencyWarp> byLag = new ConcurrentHashMap<>();
  private final FrequencyWarp ofWavelet;

  /**
   * @param highest the angular frequency above which the wavefield holds next to nothing
   */
  public BandLimitedTraces(TimeDispersion time, TimeAxis output, double highest) {
    this.time = time;
    this.output = output;
    double step = time.step();
    edge = 2 * StrictMath.asin(Math.min(1, highest * step / 2));
    double record = Math.ceil((output.end() - time.start()) / step);
    stride = (int) Math.clamp(2 * Math.PI / (SAMPLING * edge), 1, record);
    double needed =
        Math.max(time.stepsToReach(output.end()), record + TimeDispersion.FADE + REACH * stride);
    steps = (int) Math.ceil(needed / stride) * stride;
    leapfrog = time.resampler(steps, output);
    double nyquist = Math.PI / output.interval();
    ofWavelet =
        new FrequencyWarp(
            new FrequencyWarp.Times(output.count(), -time.start(), output.interval()),
            new FrequencyWarp.Times(steps + 1, 0, step),
            2 / step * StrictMath.asin(Math.min(stop(), nyquist * step / 2)),
            w -> 2 / step * StrictMath.sin(w * step / 2),
            w -> gain(StrictMath.sin(w * step / 2)));
  }

  /** One step in so many counts in a gradient. */
  public int stride() {
    return stride;
  }

  /** The steps to take: a multiple of the stride. */
  public int steps() {
    return steps;
  }

  /** Half the true radians a step, past which nothing passes. */
  private double stop() {
    return stride == 1 ? TimeDispersion.STOP : Math.min(TimeDispersion.STOP, StrictMath.sin(edge));
  }

  private double gain(double halfAngle) {
    double limit = stride == 1 ? 1 : TimeDispersion.rise(2 - 2 * StrictMath.asin(halfAngle) / edge);
    return limit * TimeDispersion.pass(halfAngle);
  }

  @Override
  public StepSeries integral(StepSeries series) {
    return leapfrog.integral(series);
  }

  @Override
  public StepSeries derivative(StepSeries series) {
    return leapfrog.derivative(series);
  }

  @Override
  public float[] trace(StepSeries series) {
    return Series.floats(warp(series.lag()).apply(faded(series.values().clone())), 1);
  }

  /** The transpose of making a trace of one kind from the pressure or the velocity at a lag. */
  public double[] transposed(float[] trace, Recording recording, double lag) {
    double[] values = Series.doubles(trace, 1);
    if (Arrays.stream(values).allMatch(value -> value == 0)) {
      return new double[steps];
    }
    return switch (recording) {
      case PRESSURE, VELOCITY -> faded(warp(lag).transposed(values));
      case DISPLACEMENT ->
          reversed(Series.summed(reversed(faded(warp(lag + 0.5).transposed(values))), time.step()));
      case ACCELERATION ->
          reversed(
              Series.differenced(reversed(faded(warp(lag - 0.5).transposed(values))), time.step()));
      case STRAIN_RATE -> throw new IllegalArgumentException("Methods see a fibre as its probes");
    };
  }

  /**
   * As {@link TimeDispersion#source}, for a change of wavelet that is sampled as the traces are.
   */
  public double[] signal(float[] wavelet, int order) {
    double[] moved = ofWavelet.apply(Series.doubles(wavelet, 1));
    double[] values = new double[steps];
    Arrays.setAll(values, n -> order > 0 ? moved[n + 1] - moved[n] : moved[n]);
    return order < 0 ? Series.summed(values, 1) : values;
  }

  /** The transpose of {@link #signal}. */
  public double[] wavelet(double[] signal, int order) {
    double[] values = order < 0 ? reversed(Series.summed(reversed(signal), 1)) : signal;
    double[] moved = Arrays.copyOf(values, steps + 1);
    return ofWavelet.transposed(order > 0 ? Series.differenced(moved, -1) : moved);
  }

  private FrequencyWarp warp(double lag) {
    double step = time.step();
    return byLag.computeIfAbsent(
        lag,
        _ ->
            new FrequencyWarp(
                new FrequencyWarp.Times(steps, lag * step, step),
                new FrequencyWarp.Times(output.count(), -time.start(), output.interval()),
                2 / step * stop(),
                w -> 2 / step * StrictMath.asin(w * step / 2),
                w -> gain(w * step / 2)));
  }

  private double[] faded(double[] samples) {
    for (int left = 0; left < FADES.length; left++) {
      samples[steps - 1 - left] *= FADES[left];
    }
    return samples;
  }

  private static double[] reversed(double[] samples) {
    double[] back = new double[samples.length];
    for (int n = 0; n < back.length; n++) {
      back[n] = samples[back.length - 1 - n];
    }
    return back;
  }
}
