package org.stoneley.signal.internal.detect;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.NavigableSet;
import java.util.Objects;
import java.util.OptionalDouble;
import java.util.TreeSet;

/**
 * The spikes, steps and bursts of garbage in a segment, which would ring in a filter for long
 * after. They are told from ground motion by their abrupt end: an earthquake has a coda, and a
 * glitch's last jump from sample to sample is far larger than any that follows it.
 *
 * <p>A spike or a step is taken out. A longer burst stays, and filters start afresh at its end.
 */
final class Glitches {
  /** The most samples of a spike or a gap that are replaced by a straight line. */
  static final int BRIEF = 3;

  /** The jumps on either side of a glitch that it is compared with. */
  private static final int QUIET = 16;

  /** The quiet jumps before a spike or a step that set it apart from an earlier one. */
  private static final int APART = 4;

  /** A spike or a step ends in a jump so many times the largest that follows. */
  private static final double SPIKE = 8;

  /** The same for a burst. It is larger, since a short wavelet on few samples can end so. */
  private static final double BURST = 30;

  /** A burst whose last jump is less than that has so many such jumps just before it. */
  private static final int LASTING = 12;

  /** A jump that is so many times the largest quiet one is part of the glitch beside it. */
  private static final double LOUD = 3;

  // In the tail of a smooth pulse with next to no noise, the last jumps each fall by a factor
  // between these two. Garbage seldom does.
  private static final double GENTLEST_FALL = 3;
  private static final double STEEPEST_FALL = 300;

  /** Doubles still hold the data beside a level that is so many times their jumps. */
  private static final double HIGHEST_LEVEL = 1e9;

  /** Samples {@code first} to {@code last} were each reached by a glitch's jump. */
  private record Repair(int first, int last, boolean step) {}

  private final double[] samples;
  private final double[] mended;
  private final double quantum;

  /** The size of the jump to each sample. Those of repaired glitches are 0. */
  private final double[] jumps;

  private final List<Repair> repairs = new ArrayList<>();
  private final NavigableSet<Integer> ends = new TreeSet<>();

  // After a step, samples at the one level go to the other. Their difference could round data away.
  private double recordedLevel;
  private double mendedLevel;

  private Glitches(double[] samples) {
    this.samples = samples;
    mended = samples.clone();
    quantum = Math.max(quantum(samples), Float.MIN_NORMAL);
    jumps = new double[samples.length];
    measureJumps();
  }

  private void measureJumps() {
    for (int i = 1; i < mended.length; i++) {
      jumps[i] = Math.abs(mended[i] - mended[i - 1]);
    }
  }

  static Glitches in(double[] samples) {
    Glitches glitches = new Glitches(samples);
    // Backwards, so that a repaired glitch does not mask a smaller one just before it.
    for (int i = samples.length - 1 - QUIET; i > 0; i--) {
      if (glitches.standsOut(i, 1, SPIKE)) {
        i = glitches.classify(i);
      }
    }
    glitches.mend();
    return glitches;
  }

  /** The least change that the samples can show: 1 if they are whole counts, and otherwise 0. */
  static double quantum(double[] samples) {
    for (double sample : samples) {
      if (sample != Math.rint(sample)) {
        return 0;
      }
    }
    return 1;
  }

  /** A copy of the samples without the spikes and steps. */
  double[] mended() {
    return mended;
  }

  private void mend() {
    int done = repairs.isEmpty() ? samples.length : 0;
    for (Repair repair : repairs.reversed()) {
      shift(done, repair.first());
      int last = repair.last();
      if (!ends.subSet(repair.first() - QUIET, repair.first()).isEmpty()) {
        // Garbage can pause, and its last part then looks like a spike or a step.
        ends.add(last);
        done = repair.first();
        continue;
      }
      if (repair.step()) {
        measureStep(repair.first(), last);
      }
      double from = mended[repair.first() - 1];
      double to = samples[last] - recordedLevel + mendedLevel;
      for (int i = repair.first(); i <= last; i++) {
        mended[i] = to + (from - to) * (last - i) / (last - repair.first() + 1);
      }
      done = last + 1;
    }
    shift(done, samples.length);
  }

  /** Takes the latest step out of some samples. It holds until a burst ends. */
  private void shift(int from, int to) {
    int end = Math.min(to, Objects.requireNonNullElse(ends.ceiling(from), to));
    for (int i = from; i < end; i++) {
      mended[i] = samples[i] - recordedLevel + mendedLevel;
    }
    if (end < to) {
      recordedLevel = 0;
      mendedLevel = 0;
    }
  }

  private void measureStep(int first, int last) {
    double loud = LOUD * largestJump(last, 1);
    double from = mended[first - 1];
    double earlier = baseline(mended, Math.max(0, first - QUIET), first).orElse(Double.NaN);
    double later = baseline(samples, last, last + QUIET).orElse(Double.NaN);
    boolean level = Math.abs(earlier - from) < loud && Math.abs(later - samples[last]) < loud;
    double slope = first > 1 ? from - mended[first - 2] : 0;
    recordedLevel = level ? later : samples[last];
    mendedLevel =
        level ? earlier : from + (Math.abs(slope) < loud ? (last - first + 1) * slope : 0);
    if (Math.abs(mendedLevel) > HIGHEST_LEVEL * loud) {
      recordedLevel = 0;
      mendedLevel = 0;
      ends.add(last);
    }
  }

  /**
   * The mean of the first few samples of a range, if they scatter about it as white noise does.
   * Smooth samples have no baseline, and the nearest of them is the better guide.
   */
  static OptionalDouble baseline(double[] samples, int from, int to) {
    int end = Math.min(to, from + QUIET);
    double mean = Arrays.stream(samples, from, end).sum() / (end - from);
    double scatter = 0;
    double roughness = 0;
    for (int i = from + 1; i < end; i++) {
      scatter += (samples[i] - mean) * (samples[i] - mean);
      roughness += (samples[i] - samples[i - 1]) * (samples[i] - samples[i - 1]);
    }
    // White noise is twice as rough as it scatters.
    return scatter < roughness ? OptionalDouble.of(mean) : OptionalDouble.empty();
  }

  /** The first quiet sample after each burst. */
  NavigableSet<Integer> ends() {
    return ends;
  }

  /** The {@link #ends}, and the first sample of whatever starts as abruptly. */
  NavigableSet<Integer> edges() {
    measureJumps();
    NavigableSet<Integer> edges = new TreeSet<>(ends);
    for (int i = QUIET + 1; i < jumps.length; i++) {
      if (standsOut(i, -1, BURST)) {
        edges.add(i);
      }
    }
    return edges;
  }

  /** Whether a jump is so many times the largest of those after it (1) or before it (-1). */
  private boolean standsOut(int at, int direction, double factor) {
    double limit = jumps[at] / factor;
    return jumps[at + direction] < limit && largestJump(at, direction) < limit;
  }

  private double largestJump(int at, int direction) {
    double largest = quantum;
    for (int i = 1; i <= QUIET; i++) {
      double jump = jumps[at + i * direction];
      largest = jump > largest ? jump : largest;
    }
    return largest;
  }

  /** Deals with what ends at a sample, and returns the earliest sample that this settles. */
  private int classify(int last) {
    double loud = Math.max(LOUD * largestJump(last, 1), jumps[last] / BURST);
    int first = last;
    for (int i = last - 1; i > 0 && i >= first - APART && last - first <= BRIEF; i--) {
      first = jumps[i] > loud ? i : first;
    }
    if (last - first <= BRIEF) {
      double net = Math.abs(samples[last] - samples[first - 1]);
      repairs.add(new Repair(first, last, net > LOUD * largestJump(last, 1) * (last - first + 1)));
      Arrays.fill(jumps, first, last + 1, 0);
      return first;
    }
    // A synthetic that ends in zeros keeps its ringing, as its repeats in noise do.
    boolean silent =
        Arrays.stream(jumps, last + 1, last + 1 + QUIET).allMatch(jump -> jump < Float.MIN_NORMAL);
    if (silent || fades(last)) {
      first = last;
      while (jumps[first - 1] > jumps[first]) {
        first--;
      }
      return first;
    }
    double loudest = BURST * largestJump(last, 1);
    long lasting =
        Arrays.stream(jumps, Math.max(0, last - QUIET), last)
            .filter(jump -> jump > loudest)
            .count();
    if (jumps[last] > loudest || lasting >= LASTING) {
      ends.add(last);
    }
    return last;
  }

  /** Whether the jumps up to a sample fall as the tail of a smooth pulse does: ever faster. */
  private boolean fades(int last) {
    return isFall(jumps[last - 2] / jumps[last - 1])
        && isFall(jumps[last - 1] / jumps[last])
        && !standsOut(last, 1, jumps[last - 2] / jumps[last]);
  }

  private static boolean isFall(double ratio) {
    return ratio > GENTLEST_FALL && ratio < STEEPEST_FALL;
  }
}
