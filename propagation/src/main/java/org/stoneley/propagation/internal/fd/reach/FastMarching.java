package org.stoneley.propagation.internal.fd.reach;

import java.util.Arrays;
import java.util.PriorityQueue;

/**
 * The times of first arrival at the centres of blocks, by fast marching (Sethian 1996). It solves
 * |∇T| = 1/c with upwind differences of first order, in the order of the times. Off the axes it is
 * late by up to about the time across two blocks.
 */
final class FastMarching {
  private final float[] speeds;
  private final double[][] widths;
  private final int[] strides;
  private final float[] times;
  private final boolean[] known;

  /** A time's bits above its block's number. Times are not negative, so they sort as bits. */
  private final PriorityQueue<Long> front = new PriorityQueue<>();

  FastMarching(Blocks blocks, float[] speeds) {
    this.speeds = speeds;
    widths = new double[][] {blocks.widths(0), blocks.widths(1), blocks.widths(2)};
    strides = new int[] {blocks.index(1, 0, 0), blocks.index(0, 1, 0), 1};
    times = new float[blocks.size()];
    known = new boolean[times.length];
    Arrays.fill(times, Float.POSITIVE_INFINITY);
  }

  /** Lets a wave be in a block at a time of 0 or more, if none is there sooner. */
  void reach(int block, float time) {
    if (time < times[block]) {
      times[block] = time;
      front.add((long) Float.floatToIntBits(time) << Integer.SIZE | block);
    }
  }

  /** The seconds for each block. */
  float[] times() {
    while (!front.isEmpty()) {
      int block = front.remove().intValue();
      if (!known[block]) {
        accept(block);
      }
    }
    return times;
  }

  /** Fixes the time of the earliest block on the front, and moves the front to its neighbours. */
  private void accept(int block) {
    known[block] = true;
    int[] at = {block / strides[0], block % strides[0] / strides[1], block % strides[1]};
    for (int axis = 0; axis < 3; axis++) {
      for (int way = -1; way <= 1; way += 2) {
        int next = block + way * strides[axis];
        at[axis] += way;
        if (at[axis] >= 0 && at[axis] < widths[axis].length && !known[next]) {
          reach(next, (float) arrival(next, at));
        }
        at[axis] -= way;
      }
    }
  }

  /** Solves Σ ((T - Tₐ) / hₐ)² = 1/c² over the axes that have a known neighbour. */
  private double arrival(int block, int[] at) {
    double a = 0;
    double b = 0;
    double c = -1 / ((double) speeds[block] * speeds[block]);
    double alongOne = Double.POSITIVE_INFINITY;
    for (int axis = 0; axis < 3; axis++) {
      double time = Double.POSITIVE_INFINITY;
      double gap = 0;
      for (int way = -1; way <= 1; way += 2) {
        int place = at[axis] + way;
        int other = block + way * strides[axis];
        if (place >= 0 && place < widths[axis].length && known[other] && times[other] < time) {
          time = times[other];
          gap = (widths[axis][place] + widths[axis][at[axis]]) / 2;
        }
      }
      if (gap > 0) {
        double weight = 1 / (gap * gap);
        a += weight;
        b += weight * time;
        c += weight * time * time;
        alongOne = Math.min(alongOne, time + gap / speeds[block]);
      }
    }
    double square = b * b - a * c;
    return square < 0 ? alongOne : Math.min(alongOne, (b + Math.sqrt(square)) / a);
  }
}
