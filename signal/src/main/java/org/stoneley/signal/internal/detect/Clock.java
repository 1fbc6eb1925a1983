package org.stoneley.signal.internal.detect;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;

/**
 * The times of the consecutive samples in a segment of continuous data. A digitiser drifts and is
 * corrected, so some samples have a time stamp of their own, and those that follow are counted from
 * it.
 *
 * @param stamps in order, starting with that of sample 0
 */
record Clock(double interval, List<Stamp> stamps) implements Serializable {
  /** A sample's time in seconds. */
  record Stamp(int sample, double time) implements Serializable {}

  static Clock steady(double start, double interval) {
    return new Clock(interval, List.of(new Stamp(0, start)));
  }

  double time(int sample) {
    Stamp stamp = stamps.get(last(candidate -> candidate.sample() <= sample));
    return stamp.time() + (sample - stamp.sample()) * interval;
  }

  /** Where a time falls, in samples. */
  double position(double time) {
    Stamp stamp = stamps.get(last(candidate -> candidate.time() <= time));
    return stamp.sample() + (time - stamp.time()) / interval;
  }

  /** The clock of some of the samples. */
  Clock slice(int from, int to) {
    List<Stamp> kept = new ArrayList<>(List.of(new Stamp(0, time(from))));
    for (int i = last(stamp -> stamp.sample() <= from) + 1;
        i < stamps.size() && stamps.get(i).sample() < to;
        i++) {
      kept.add(new Stamp(stamps.get(i).sample() - from, stamps.get(i).time()));
    }
    return new Clock(interval, kept);
  }

  /** The index of the last stamp that has been reached, or 0. */
  private int last(Predicate<Stamp> reached) {
    int low = 0;
    for (int high = stamps.size(); high - low > 1; ) {
      int middle = (low + high) >>> 1;
      if (reached.test(stamps.get(middle))) {
        low = middle;
      } else {
        high = middle;
      }
    }
    return low;
  }
}
