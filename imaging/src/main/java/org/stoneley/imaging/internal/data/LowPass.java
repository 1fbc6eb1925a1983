package org.stoneley.imaging.internal.data;

import java.util.Arrays;
import org.apache.commons.math3.special.Erf;
import org.stoneley.propagation.SampledWavelet;
import org.stoneley.propagation.Wavelet;
import org.stoneley.propagation.internal.signal.Series;

/**
 * A low-pass filter of zero phase: a sinc under a Gaussian, so that it is short in both time and
 * frequency. It passes a half at its edge, a tenth at 1.3 times that, and 3e-5 at twice.
 *
 * <p>It may also lift its higher frequencies, by taking second differences twice.
 *
 * @param edge in Hz
 * @param lift the gain at the edge is {@code (1 + lift)²} times what it would be, and that at 0 Hz
 *     stays 1
 */
public record LowPass(double edge, double lift) {
  /** The standard deviation of its fall, over the edge. */
  private static final double FALL = 0.25;

  /** In periods of the edge. Its impulse response is under 2e-4 from there on. */
  private static final double REACH = 2.2;

  /** The samples of a wavelet in each such period. */
  private static final int WAVELET_SAMPLES = 24;

  /** The weights of consecutive input samples for one output sample. */
  @SuppressWarnings("ArrayRecordComponent") // Never compared.
  record Row(int first, double[] weights) {
    /** Takes off a row that reaches at least as far each way. */
    Row minus(Row wider) {
      double[] left = new double[wider.weights.length];
      Arrays.setAll(left, n -> -wider.weights[n]);
      for (int n = 0; n < weights.length; n++) {
        left[first - wider.first + n] += weights[n];
      }
      return new Row(wider.first, left);
    }

    double of(float[] samples) {
      double sum = 0;
      for (int n = 0; n < weights.length; n++) {
        sum += weights[n] * samples[first + n];
      }
      return sum;
    }
  }

  public LowPass(double edge) {
    this(edge, 0);
  }

  public double gain(double hertz) {
    double width = Math.sqrt(2) * FALL * edge;
    double lifted = 1 + lift * (1 - StrictMath.cos(2 * Math.PI * hertz * interval()));
    return lifted
        * lifted
        * (Erf.erfc((hertz - edge) / width) - Erf.erfc((hertz + edge) / width))
        / 2;
  }

  /** The longest interval whose samples hold all that it passes. */
  public double interval() {
    return 1 / (4 * edge);
  }

  /** The filtered value at a time, from a series that is zero outside its samples. */
  Row at(double time, double start, double interval, int count) {
    int first = Math.clamp((long) Math.ceil((time - reach() - start) / interval), 0, count);
    int end = Math.clamp((long) Math.floor((time + reach() - start) / interval) + 1, first, count);
    double[] weights = new double[end - first];
    Arrays.setAll(
        weights, n -> interval * response(time - start - (first + n) * interval, lift > 0 ? 2 : 0));
    return new Row(first, weights);
  }

  /** In seconds. Each second difference adds to it. */
  private double reach() {
    return REACH / edge + (lift > 0 ? 2 * interval() : 0);
  }

  private double response(double lag, int differences) {
    if (differences > 0) {
      double beside =
          response(lag - interval(), differences - 1) + response(lag + interval(), differences - 1);
      return (1 + lift) * response(lag, differences - 1) - lift * beside / 2;
    }
    double angle = 2 * Math.PI * edge * lag;
    double sinc = Math.abs(angle) < 1e-9 ? 1 : StrictMath.sin(angle) / angle;
    return 2 * edge * sinc * StrictMath.exp(-Math.pow(FALL * angle, 2) / 2);
  }

  /** A wavelet through this filter, up to a time. It may start before time 0. */
  public Wavelet of(Wavelet wavelet, double end) {
    double fine = Math.min(0.25 / wavelet.highestFrequency(), interval());
    double first = wavelet.onset() - reach();
    double last = Math.min(wavelet.end(), end) + reach();
    // A wavelet may hold its last value, so it is taken from as far as the filter reaches.
    float[] given = new float[(int) ((last + reach() - wavelet.onset()) / fine) + 2];
    for (int n = 0; n < given.length; n++) {
      given[n] = (float) wavelet.at(wavelet.onset() + n * fine);
    }
    double interval = 1 / (WAVELET_SAMPLES * edge);
    double[] filtered = new double[(int) ((last - first) / interval) + 1];
    Arrays.setAll(
        filtered, n -> at(first + n * interval, wavelet.onset(), fine, given.length).of(given));
    // What comes before its thousandth part would only cost steps.
    double peak = Series.peak(filtered);
    int skipped = 0;
    while (skipped + WAVELET_SAMPLES < filtered.length
        && Math.abs(filtered[skipped + WAVELET_SAMPLES / 2]) < 1e-3 * peak) {
      skipped++;
    }
    double[] kept = Arrays.copyOfRange(filtered, skipped, filtered.length);
    Arrays.setAll(kept, n -> kept[n] * ramp(2.0 * n / WAVELET_SAMPLES));
    if (Math.abs(kept[kept.length - 1]) < 1e-3 * peak) {
      Arrays.setAll(kept, n -> kept[n] * ramp(2.0 * (kept.length - 1 - n) / WAVELET_SAMPLES));
    }
    return new SampledWavelet(Series.floats(kept, 1), first + skipped * interval, interval);
  }

  /** A smooth rise from 0 at 0 to 1 at 1. */
  public static double ramp(double x) {
    return Math.pow(StrictMath.sin(Math.PI / 2 * Math.clamp(x, 0, 1)), 2);
  }
}
