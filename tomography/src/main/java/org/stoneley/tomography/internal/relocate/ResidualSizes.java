package org.stoneley.tomography.internal.relocate;

import java.util.Arrays;

/**
 * Counts residuals by their size, in numbered groups, so that millions need no sorting to give each
 * group's robust spread. The bins are half an octave wide, from 0.7 to 30,000.
 */
final class ResidualSizes {
  private static final int BINS = 32;

  private final int[] counts;

  ResidualSizes(int groups) {
    counts = new int[groups * BINS];
  }

  void add(int group, float residual) {
    counts[group * BINS + Math.clamp(Math.getExponent(residual * residual) + 2, 0, BINS - 1)]++;
  }

  int count(int group) {
    return Arrays.stream(counts, group * BINS, (group + 1) * BINS).sum();
  }

  /** Adds the residuals of one group to those of another. */
  void merge(int group, int into) {
    for (int bin = 0; bin < BINS; bin++) {
      counts[into * BINS + bin] += counts[group * BINS + bin];
    }
  }

  /** The standard deviation that the median size implies, or 0 if the group is empty. */
  double spread(int group) {
    int at = group * BINS;
    double left = count(group) / 2.0;
    int bin = 0;
    for (; left > counts[at + bin]; bin++) {
      left -= counts[at + bin];
    }
    double part = left / Math.max(1, counts[at + bin]);
    return 1.4826 * (bin == 0 ? part * Math.sqrt(0.5) : Math.pow(2, (bin - 2 + part) / 2));
  }
}
