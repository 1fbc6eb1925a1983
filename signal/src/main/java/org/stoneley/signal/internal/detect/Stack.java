package org.stoneley.signal.internal.detect;

import java.util.Arrays;
import java.util.List;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.stoneley.signal.internal.detect.Timeline.Curve;
import org.stoneley.signal.internal.detect.Timeline.Section;
import org.stoneley.signal.internal.detect.Timeline.Series;

/**
 * The network stack of template matching: the sum of the live channels' correlation coefficients
 * over one section of a {@link Timeline}, and its peaks. It is taken at the samples of the fastest
 * channel, to which the others are interpolated. Each peak is then sought between those samples.
 */
final class Stack {
  /** Samples by which a channel may be out and still count as on the grid. */
  private static final double ON_GRID = 0.02;

  /**
   * Where no channel needs interpolation, a peak stays on its sample unless it is higher between
   * samples by this factor. Well-sampled data then give the plain coefficient, as other programs
   * do.
   */
  private static final double PLAIN_GAIN = 1.02;

  /** Elsewhere the gain need only exceed the interpolation's error. */
  private static final double LEAST_GAIN = 1.001;

  /** The least part of a peak that its nearest sample shows. White noise shows 2/π. */
  private static final float SHOWN = 0.5f;

  /**
   * Between samples a peak rises by at most so many times what a parabola through three of them
   * does: 3.4 for white noise, and 4.9 at 0.8 of the Nyquist frequency. Interpolation gives more
   * only where a glitch enters the window a few samples away.
   */
  private static final float MOST_RISE = 5;

  /** A peak's time is found to this part of a sample. */
  private static final double FINEST_STEP = 1.0 / 64;

  /** Trials that are summed at once, few enough to stay in the processor's cache. */
  private static final int CHUNK = 2048;

  /** Takes a peak's time and the sum there. */
  @FunctionalInterface
  interface Peaks {
    void add(double time, double sum);
  }

  private final List<Series> live;
  private final double start;
  private final double interval;
  private final int trials;

  /** For each channel: where trial 0 falls among its coefficients, and how far the next is. */
  private final double[] offsets;

  private final double[] strides;
  private final boolean[] onGrid;
  private final double gain;

  Stack(Section section) {
    live = section.live();
    Series fastest = live.getFirst();
    for (Series series : live) {
      fastest =
          series.interval() * SegmentResampler.NEARLY_EQUAL < fastest.interval() ? series : fastest;
    }
    interval = fastest.interval();
    double first = Math.ceil(fastest.position(section.from()));
    start = fastest.zero() + first * interval;
    trials = (int) (Math.ceil(fastest.position(section.to())) - first);
    offsets = new double[live.size()];
    strides = new double[live.size()];
    onGrid = new boolean[live.size()];
    boolean plain = true;
    for (int c = 0; c < live.size(); c++) {
      double offset = live.get(c).position(start);
      double stride = interval / live.get(c).interval();
      long nearest = Math.round(offset);
      onGrid[c] =
          Math.abs(offset - (double) nearest) + Math.abs(stride - 1) * trials < ON_GRID
              && nearest >= live.get(c).curve().from()
              && nearest + trials <= live.get(c).curve().to();
      offsets[c] = onGrid[c] ? (double) nearest : offset;
      strides[c] = onGrid[c] ? 1 : stride;
      plain &= onGrid[c] && !live.get(c).resampled();
    }
    gain = plain ? PLAIN_GAIN : LEAST_GAIN;
  }

  /**
   * Finds the peaks whose sum is at least so much.
   *
   * @param openBefore whether the same channels go on before the section. If not, a fall from its
   *     first trial counts as a peak
   * @param openAfter likewise, after it
   */
  void findPeaks(double least, boolean openBefore, boolean openAfter, Peaks peaks) {
    float[] sums = new float[Math.min(CHUNK, trials)];
    float[] scratch = new float[sums.length];
    float shown = SHOWN * (float) least;
    for (int first = 0; first < trials; first += CHUNK) {
      int count = Math.min(CHUNK, trials - first);
      sum(first, count, sums, scratch);
      for (int i = next(sums, 0, count, shown); i < count; i = next(sums, i + 1, count, shown)) {
        int trial = first + i;
        float before = i > 0 ? sums[i - 1] : trial > 0 || openBefore ? at(trial - 1) : 0;
        float after =
            i + 1 < count ? sums[i + 1] : trial + 1 < trials || openAfter ? at(trial + 1) : 0;
        if (sums[i] > before && sums[i] >= after) {
          float rise = (after - before) * (after - before) / (8 * (2 * sums[i] - before - after));
          float most = sums[i] + MOST_RISE * rise;
          if (most >= least) {
            refine(trial, sums[i], most, least, peaks);
          }
        }
      }
    }
  }

  /** The sum at about so many trials, evenly spread. */
  DoubleStream sample(int count) {
    int kept = Math.min(count, trials);
    return IntStream.range(0, kept).mapToDouble(i -> at(Math.floor((double) i * trials / kept)));
  }

  private static int next(float[] sums, int from, int to, float least) {
    for (int i = from; i < to; i++) {
      if (sums[i] >= least) {
        return i;
      }
    }
    return to;
  }

  private void sum(int first, int count, float[] sums, float[] scratch) {
    Arrays.fill(sums, 0);
    for (int c = 0; c < live.size(); c++) {
      Curve curve = live.get(c).curve();
      if (onGrid[c]) {
        System.arraycopy(curve.values(), (int) offsets[c] + first, scratch, 0, count);
      } else {
        curve.fill(offsets[c] + first * strides[c], strides[c], scratch, count);
      }
      accumulate(sums, scratch);
    }
  }

  private static void accumulate(float[] sums, float[] values) {
    for (int i = 0; i < sums.length; i++) {
      sums[i] += values[i];
    }
  }

  private float at(double trial) {
    float sum = 0;
    for (int c = 0; c < live.size(); c++) {
      sum += live.get(c).curve().at(offsets[c] + trial * strides[c]);
    }
    return sum;
  }

  private void refine(int trial, float sum, float most, double least, Peaks peaks) {
    double best = trial;
    float highest = sum;
    for (double step = 0.5; step >= FINEST_STEP; step /= 2) {
      float earlier = at(best - step);
      float later = at(best + step);
      if (Math.max(earlier, later) > highest) {
        best += earlier > later ? -step : step;
        highest = Math.max(earlier, later);
      }
    }
    highest = Math.min(highest, most);
    boolean moved = Math.min(highest, live.size()) > gain * sum;
    if ((moved ? highest : sum) >= least) {
      peaks.add(start + (moved ? best : trial) * interval, moved ? highest : sum);
    }
  }
}
