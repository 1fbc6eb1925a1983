package org.stoneley.signal.internal.detect;

import java.util.NavigableSet;
import java.util.Objects;

/** Brings a segment to a lower or nearly equal rate, through a zero-phase anti-alias filter. */
final class SegmentResampler {
  /** Rates within this ratio need no anti-alias filter. */
  static final double NEARLY_EQUAL = 1.01;

  /**
   * In new samples. With the cutoff, it passes 0.8 of the new Nyquist frequency, and none above.
   */
  private static final int RADIUS = 24;

  private static final double CUTOFF = 0.9;

  /** Weights are made for so many parts of an old sample. */
  private static final int PHASES = 4096;

  private SegmentResampler() {}

  /**
   * The new samples cover all the old ones.
   *
   * @param edges samples that are not to be mixed with those before them
   * @param anchor the time of one of the new samples
   */
  static Segment resample(
      Segment old, NavigableSet<Integer> edges, double interval, double anchor) {
    double ratio = interval / old.interval();
    double cutoff = ratio < NEARLY_EQUAL ? 1 : CUTOFF / ratio;
    int radius = (int) Math.ceil(RADIUS * ratio);
    double start = anchor + interval * Math.floor((old.clock().time(0) - anchor) / interval + 1e-6);
    double span = (old.clock().time(old.count() - 1) - start) / interval;
    double[] samples = new double[(int) Math.ceil(span - 1e-6) + 1];
    double[][] byPhase = new double[PHASES][];
    for (int i = 0; i < samples.length; i++) {
      long fine = Math.round(old.clock().position(start + i * interval) * PHASES);
      int phase = Math.floorMod(fine, PHASES);
      if (byPhase[phase] == null) {
        byPhase[phase] =
            SincInterpolator.weights(
                radius - 1 + (double) phase / PHASES, 2 * radius, radius, cutoff);
      }
      int nearest = Math.clamp(Math.floorDiv(fine + PHASES / 2, PHASES), 0, old.count() - 1);
      samples[i] =
          weighted(
              old.samples(),
              byPhase[phase],
              (int) Math.floorDiv(fine, PHASES) + 1 - radius,
              Objects.requireNonNullElse(edges.floor(nearest), 0),
              Objects.requireNonNullElse(edges.higher(nearest), old.count()) - 1);
    }
    return new Segment(samples, Clock.steady(start, interval));
  }

  /** Samples outside {@code low} to {@code high} are taken to equal the nearest inside. */
  private static double weighted(double[] samples, double[] weights, int first, int low, int high) {
    double sum = 0;
    for (int i = 0; i < weights.length; i++) {
      sum += weights[i] * samples[Math.min(Math.max(first + i, low), high)];
    }
    return sum;
  }
}
