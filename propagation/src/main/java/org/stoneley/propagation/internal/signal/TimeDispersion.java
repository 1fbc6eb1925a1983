package org.stoneley.propagation.internal.signal;

import java.util.Arrays;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.IntStream;
import org.apache.commons.math3.special.Erf;
import org.stoneley.propagation.TimeAxis;
import org.stoneley.propagation.Wavelet;

/**
 * Removes the dispersion of leapfrog steps, at no cost in the time loop (Koene et al. 2018).
 *
 * <p>At frequency ω the scheme responds exactly as the true medium does at {@code Ω = (2/dt) sin(ω
 * dt/2)}. So a wavelet's spectrum is moved from Ω to ω before the run, and each trace's is moved
 * back after it. Each move costs two FFTs.
 *
 * @param start the time before the first step
 */
public record TimeDispersion(double start, double step) {
  /** Frequencies pass whole while {@code Ω dt/2} stays below this. */
  public static final double PASS = 0.55;

  /** None passes above this. */
  public static final double STOP = 0.88;

  static final int FADE = 24;

  /** The steps to take, so that the fade at the end of a trace stays clear of this time. */
  public double stepsToReach(double end) {
    double steps = Math.ceil((end - start) / step);
    return steps + FADE + 8 + Math.ceil(2 * StrictMath.cbrt(steps));
  }

  /** The longest step that lets through as much of a band as a tolerance needs. */
  public static double longestStep(Band band, double tolerance) {
    return 2 * PASS / band.upperEdge(tolerance / 20);
  }

  /**
   * What to inject in each step: a wavelet's running sum (order -1), its values (0) or its
   * increments (1).
   */
  public double[] source(Wavelet wavelet, int order, int steps) {
    double[] moved = source(wavelet, steps + 1);
    double[] values = new double[steps];
    Arrays.setAll(values, n -> order > 0 ? moved[n + 1] - moved[n] : moved[n]);
    return order < 0 ? Series.summed(values, 1) : values;
  }

  /** A wavelet's moved values at the times {@code start + n * step}. */
  private double[] source(Wavelet wavelet, int count) {
    int finer = Math.clamp((long) Math.ceil(2 * wavelet.highestFrequency() * step), 1, 64);
    // The move brings high frequencies forward, so it needs the wavelet past the last step.
    double[] samples = new double[(count + count / 3 + 2 * FADE) * finer];
    double peak = 0;
    for (int n = 0; n < samples.length; n++) {
      double time = start + n * step / finer;
      double value = wavelet.at(Math.min(time, wavelet.end()));
      peak = Math.max(peak, Math.abs(value));
      // What is left of a pulse would otherwise push a fluid for ever.
      boolean spent = time > wavelet.end() && Math.abs(value) < 1e-5 * peak;
      samples[n] = spent ? 0 : value * fade((samples.length - 1.0 - n) / finer);
    }
    return new FrequencyWarp(
            new FrequencyWarp.Times(samples.length, 0, step / finer),
            new FrequencyWarp.Times(count, 0, step),
            2 / step * StrictMath.asin(STOP),
            w -> 2 / step * StrictMath.sin(w * step / 2),
            w -> pass(StrictMath.sin(w * step / 2)))
        .apply(samples);
  }

  /** Makes the seismograms of one run, on any threads. */
  private interface Tracer {
    /**
     * The seismogram of samples taken at the times {@code start + (n + lag) * step}. It stops early
     * if they are fewer than {@link #stepsToReach} its end.
     */
    float[] trace(double[] recorded, double lag);
  }

  /**
   * Makes traces of recordings of so many steps, and integrals and derivatives as leapfrog steps
   * do.
   */
  public Resampler resampler(int steps, TimeAxis output) {
    Tracer tracer = tracer(steps, output);
    return new Resampler() {
      @Override
      public StepSeries integral(StepSeries series) {
        return new StepSeries(Series.summed(series.values(), step), series.lag() + 0.5);
      }

      @Override
      public StepSeries derivative(StepSeries series) {
        return new StepSeries(Series.differenced(series.values(), step), series.lag() - 0.5);
      }

      @Override
      public float[] trace(StepSeries series) {
        return tracer.trace(series.values(), series.lag());
      }
    };
  }

  /** For recordings of so many steps. */
  private Tracer tracer(int steps, TimeAxis output) {
    if (steps < stepsToReach(output.end())) {
      return (recorded, lag) -> Series.floats(partialTrace(recorded, lag, output), 1);
    }
    double[] fades = IntStream.range(0, FADE).mapToDouble(TimeDispersion::fade).toArray();
    Map<Double, FrequencyWarp> byLag = new ConcurrentHashMap<>();
    return (recorded, lag) -> {
      double[] samples = recorded.clone();
      for (int left = 0; left < FADE; left++) {
        samples[steps - 1 - left] *= fades[left];
      }
      return Series.floats(
          byLag.computeIfAbsent(lag, _ -> backWarp(steps, lag, output)).apply(samples), 1);
    };
  }

  private FrequencyWarp backWarp(int steps, double lag, TimeAxis output) {
    return new FrequencyWarp(
        new FrequencyWarp.Times(steps, lag * step, step),
        new FrequencyWarp.Times(output.count(), -start, output.interval()),
        2 / step * STOP,
        w -> 2 / step * StrictMath.asin(w * step / 2),
        w -> pass(w * step / 2));
  }

  /**
   * By linear interpolation alone: a transform would spread a blow-up over the sound samples before
   * it.
   */
  private double[] partialTrace(double[] recorded, double lag, TimeAxis output) {
    double[] trace = new double[output.countTo(start + (recorded.length - 1) * step)];
    for (int j = 0; j < trace.length; j++) {
      double at = Math.clamp((j * output.interval() - start) / step - lag, 0, recorded.length - 1);
      int n = (int) at;
      trace[j] = at == n ? recorded[n] : recorded[n] + (at - n) * (recorded[n + 1] - recorded[n]);
    }
    return trace;
  }

  static double fade(double stepsLeft) {
    return rise(stepsLeft / FADE);
  }

  static double pass(double halfAngle) {
    return rise((STOP - halfAngle) / (STOP - PASS));
  }

  /** A smooth rise from 0 at 0 to 1 at 1. */
  static double rise(double x) {
    return x >= 1 ? 1 : x <= 0 ? 0 : Erf.erfc(6 * (0.5 - x)) / 2;
  }
}
