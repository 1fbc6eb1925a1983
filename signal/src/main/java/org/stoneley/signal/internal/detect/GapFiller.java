package org.stoneley.signal.internal.detect;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * Fills gaps in continuous data, so that template matching can still use the windows that a gap
 * only grazes. It joins segments across short gaps, and extends them into long ones.
 *
 * <p>Filtered data are filled with zeros. A window's coefficient then falls by about the root of
 * the share of the template's energy that meets data, and noise matches no better than before.
 * Unfiltered data have a level, so a straight line joins them, and their last value extends them.
 *
 * @param most the samples that one gap may take from a window
 * @param filtered whether the samples have been through a band-pass
 */
record GapFiller(int most, boolean filtered) {
  /** A gap may take one part in so many of a window. */
  private static final int PARTS = 10;

  static GapFiller forWindow(int samples, boolean filtered) {
    return new GapFiller(samples / PARTS, filtered);
  }

  /**
   * Fills the gaps between and around some segments, which are in order of time.
   *
   * @param from the time at which the task's share of the data starts, which is no gap
   * @param to the time after which gaps do not matter to the task
   */
  List<Segment> fill(List<Segment> parts, double from, double to) {
    List<Segment> filled = new ArrayList<>();
    for (int first = 0, end; first < parts.size(); first = end) {
      end = first + 1;
      while (end < parts.size() && isShortGap(parts.get(end - 1), parts.get(end))) {
        end++;
      }
      Segment head = parts.get(first);
      Segment tail = parts.get(end - 1);
      // The parts on either side of a dead run may overlap, and then no window is lost there.
      boolean gapBefore =
          first > 0 ? missing(parts.get(first - 1), head) >= 0 : head.clock().time(-1) >= from;
      boolean gapAfter =
          end < parts.size()
              ? missing(tail, parts.get(end)) >= 0
              : tail.clock().time(tail.count()) < to;
      filled.add(join(parts.subList(first, end), gapBefore ? most : 0, gapAfter ? most : 0));
    }
    return filled;
  }

  private boolean isShortGap(Segment before, Segment after) {
    long missing = missing(before, after);
    return missing >= 0 && missing <= most && before.interval() == after.interval();
  }

  private static long missing(Segment before, Segment after) {
    return Math.round(
        (after.clock().time(0) - before.clock().time(before.count())) / before.interval());
  }

  /** One segment of several, with so many samples more before and after. */
  private Segment join(List<Segment> parts, int before, int after) {
    Segment head = parts.getFirst();
    if (parts.size() == 1 && before + after == 0) {
      return head;
    }
    double[] samples =
        new double[before + parts.stream().mapToInt(part -> part.count() + most).sum() + after];
    List<Clock.Stamp> stamps =
        new ArrayList<>(List.of(new Clock.Stamp(0, head.clock().time(-before))));
    Arrays.fill(samples, 0, before, filtered ? 0 : head.samples()[0]);
    int count = before;
    for (int p = 0; p < parts.size(); p++) {
      Segment part = parts.get(p);
      for (long left = p == 0 ? 0 : missing(parts.get(p - 1), part); left > 0; left--, count++) {
        double last = samples[count - 1];
        samples[count] = filtered ? 0 : last + (part.samples()[0] - last) / (double) (left + 1);
      }
      for (Clock.Stamp stamp : part.clock().stamps()) {
        if (p > 0 || stamp.sample() > 0) {
          stamps.add(new Clock.Stamp(count + stamp.sample(), stamp.time()));
        }
      }
      System.arraycopy(part.samples(), 0, samples, count, part.count());
      count += part.count();
    }
    Arrays.fill(samples, count, count + after, filtered ? 0 : samples[count - 1]);
    return new Segment(Arrays.copyOf(samples, count + after), new Clock(head.interval(), stamps));
  }
}
