package org.stoneley.signal.internal.detect;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One channel's samples between two gaps. Templates and data are made ready for correlation by the
 * same steps, which are here.
 */
@SuppressWarnings("ArrayRecordComponent") // Compared by identity, as the key of a cache.
record Segment(double[] samples, Clock clock) implements Serializable {
  /** So many samples on a straight line are a gap that was filled, or a dead sensor. */
  private static final int DEAD = 40;

  int count() {
    return samples.length;
  }

  double interval() {
    return clock.interval();
  }

  Segment slice(int from, int to) {
    return from == 0 && to == count()
        ? this
        : new Segment(Arrays.copyOfRange(samples, from, to), clock.slice(from, to));
  }

  /**
   * The parts between dead runs.
   *
   * @param kept the samples of a dead run that stay with the part on either side of it
   */
  List<Segment> live(int kept) {
    List<Segment> parts = new ArrayList<>();
    double quantum = Glitches.quantum(samples);
    int begun = 0;
    for (int from = 0, to; from + DEAD <= count(); from = to - 1) {
      to = endOfLine(from, quantum);
      if (to - from >= Math.max(DEAD, kept + 1)) {
        if (from > begun) {
          parts.add(slice(begun, from + kept));
        }
        begun = to == count() ? to : to - kept;
      }
    }
    if (begun < count()) {
      parts.add(slice(begun, count()));
    }
    return parts;
  }

  /** Where the samples leave a straight line by more than their rounding. */
  private int endOfLine(int from, double quantum) {
    double least = samples[from + 1] - samples[from];
    double most = least;
    double rounding = Math.max(quantum, 2 * Math.ulp((float) samples[from]));
    int to = from + 2;
    for (; to < count(); to++) {
      double step = samples[to] - samples[to - 1];
      least = Math.min(least, step);
      most = Math.max(most, step);
      // A line's last samples may be coarser floats than its first. A jump from it does not count.
      if (most - least > rounding && most - least > 2 * Math.ulp((float) samples[to - 1])) {
        break;
      }
    }
    return to;
  }

  /**
   * The samples without their glitches, at another rate if need be, and filtered. Resampling comes
   * first because a digital filter's phase depends on the rate.
   *
   * @param interval its own, or one to resample to
   * @param anchor the time of one of the new samples
   */
  Segment conditioned(double interval, double anchor, @Nullable BandPass band) {
    Glitches glitches = Glitches.in(samples);
    Segment mended = new Segment(glitches.mended(), clock);
    Segment result =
        interval == interval()
            ? mended
            : Resampler.resample(mended, glitches.edges(), interval, anchor);
    if (band != null) {
      int from = 0;
      for (int end : glitches.ends()) {
        double position = result.clock.position(clock.time(end) - interval() / 2);
        int to = Math.clamp((long) Math.ceil(position), from, result.count());
        band.apply(result.samples, from, to, interval);
        from = to;
      }
      band.apply(result.samples, from, result.count(), interval);
    }
    return result;
  }
}
