package org.stoneley.signal.internal.detect;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.NavigableSet;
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

  /** A spike or a step ends in a jump so many times the largest that follows. */
  private static final double SPIKE = 8;

  /** The same for a burst. It is larger, since a short wavelet on few samples can end so. */
  private static final double BURST = 30;

  /** A jump that is so many times the largest quiet one is part of the glitch beside it. */
  private static final double LOUD = 3;

  /** Jumps that have twice fallen by this factor are the tail of a smooth pulse without noise. */
  private static final double FADING = 5;

  /** Samples {@code first} to {@code last} were each reached by a glitch's jump. */
  private record Repair(int first, int last, boolean step) {}

  private final double[] samples;
  private final double quantum;

  /** The size of the jump to each sample. Those of repaired glitches are 0. */
  private final double[] jumps;

  private final List<Repair> repairs = new ArrayList<>();
  private final NavigableSet<Integer> ends = new TreeSet<>();

  private Glitches(double[] samples) {
    this.samples = samples;
    quantum = quantum(samples);
    jumps = new double[samples.length];
    for (int i = 1; i < samples.length; i++) {
      jumps[i] = Math.abs(samples[i] - samples[i - 1]);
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
    double[] mended = samples.clone();
    // After a step, a sample of `before` becomes `after`. Their difference could round data away.
    double before = 0;
    double after = 0;
    int done = 0;
    for (Repair repair : repairs.reversed()) {
      for (; done < repair.first(); done++) {
        mended[done] = samples[done] - before + after;
      }
      double from = mended[done - 1];
      int steps = repair.last() - repair.first() + 1;
      if (repair.step()) {
        before = samples[repair.last()];
        after = from + (done > 1 ? steps * (from - mended[done - 2]) : 0);
      }
      double to = samples[repair.last()] - before + after;
      for (int i = 1; i <= steps; i++) {
        mended[done++] = from + (to - from) * i / steps;
      }
    }
    for (; done < mended.length; done++) {
      mended[done] = samples[done] - before + after;
    }
    return mended;
  }

  /** The first quiet sample after each burst. */
  NavigableSet<Integer> ends() {
    return ends;
  }

  /** The {@link #ends}, and the first sample of whatever starts as abruptly. */
  NavigableSet<Integer> edges() {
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
    return jumps[at + direction] < limit && level(at, direction) < limit;
  }

  private double level(int at, int direction) {
    double level = quantum;
    for (int i = 1; i <= QUIET; i++) {
      double jump = jumps[at + i * direction];
      level = jump > level ? jump : level;
    }
    return level;
  }

  /** Deals with what ends at a sample, and returns the earliest sample that this settles. */
  private int classify(int last) {
    double loud = Math.max(LOUD * level(last, 1), jumps[last] / BURST);
    int first = last;
    for (int i = last - 1; i > 0 && i >= first - QUIET && last - first <= BRIEF; i--) {
      first = jumps[i] > loud ? i : first;
    }
    if (last - first <= BRIEF) {
      double net = Math.abs(samples[last] - samples[first - 1]);
      repairs.add(new Repair(first, last, net > LOUD * level(last, 1) * (last - first + 1)));
      Arrays.fill(jumps, first, last + 1, 0);
      return first;
    }
    if (fades(last)) {
      first = last;
      while (jumps[first - 1] > jumps[first]) {
        first--;
      }
      return first;
    }
    if (standsOut(last, 1, BURST)) {
      ends.add(last);
    }
    return last;
  }

  private boolean fades(int last) {
    return jumps[last - 1] > FADING * jumps[last] && jumps[last - 2] > FADING * jumps[last - 1];
  }
}
