package org.stoneley.propagation.internal.signal;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.DoubleUnaryOperator;

/**
 * Warps the frequency axis of a time series, which is how {@link TimeDispersion} is added and
 * removed. The output has, at each frequency w, the spectrum that the input has at {@code from(w)},
 * times a gain. All that does not depend on the samples is computed once, so each series costs two
 * FFTs.
 */
final class FrequencyWarp {
  private static final int NODES = 10;

  /** The times of a series. */
  record Times(int count, double first, double interval) {
    double last() {
      return first + (count - 1) * interval;
    }
  }

  /** One frequency: its barycentric Lagrange weights in the input's spectrum, and its factor. */
  @SuppressWarnings("ArrayRecordComponent") // Never compared.
  private record Line(int first, double[] weights, double total, double cos, double sin) {}

  private final Times out;
  private final int size;
  private final int middle;
  private final int length;
  private final List<Line> lines = new ArrayList<>();

  FrequencyWarp(
      Times in, Times out, double highest, DoubleUnaryOperator from, DoubleUnaryOperator gain) {
    this.out = out;
    // Centred and padded, the spectrum is smooth enough to interpolate.
    size = SeriesFourier.length(4.0 * in.count);
    middle = in.count / 2;
    double centre = in.first + middle * in.interval;
    // The period leaves room for the latest frequencies, which arrive about twice as late.
    length = SeriesFourier.length(2.3 * Math.max(in.last(), out.last()) / out.interval);
    double spacing = 2 * Math.PI / (length * out.interval);
    for (int k = 0; k * spacing < highest; k++) {
      double w = k * spacing;
      double source = from.applyAsDouble(w);
      double scale = (k == 0 ? 1 : 2) * gain.applyAsDouble(w) * in.interval / out.interval;
      double phase = w * out.first - source * centre;
      lines.add(
          line(
              source * in.interval * size / (2 * Math.PI),
              scale * StrictMath.cos(phase),
              scale * StrictMath.sin(phase)));
    }
  }

  private static Line line(double at, double cos, double sin) {
    int first = (int) at - NODES / 2 + 1;
    double[] weights = new double[NODES];
    double binomial = 1;
    double total = 0;
    for (int i = 0; i < NODES; i++) {
      double distance = at - (first + i);
      weights[i] = binomial / (distance == 0 ? 1e-30 : distance);
      total += weights[i];
      binomial *= -(NODES - 1.0 - i) / (i + 1);
    }
    return new Line(first, weights, total, cos, sin);
  }

  double[] apply(double[] values) {
    // Both lengths are powers of two, so a mask wraps an index.
    double[] centred = new double[size];
    for (int n = 0; n < values.length; n++) {
      centred[(n - middle) & (size - 1)] = values[n];
    }
    double[][] spectrum = SeriesFourier.forward(centred, size);
    double[][] moved = new double[2][length];
    for (int k = 0; k < lines.size(); k++) {
      Line line = lines.get(k);
      double real = 0;
      double imaginary = 0;
      for (int i = 0; i < NODES; i++) {
        int index = (line.first + i) & (size - 1);
        real += line.weights[i] * spectrum[0][index];
        imaginary += line.weights[i] * spectrum[1][index];
      }
      real /= line.total;
      imaginary /= line.total;
      // Folding past the Nyquist frequency makes the output point samples, as the user asked.
      moved[0][k & (length - 1)] += real * line.cos - imaginary * line.sin;
      moved[1][k & (length - 1)] += real * line.sin + imaginary * line.cos;
    }
    return Arrays.copyOf(SeriesFourier.inverse(moved), out.count);
  }
}
