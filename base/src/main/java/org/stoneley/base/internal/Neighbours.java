package org.stoneley.base.internal;

import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Objects;
import java.util.PriorityQueue;
import java.util.SplittableRandom;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.stoneley.base.Vec3;

/**
 * Chooses the partners with which each event is compared. They are its nearest few, and then ever
 * fewer of those further off, so that tight families of events are tied to each other too. A k-d
 * tree finds them.
 */
public final class Neighbours {
  /**
   * Each partner past the nearest few is about so many times further down the order of distance.
   */
  private static final double THINNING = 1.45;

  private static final int NEAREST = 5;
  private static final int CANDIDATES = 400;

  private record Found(int point, double square, int apart) {}

  /**
   * Events at one place, as the repeats of a template are, go by how far apart their numbers are.
   */
  private static final Comparator<Found> NEARER =
      (a, b) ->
          a.square != b.square
              ? Double.compare(a.square, b.square)
              : a.apart != b.apart ? a.apart - b.apart : a.point - b.point;

  private final List<@Nullable Vec3> points;

  /** The points' numbers. The middle of any range divides it, along the axis that it has here. */
  private final Integer[] tree;

  private final int[] axes;

  /** Takes each event's place, or null for one that has none. */
  public Neighbours(List<@Nullable Vec3> points) {
    this.points = points;
    tree =
        IntStream.range(0, points.size())
            .filter(i -> points.get(i) != null)
            .boxed()
            .toArray(Integer[]::new);
    axes = new int[tree.length];
    build(0, tree.length);
  }

  private Vec3 at(int point) {
    return Objects.requireNonNull(points.get(point));
  }

  private void build(int from, int to) {
    if (to - from < 2) {
      return;
    }
    int axis =
        Collections.max(List.of(0, 1, 2), Comparator.comparingDouble(k -> extent(from, to, k)));
    Arrays.sort(
        tree,
        from,
        to,
        Comparator.<Integer>comparingDouble(i -> at(i).get(axis)).thenComparing(i -> i));
    int middle = (from + to) >>> 1;
    axes[middle] = axis;
    build(from, middle);
    build(middle + 1, to);
  }

  private double extent(int from, int to, int axis) {
    DoubleSummaryStatistics range =
        Arrays.stream(tree, from, to).mapToDouble(i -> at(i).get(axis)).summaryStatistics();
    return range.getMax() - range.getMin();
  }

  /** The partners of a point within a distance, among those that suit it. */
  public int[] of(int point, double reach, IntPredicate suits) {
    PriorityQueue<Found> found = new PriorityQueue<>(NEARER.reversed());
    if (points.get(point) != null) {
      search(0, tree.length, point, reach * reach, found);
    }
    IntStream.Builder chosen = IntStream.builder();
    // At fixed ranks, the few events at the edge of a family would be the partners of all.
    SplittableRandom random = new SplittableRandom(point);
    int rank = 0;
    int count = 0;
    double due = 0;
    for (Found other : found.stream().sorted(NEARER).toList()) {
      if (++rank >= due && suits.test(other.point)) {
        chosen.add(other.point);
        due = ++count < NEAREST ? 0 : rank * Math.pow(THINNING, random.nextDouble(2));
      }
    }
    return chosen.build().toArray();
  }

  private void search(int from, int to, int point, double limit, PriorityQueue<Found> found) {
    if (from >= to) {
      return;
    }
    int middle = (from + to) >>> 1;
    int other = tree[middle];
    Vec3 offset = at(point).minus(at(other));
    double across = offset.get(axes[middle]);
    boolean before = across < 0 || (across == 0 && point < other);
    search(before ? from : middle + 1, before ? middle : to, point, limit, found);
    Found plane = new Found(other, across * across, Math.abs(point - other));
    if (plane.square > limit
        || (found.size() == CANDIDATES && NEARER.compare(plane, found.element()) > 0)) {
      return;
    }
    if (other != point && offset.dot(offset) <= limit) {
      found.add(new Found(other, offset.dot(offset), plane.apart));
      if (found.size() > CANDIDATES) {
        var _ = found.remove();
      }
    }
    search(before ? middle + 1 : from, before ? to : middle, point, limit, found);
  }
}
