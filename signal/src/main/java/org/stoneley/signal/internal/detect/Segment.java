package org.stoneley.signal.internal.detect;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * One channel's samples between two gaps, in template matching. Templates and data are made ready
 * for correlation by the same steps, which are here.
 */
@SuppressWarnings("ArrayRecordComponent") // Compared by identity, as the key of a cache.
record Segment(double[] samples, Clock clock) implements Serializable {
  /** So many samples on a straight line are a gap that was filled, or a dead sensor. */
  static final int DEAD = 40;

  /** The jumps beside a dead run by which a step at its end is told. */
  private static final int JUNCTION = 8;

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
   * @param kept the samples of a dead run that stay with the part on either side of it, unless a
   *     step divides them
   */
  List<Segment> live(int kept) {
    double quantum = Glitches.quantum(samples);
    // A dead run would hold a whole one of these halves, which are quick to try.
    int half = DEAD / 2;
    if (IntStream.range(0, count() / half)
        .allMatch(i -> endOfLine(i * half, quantum) < (i + 1) * half)) {
      return List.of(this);
    }
    List<Segment> parts = new ArrayList<>();
    int begun = 0;
    for (int from = 0, to; from + DEAD <= count(); from = to - 1) {
      to = endOfLine(from, quantum);
      if (to - from >= Math.max(DEAD, kept + 1)) {
        if (from > begun) {
          parts.add(slice(begun, stepsAt(from, -1) ? from : from + kept));
        }
        begun = to == count() || stepsAt(to, 1) ? to : to - kept;
      }
    }
    if (begun < count()) {
      parts.add(slice(begun, count()));
    }
    return parts;
  }

  /** The most samples that lie on one straight line. */
  int longestLine() {
    double quantum = Glitches.quantum(samples);
    int longest = 0;
    for (int from = 0, to; from + 2 <= count(); from = to - 1) {
      to = endOfLine(from, quantum);
      longest = Math.max(longest, to - from);
    }
    return longest;
  }

  /** Whether the jump to a sample is twice any of those after it (1) or before it (-1). */
  private boolean stepsAt(int at, int direction) {
    return IntStream.rangeClosed(1, JUNCTION)
        .map(i -> Math.clamp(at + i * direction, 1, count() - 1))
        .allMatch(i ->
            2 * Math.abs(samples[i] - samples[i - 1]) < Math.abs(samples[at] - samples[at - 1]));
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
            : SegmentResampler.resample(mended, glitches.edges(), interval, anchor);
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
