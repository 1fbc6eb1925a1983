package org.stoneley.propagation.internal.signal;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.DoubleUnaryOperator;

/**
 * Warps the frequency axis of a time series, which is how {@link TimeDispersion} is added and
 * removed. The output has, at each frequency w, the spectrum that the input has at {@code from(w)},
 * times a gain.
 *
 * <p>The spectrum between its bins comes from a non-uniform FFT: the series is divided by a
 * Kaiser-Bessel window, and the bins are convolved with that window's transform. All that does not
 * depend on the samples is computed once. Both series are real, so each is packed into a complex
 * one of half its length, with the odd samples as the imaginary parts.
 */
final class FrequencyWarp {
  /** The bins on each side of a frequency. With padding to twice the length, they err by 1e-9. */
  private static final int RADIUS = 5;

  /** The window's bandwidth for that padding, in radians a bin. */
  private static final double BANDWIDTH = 1.5 * Math.PI;

  /** The times of a series. */
  record Times(int count, double first, double interval) {
    double last() {
      return first + (count - 1) * interval;
    }
  }

  /** The unit complex number of an angle, times a length. */
  private record Phasor(double cos, double sin) {
    static Phasor of(double length, double angle) {
      return new Phasor(length * StrictMath.cos(angle), length * StrictMath.sin(angle));
    }
  }

  /** One frequency: the weights of some bins, and its factors in the even and the odd samples. */
  @SuppressWarnings("ArrayRecordComponent") // Never compared.
  private record Line(int first, double[] weights, Phasor even, Phasor odd) {}

  private final Times out;

  /** Half the padded lengths of the input and of the output. Both are powers of two. */
  private final int size;

  private final int length;
  private final int middle;
  private final double[] overWindow;
  private final List<Line> lines = new ArrayList<>();

  /** The delay of the odd samples at each bin that is used, from bin -RADIUS on. */
  private final Phasor[] delays;

  FrequencyWarp(
      Times in, Times out, double highest, DoubleUnaryOperator from, DoubleUnaryOperator gain) {
    this.out = out;
    size = SeriesFourier.length(in.count);
    middle = in.count / 2;
    overWindow = new double[in.count];
    Arrays.setAll(overWindow, n -> 1 / window(Math.PI * (n - middle) / size));
    double centre = in.first + middle * in.interval;
    // The period leaves room for the latest frequencies, which arrive about twice as late.
    length = SeriesFourier.length(2.3 / 2 * Math.max(in.last(), out.last()) / out.interval);
    double spacing = Math.PI / (length * out.interval);
    for (int k = 0; k * spacing < highest; k++) {
      double w = k * spacing;
      double source = from.applyAsDouble(w);
      double scale = (k == 0 ? 0.25 : 0.5) * gain.applyAsDouble(w) * in.interval / out.interval;
      double phase = w * out.first - source * centre;
      double bin = source * in.interval * size / Math.PI;
      int first = (int) bin + 1;
      double[] weights = new double[2 * RADIUS];
      Arrays.setAll(weights, i -> weight(bin - (first + i - RADIUS)));
      lines.add(
          new Line(
              first, weights, Phasor.of(scale, phase), Phasor.of(scale, phase + w * out.interval)));
    }
    delays = new Phasor[lines.stream().mapToInt(Line::first).max().orElse(0) + 2 * RADIUS];
    Arrays.setAll(delays, j -> Phasor.of(1, -Math.PI * (j - RADIUS) / size));
  }

  private static double window(double angle) {
    return Kaiser.bessel(RADIUS * Math.sqrt(BANDWIDTH * BANDWIDTH - angle * angle));
  }

  /** The window's transform, so many bins from its middle. */
  private static double weight(double bins) {
    double root = Math.sqrt(Math.max(1e-20, RADIUS * RADIUS - bins * bins));
    return StrictMath.sinh(BANDWIDTH * root) / (Math.PI * root);
  }

  double[] apply(double[] values) {
    double[][] spectrum = spectrum(values);
    double[][] packed = new double[2][length];
    for (int k = 0; k < lines.size(); k++) {
      Line line = lines.get(k);
      double real = 0;
      double imaginary = 0;
      for (int i = 0; i < 2 * RADIUS; i++) {
        real += line.weights[i] * spectrum[0][line.first + i];
        imaginary += line.weights[i] * spectrum[1][line.first + i];
      }
      double evenReal = real * line.even.cos - imaginary * line.even.sin;
      double evenImaginary = real * line.even.sin + imaginary * line.even.cos;
      double oddReal = real * line.odd.cos - imaginary * line.odd.sin;
      double oddImaginary = real * line.odd.sin + imaginary * line.odd.cos;
      // Folding past the Nyquist frequency makes the output point samples, as the user asked.
      packed[0][k & (length - 1)] += evenReal - oddImaginary;
      packed[1][k & (length - 1)] += evenImaginary + oddReal;
      packed[0][-k & (length - 1)] += evenReal + oddImaginary;
      packed[1][-k & (length - 1)] += oddReal - evenImaginary;
    }
    SeriesFourier.inverse(packed);
    double[] warped = new double[out.count];
    for (int n = 0; n < Math.min(warped.length, 2 * length); n++) {
      warped[n] = packed[n & 1][n >> 1];
    }
    return warped;
  }

  /** The bins of the centred series over the window, from bin -RADIUS on. */
  private double[][] spectrum(double[] values) {
    double[][] packed = new double[2][size];
    for (int n = 0; n < values.length; n++) {
      packed[(n - middle) & 1][(n - middle) >> 1 & (size - 1)] = values[n] * overWindow[n];
    }
    SeriesFourier.forward(packed);
    double[][] spectrum = new double[2][delays.length];
    for (int j = 0; j < delays.length; j++) {
      int up = (j - RADIUS) & (size - 1);
      int down = (RADIUS - j) & (size - 1);
      double oddReal = packed[1][up] + packed[1][down];
      double oddImaginary = packed[0][down] - packed[0][up];
      Phasor delay = delays[j];
      spectrum[0][j] =
          (packed[0][up] + packed[0][down] + oddReal * delay.cos - oddImaginary * delay.sin) / 2;
      spectrum[1][j] =
          (packed[1][up] - packed[1][down] + oddReal * delay.sin + oddImaginary * delay.cos) / 2;
    }
    return spectrum;
  }

  /** The transpose of {@link #apply}. */
  double[] transposed(double[] warped) {
    double[][] packed = new double[2][length];
    for (int n = 0; n < Math.min(warped.length, 2 * length); n++) {
      packed[n & 1][n >> 1] = warped[n] / length;
    }
    SeriesFourier.forward(packed);
    double[][] spectrum = new double[2][delays.length];
    for (int k = 0; k < lines.size(); k++) {
      Line line = lines.get(k);
      int up = k & (length - 1);
      int down = -k & (length - 1);
      double evenReal = packed[0][up] + packed[0][down];
      double evenImaginary = packed[1][up] - packed[1][down];
      double oddReal = packed[1][up] + packed[1][down];
      double oddImaginary = packed[0][down] - packed[0][up];
      double real =
          evenReal * line.even.cos
              + evenImaginary * line.even.sin
              + oddReal * line.odd.cos
              + oddImaginary * line.odd.sin;
      double imaginary =
          evenImaginary * line.even.cos
              - evenReal * line.even.sin
              + oddImaginary * line.odd.cos
              - oddReal * line.odd.sin;
      for (int i = 0; i < 2 * RADIUS; i++) {
        spectrum[0][line.first + i] += line.weights[i] * real;
        spectrum[1][line.first + i] += line.weights[i] * imaginary;
      }
    }
    return transposedSpectrum(spectrum);
  }

  private double[] transposedSpectrum(double[][] spectrum) {
    double[][] packed = new double[2][size];
    for (int j = 0; j < delays.length; j++) {
      int up = (j - RADIUS) & (size - 1);
      int down = (RADIUS - j) & (size - 1);
      double real = spectrum[0][j] * size / 2;
      double imaginary = spectrum[1][j] * size / 2;
      double oddReal = real * delays[j].cos + imaginary * delays[j].sin;
      double oddImaginary = imaginary * delays[j].cos - real * delays[j].sin;
      packed[0][up] += real - oddImaginary;
      packed[0][down] += real + oddImaginary;
      packed[1][up] += oddReal + imaginary;
      packed[1][down] += oddReal - imaginary;
    }
    SeriesFourier.inverse(packed);
    double[] values = new double[overWindow.length];
    Arrays.setAll(
        values, n -> packed[(n - middle) & 1][(n - middle) >> 1 & (size - 1)] * overWindow[n]);
    return values;
  }
}
