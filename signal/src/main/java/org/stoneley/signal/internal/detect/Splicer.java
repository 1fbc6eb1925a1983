package org.stoneley.signal.internal.detect;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;

/**
 * Joins one channel's records into segments without gaps. Where records overlap, the one that
 * starts earlier is used. Samples that are not finite count as missing.
 */
final class Splicer {
  /** Samples by which a record may be out before it needs a time stamp of its own. */
  private static final double JITTER = 0.01;

  /** Records whose rates differ by less than this part come from one digitiser. */
  private static final double SAME_RATE = 1e-4;

  /** Samples after which a rate that is a little off has drifted by a noticeable part of one. */
  private static final int RESTAMP = 256;

  private final List<Segment> segments = new ArrayList<>();
  private final List<Clock.Stamp> stamps = new ArrayList<>();
  private final double[] samples;
  private int count;
  private double interval;

  /** When the sample after the last is due. */
  private double due = Double.NEGATIVE_INFINITY;

  private Splicer(int capacity) {
    samples = new double[capacity];
  }

  /** The segments in order of time. */
  static List<Segment> join(List<Excerpt> excerpts) {
    Splicer splicer =
        new Splicer(
            excerpts.stream().mapToInt(part -> part.samples().length + Glitches.BRIEF).sum());
    excerpts.stream().sorted(Comparator.comparingDouble(Excerpt::start)).forEach(splicer::add);
    splicer.finish();
    return splicer.segments;
  }

  private void add(Excerpt excerpt) {
    float[] values = excerpt.samples();
    double overlap = Math.rint((due - excerpt.start()) / excerpt.interval());
    for (int from = Math.clamp((long) overlap, 0, values.length), to; from < values.length; ) {
      to = from;
      while (to < values.length && to - from < RESTAMP && Float.isFinite(values[to])) {
        to++;
      }
      if (to > from) {
        append(excerpt, from, to);
      }
      from = Math.max(to, from + 1);
    }
  }

  private void append(Excerpt excerpt, int from, int to) {
    double start = excerpt.start() + from * excerpt.interval();
    double missing = Math.rint((start - due) / excerpt.interval());
    if (missing > Glitches.BRIEF || Math.abs(interval / excerpt.interval() - 1) > SAME_RATE) {
      finish();
      interval = excerpt.interval();
    } else {
      for (int left = (int) missing; left > 0; left--, count++) {
        double last = samples[count - 1];
        samples[count] = last + (excerpt.samples()[from] - last) / (left + 1);
      }
    }
    if (count == 0 || Math.abs(start - timeOfNext()) > JITTER * interval) {
      stamps.add(new Clock.Stamp(count, start));
    }
    for (int i = from; i < to; i++) {
      samples[count + i - from] = excerpt.samples()[i];
    }
    count += to - from;
    due = excerpt.start() + to * excerpt.interval();
  }

  private double timeOfNext() {
    return stamps.getLast().time() + (count - stamps.getLast().sample()) * interval;
  }

  private void finish() {
    if (count > 0) {
      segments.add(
          new Segment(Arrays.copyOf(samples, count), new Clock(interval, List.copyOf(stamps))));
    }
    count = 0;
    stamps.clear();
  }
}
