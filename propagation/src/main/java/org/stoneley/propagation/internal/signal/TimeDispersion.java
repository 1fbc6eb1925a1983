package org.stoneley.propagation.internal.signal;

import java.util.Arrays;
import java.util.function.DoubleUnaryOperator;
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

  private static final double STOP = 0.88;
  private static final int FADE = 24;
  private static final int NODES = 10;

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
    return move(
        new Timed(samples, 0, step / finer),
        new Timed(new double[count], 0, step),
        2 / step * StrictMath.asin(STOP),
        w -> 2 / step * StrictMath.sin(w * step / 2),
        w -> pass(StrictMath.sin(w * step / 2)));
  }

  /**
   * The seismogram of samples taken at the times {@code start + (n + lag) * step}. It stops early
   * if they are fewer than {@link #stepsToReach} its end.
   */
  public float[] trace(double[] recorded, double lag, TimeAxis output) {
    boolean whole = recorded.length >= stepsToReach(output.end());
    return Series.floats(
        whole ? wholeTrace(recorded, lag, output) : partialTrace(recorded, lag, output), 1);
  }

  /** Makes traces by {@link #trace}, and integrals as leapfrog steps do. */
  public Resampler resampler(TimeAxis output) {
    return new Resampler() {
      @Override
      public StepSeries integral(StepSeries series) {
        return new StepSeries(Series.summed(series.values(), step), series.lag() + 0.5);
      }

      @Override
      public float[] trace(StepSeries series) {
        return TimeDispersion.this.trace(series.values(), series.lag(), output);
      }
    };
  }

  private double[] wholeTrace(double[] recorded, double lag, TimeAxis output) {
    double[] samples = recorded.clone();
    for (int n = 0; n < samples.length; n++) {
      samples[n] *= fade(samples.length - 1.0 - n);
    }
    return move(
        new Timed(samples, lag * step, step),
        new Timed(new double[output.count()], -start, output.interval()),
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

  @SuppressWarnings("ArrayRecordComponent") // Never compared.
  private record Timed(double[] values, double first, double interval) {
    double last() {
      return first + (values.length - 1) * interval;
    }
  }

  /** Gives {@code out} at each frequency w the spectrum that {@code in} has at {@code from(w)}. */
  private static double[] move(
      Timed in, Timed out, double highest, DoubleUnaryOperator from, DoubleUnaryOperator gain) {
    // Centred and padded, the spectrum is smooth enough to interpolate.
    int size = SeriesFourier.length(4.0 * in.values.length);
    int middle = in.values.length / 2;
    double[] centred = new double[size];
    for (int n = 0; n < in.values.length; n++) {
      centred[Math.floorMod(n - middle, size)] = in.values[n];
    }
    double[][] spectrum = SeriesFourier.forward(centred, size);
    double centre = in.first + middle * in.interval;

    // The period leaves room for the latest frequencies, which arrive about twice as late.
    int length = SeriesFourier.length(2.3 * Math.max(in.last(), out.last()) / out.interval);
    double[][] moved = new double[2][length];
    double spacing = 2 * Math.PI / (length * out.interval);
    double[] value = new double[2];
    for (int k = 0; k * spacing < highest; k++) {
      double w = k * spacing;
      double source = from.applyAsDouble(w);
      interpolate(spectrum, source * in.interval * size / (2 * Math.PI), value);
      double scale = (k == 0 ? 1 : 2) * gain.applyAsDouble(w) * in.interval / out.interval;
      double phase = w * out.first - source * centre;
      double cos = scale * StrictMath.cos(phase);
      double sin = scale * StrictMath.sin(phase);
      // Folding past the Nyquist frequency makes the output point samples, as the user asked.
      moved[0][k % length] += value[0] * cos - value[1] * sin;
      moved[1][k % length] += value[0] * sin + value[1] * cos;
    }
    System.arraycopy(SeriesFourier.inverse(moved), 0, out.values, 0, out.values.length);
    return out.values;
  }

  /** Barycentric Lagrange interpolation of a periodic spectrum. */
  private static void interpolate(double[][] spectrum, double at, double[] value) {
    int first = (int) at - NODES / 2 + 1;
    double binomial = 1;
    double total = 0;
    value[0] = 0;
    value[1] = 0;
    for (int i = 0; i < NODES; i++) {
      double distance = at - (first + i);
      double weight = binomial / (distance == 0 ? 1e-30 : distance);
      int index = Math.floorMod(first + i, spectrum[0].length);
      value[0] += weight * spectrum[0][index];
      value[1] += weight * spectrum[1][index];
      total += weight;
      binomial *= -(NODES - 1.0 - i) / (i + 1);
    }
    value[0] /= total;
    value[1] /= total;
  }

  private static double fade(double stepsLeft) {
    return rise(stepsLeft / FADE);
  }

  private static double pass(double halfAngle) {
    return rise((STOP - halfAngle) / (STOP - PASS));
  }

  /** A smooth rise from 0 at 0 to 1 at 1. */
  private static double rise(double x) {
    return x >= 1 ? 1 : x <= 0 ? 0 : Erf.erfc(6 * (0.5 - x)) / 2;
  }
}
