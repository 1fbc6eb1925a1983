package org.stoneley.propagation.internal.dg.plan;

import java.util.Arrays;
import java.util.BitSet;
import java.util.Comparator;
import java.util.HashMap;
import java.util.Map;
import java.util.PriorityQueue;
import org.stoneley.base.Bounds;
import org.stoneley.base.Vec3;
import org.stoneley.earth.internal.EarthModel;
import org.stoneley.propagation.internal.dg.mesh.DgMesher;
import org.stoneley.propagation.internal.problem.Problem;

/**
 * The part of the box that can bear on the traces: where a wave can come from a source, and go on
 * to a receiver before the last sample. Times are shortest paths through a coarse grid (Moser 1991)
 * and err on the early side, so the part is never too small.
 */
final class Reach {
  private static final int NODES = 40_000;

  /** A path may go to any node this many away along each axis. */
  private static final int STRIDE = 2;

  /** Paths in so few directions are at most this much longer than straight ones. */
  private static final double DETOUR = 1.05;

  private record Arrival(int node, double time) {}

  /** What a reach has found: a bit for each node of its grid, x fastest, set where it matters. */
  @SuppressWarnings("ArrayRecordComponent") // Never compared.
  record Mask(Bounds box, int[] counts, byte[] bits) {}

  private final Bounds box;
  private final int[] counts = new int[3];
  private final double[] spacings = new double[3];
  private final double[] speeds;
  private final BitSet matters = new BitSet();

  /** {@code onsets} says when each source first becomes loud enough to matter. */
  Reach(Problem problem, Bounds box, Map<Vec3, Double> onsets) {
    this.box = box;
    double side = StrictMath.cbrt(box.size(0) * box.size(1) * box.size(2) / NODES);
    Arrays.setAll(counts, axis -> Math.clamp(Math.round(box.size(axis) / side), 1, 200));
    Arrays.setAll(spacings, axis -> box.size(axis) / counts[axis]);
    speeds = new double[counts[0] * counts[1] * counts[2]];
    Arrays.setAll(speeds, node -> fastest(problem.model(), centre(node)));
    Map<Vec3, Double> receivers = new HashMap<>();
    problem.receivers().forEach(receiver -> receivers.put(receiver.position(), 0.0));
    double[] out = times(onsets);
    double[] back = times(receivers);
    for (int node = 0; node < speeds.length; node++) {
      double across = Vec3.of(spacings).length() / speeds[node];
      matters.set(node, out[node] + back[node] - across < problem.sampling().end());
    }
  }

  /** One that was found before. It needs no speeds. */
  Reach(Mask mask) {
    box = mask.box;
    Arrays.setAll(counts, axis -> mask.counts[axis]);
    Arrays.setAll(spacings, axis -> box.size(axis) / counts[axis]);
    speeds = new double[counts[0] * counts[1] * counts[2]];
    matters.or(BitSet.valueOf(mask.bits));
  }

  Mask mask() {
    return new Mask(box, counts.clone(), matters.toByteArray());
  }

  /** Whether any of a box matters. What lies outside the case's box goes with its nearest part. */
  boolean meets(Bounds part) {
    for (int k = index(part.low(), 2); k <= index(part.high(), 2); k++) {
      for (int j = index(part.low(), 1); j <= index(part.high(), 1); j++) {
        int next = matters.nextSetBit(node(index(part.low(), 0), j, k));
        if (next >= 0 && next <= node(index(part.high(), 0), j, k)) {
          return true;
        }
      }
    }
    return false;
  }

  boolean isEverywhere() {
    return matters.cardinality() == speeds.length;
  }

  /** Whether this holds all of another reach in the same box. */
  boolean holds(Reach other) {
    return other.matters.stream().allMatch(matters::get);
  }

  private double[] times(Map<Vec3, Double> starts) {
    double[] times = new double[speeds.length];
    Arrays.fill(times, Double.POSITIVE_INFINITY);
    PriorityQueue<Arrival> front = new PriorityQueue<>(Comparator.comparingDouble(Arrival::time));
    starts.forEach((at, time) -> {
      int node = node(index(at, 0), index(at, 1), index(at, 2));
      times[node] = Math.min(times[node], time - at.minus(centre(node)).length() / speeds[node]);
      front.add(new Arrival(node, times[node]));
    });
    while (!front.isEmpty()) {
      Arrival next = front.remove();
      if (next.time == times[next.node]) {
        spread(next, times, front);
      }
    }
    return times;
  }

  private void spread(Arrival from, double[] times, PriorityQueue<Arrival> front) {
    int[] at = indices(from.node);
    for (int k = Math.max(0, at[2] - STRIDE); k <= Math.min(counts[2] - 1, at[2] + STRIDE); k++) {
      for (int j = Math.max(0, at[1] - STRIDE); j <= Math.min(counts[1] - 1, at[1] + STRIDE); j++) {
        for (int i = Math.max(0, at[0] - STRIDE);
            i <= Math.min(counts[0] - 1, at[0] + STRIDE);
            i++) {
          int node = node(i, j, k);
          if (times[node] <= from.time) {
            continue;
          }
          Vec3 way =
              new Vec3(
                  (i - at[0]) * spacings[0], (j - at[1]) * spacings[1], (k - at[2]) * spacings[2]);
          double time =
              from.time + way.length() * (1 / speeds[from.node] + 1 / speeds[node]) / (2 * DETOUR);
          if (time < times[node]) {
            times[node] = time;
            front.add(new Arrival(node, time));
          }
        }
      }
    }
  }

  /** In a node's own box, with any thin layer that passes through it. */
  private double fastest(EarthModel model, Vec3 centre) {
    Vec3[] corners = new Vec3[8];
    for (int n = 0; n < corners.length; n++) {
      corners[n] =
          centre.plus(
              new Vec3(
                  (n % 2 - 0.5) * spacings[0],
                  (n / 2 % 2 - 0.5) * spacings[1],
                  ((n >> 2) - 0.5) * spacings[2]));
    }
    return DgMesher.speeds(model, corners).getMax();
  }

  private Vec3 centre(int node) {
    int[] at = indices(node);
    return box.low()
        .plus(
            new Vec3(
                (at[0] + 0.5) * spacings[0],
                (at[1] + 0.5) * spacings[1],
                (at[2] + 0.5) * spacings[2]));
  }

  private int[] indices(int node) {
    return new int[] {node % counts[0], node / counts[0] % counts[1], node / counts[0] / counts[1]};
  }

  private int node(int i, int j, int k) {
    return i + counts[0] * (j + counts[1] * k);
  }

  private int index(Vec3 point, int axis) {
    double offset = point.get(axis) - box.low().get(axis);
    return Math.clamp((long) Math.floor(offset / spacings[axis]), 0, counts[axis] - 1);
  }
}
