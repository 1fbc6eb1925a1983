package org.stoneley.signal.internal.detect;

/**
 * Band-limited interpolation by a sinc under a Blackman window. It is good to a part in a thousand
 * up to three quarters of the Nyquist frequency. Near the ends of a series it takes fewer samples,
 * and damps high frequencies.
 */
final class SincInterpolator {
  private static final int RADIUS = 12;

  /** Positions are rounded to so many parts of a sample. */
  private static final int PHASES = 256;

  /** The most phases for which filters are quicker than one value at a time. */
  private static final int LONGEST_PERIOD = 10;

  /** By radius, then phase. */
  private static final float[][][] WEIGHTS = new float[RADIUS + 1][PHASES][];

  static {
    for (int radius = 1; radius <= RADIUS; radius++) {
      for (int phase = 0; phase < PHASES; phase++) {
        double position = radius - 1 + (double) phase / PHASES;
        double[] exact =
            radius < RADIUS / 2
                ? lagrange(position, 2 * radius)
                : weights(position, 2 * radius, radius, 1);
        WEIGHTS[radius][phase] = new float[exact.length];
        for (int i = 0; i < exact.length; i++) {
          WEIGHTS[radius][phase][i] = (float) exact[i];
        }
      }
    }
  }

  private SincInterpolator() {}

  /**
   * Weights that add up to 1, for samples 0 to {@code count - 1}.
   *
   * @param position where the value is wanted, in samples
   * @param radius the samples from there to the end of the window
   * @param cutoff as a part of the Nyquist frequency
   */
  static double[] weights(double position, int count, double radius, double cutoff) {
    double[] weights = new double[count];
    double sum = 0;
    for (int i = 0; i < count; i++) {
      double x = Math.PI * (i - position);
      double cosine = Math.cos(Math.min(Math.abs(x) / radius, Math.PI));
      double window = 0.34 + 0.5 * cosine + 0.16 * cosine * cosine;
      weights[i] = window * (x == 0 ? cutoff : Math.sin(cutoff * x) / x);
      sum += weights[i];
    }
    for (int i = 0; i < count; i++) {
      weights[i] /= sum;
    }
    return weights;
  }

  /** On few samples, a polynomial damps less than a windowed sinc. */
  private static double[] lagrange(double position, int count) {
    double[] weights = new double[count];
    for (int i = 0; i < count; i++) {
      weights[i] = 1;
      for (int j = 0; j < count; j++) {
        weights[i] *= i == j ? 1 : (position - j) / (i - j);
      }
    }
    return weights;
  }

  /** A series between its samples {@code from} to {@code to}. Past either it keeps its value. */
  static float at(float[] series, int from, int to, double position) {
    long fine =
        Math.clamp((long) (position * PHASES + 0.5), (long) from * PHASES, (to - 1L) * PHASES);
    int below = (int) (fine / PHASES);
    int phase = (int) (fine % PHASES);
    if (phase == 0) {
      return series[below];
    }
    int radius = Math.min(RADIUS, Math.min(below + 1 - from, to - 1 - below));
    float[] weights = WEIGHTS[radius][phase];
    int first = below + 1 - radius;
    float left = 0;
    float right = 0;
    for (int i = 0; i < radius; i++) {
      left += weights[i] * series[first + i];
      right += weights[radius + i] * series[below + 1 + i];
    }
    return left + right;
  }

  /**
   * Fills {@code count} values with those {@link #at} evenly spaced positions. Where the two rates
   * are in a simple ratio, the positions have few phases, and each phase is one plain filter.
   */
  static void fill(
      float[] series, int from, int to, double start, double stride, float[] values, int count) {
    int period = 1;
    while (period <= LONGEST_PERIOD && !repeats(period, stride, count)) {
      period++;
    }
    int first = Math.clamp((long) Math.ceil((from + RADIUS - start) / stride), 0, count);
    int end = Math.clamp((long) ((to - RADIUS - 2 - start) / stride), first, count);
    if (period > LONGEST_PERIOD) {
      end = first;
    }
    int advance = (int) Math.round(period * stride);
    for (int i = first; i < Math.min(end, first + period); i++) {
      int steps = (end - 1 - i) / period;
      float[] filtered = filter(series, start + i * stride, steps * advance + 1);
      for (int k = 0; k <= steps; k++) {
        values[i + k * period] = filtered[k * advance];
      }
    }
    for (int i = 0; i < first; i++) {
      values[i] = at(series, from, to, start + i * stride);
    }
    for (int i = end; i < count; i++) {
      values[i] = at(series, from, to, start + i * stride);
    }
  }

  /** Whether positions that are a period apart keep their phase, over so many of them. */
  private static boolean repeats(int period, double stride, int count) {
    double advance = Math.max(1, Math.rint(period * stride));
    return Math.abs(period * stride - advance) * count < (double) period / PHASES;
  }

  /** The series at a position and at each whole sample after it. */
  private static float[] filter(float[] series, double position, int count) {
    long fine = (long) (position * PHASES + 0.5);
    float[] weights = WEIGHTS[RADIUS][(int) (fine % PHASES)];
    float[] sums = new float[count];
    float[] shifted = new float[count];
    for (int tap = 0; tap < weights.length; tap++) {
      // HotSpot vectorises a loop only if all its arrays have one index.
      System.arraycopy(series, (int) (fine / PHASES) + 1 - RADIUS + tap, shifted, 0, count);
      addScaled(sums, weights[tap], shifted);
    }
    return sums;
  }

  private static void addScaled(float[] sums, float weight, float[] values) {
    for (int i = 0; i < sums.length; i++) {
      sums[i] += weight * values[i];
    }
  }
}
