package org.stoneley.imaging.internal.model;

import static org.stoneley.base.internal.Numbers.show;
import static org.stoneley.imaging.internal.model.GridArrays.dot;
import static org.stoneley.imaging.internal.model.GridArrays.plus;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.stoneley.propagation.internal.signal.Series;

/**
 * Limited-memory BFGS with a preconditioner, within bounds. Unknowns that the gradient presses
 * against a bound are held there for an iteration. The line search backtracks along the projection
 * of the others' direction, and each of its trials costs one evaluation.
 */
public final class BoundedLbfgs {
  /** What is minimised. */
  public interface Cost {
    Point at(float[] x);

    /** The nearest point within the bounds. */
    float[] project(float[] x);

    /** A symmetric and positive estimate of the inverse Hessian, in any unit, times a gradient. */
    float[] precondition(float[] gradient);
  }

  /** The cost and its gradient at some unknowns. */
  @SuppressWarnings("ArrayRecordComponent") // Never compared.
  public record Point(float[] x, double value, float[] gradient) {}

  /** A step, and the change of the gradient over it. */
  @SuppressWarnings("ArrayRecordComponent") // Never compared.
  public record Pair(float[] step, float[] change) {}

  private static final int MEMORY = 10;
  private static final int MOST_TRIALS = 4;

  /** A step must gain this share of what the gradient promises (Armijo's rule). */
  private static final double SUFFICIENT = 1e-4;

  /** The share of the cost that a step with no history aims to remove. */
  private static final double FIRST_GAIN = 0.2;

  /** No unknown changes by more in a step with no history, or in any step. */
  private static final double LONGEST_FIRST = 0.05;

  private static final double LONGEST = 0.25;

  /** The move that shows whether an unknown is at a bound. */
  private static final float PROBE = 1e-4f;

  /** A relative change of the cost that rounding can hide. */
  private static final double NOISE = 1e-5;

  private final Cost cost;
  private final List<Pair> pairs;
  private Point point;

  /** Goes on from a point, with the pairs of any earlier steps, oldest first. */
  public BoundedLbfgs(Cost cost, Point point, List<Pair> pairs) {
    this.cost = cost;
    this.point = point;
    this.pairs = new ArrayList<>(pairs);
  }

  public Point point() {
    return point;
  }

  public List<Pair> pairs() {
    return List.copyOf(pairs);
  }

  /** Moves to a lower cost, which was the last to be evaluated. Or else it stays, and says why. */
  public Optional<String> step() {
    Optional<String> failure = search();
    if (failure.isPresent() && !pairs.isEmpty()) {
      pairs.clear();
      return search();
    }
    return failure;
  }

  private Optional<String> search() {
    float[] x = point.x;
    float[] gradient = point.gradient;
    if (Series.peak(gradient) == 0) {
      return Optional.of("the gradient is zero, so the data do not depend on what may change");
    }
    float[] moved =
        cost.project(GridArrays.of(x.length, n -> x[n] - PROBE * Math.signum(gradient[n])));
    float[] movable = GridArrays.of(x.length, n -> Math.abs(moved[n] - x[n]) > PROBE / 2 ? 1 : 0);
    float[] direction =
        GridArrays.times(movable, inverseHessianTimes(GridArrays.times(movable, gradient)));
    double slope = dot(gradient, direction);
    if (!(slope > 0)) {
      return Optional.of(
          "the bounds or the fixed samples block every change that would lower the misfit");
    }
    double size = Series.peak(direction);
    double length =
        pairs.isEmpty()
            ? Math.min(FIRST_GAIN * point.value / slope, LONGEST_FIRST / size)
            : Math.min(1, LONGEST / size);
    double rise = 0;
    double change = 0;
    for (int trial = 0; trial < MOST_TRIALS; trial++) {
      Point next = cost.at(cost.project(plus(x, -length, direction)));
      float[] step = plus(next.x, -1, x);
      double promised = -dot(gradient, step);
      rise = next.value - point.value;
      if (rise < 0 && -rise >= SUFFICIENT * promised) {
        remember(new Pair(step, plus(next.gradient, -1, gradient)));
        point = next;
        return Optional.empty();
      }
      change = Series.peak(step);
      // The least of the parabola through the two values and the slope.
      length *=
          promised + rise > 0 ? Math.clamp(promised / (2 * (promised + rise)), 0.1, 0.5) : 0.1;
    }
    return Optional.of(
        Math.abs(rise) <= NOISE * point.value
            ? "the misfit no longer changes by more than its rounding"
            : "the misfit rose even for a change of %s%% against the gradient, so it is too rough there to follow"
                .formatted(show(100 * change, 2)));
  }

  /** A pair of negative curvature would make the estimate indefinite. */
  private void remember(Pair pair) {
    if (dot(pair.step, pair.change) > 0) {
      pairs.add(pair);
    }
    if (pairs.size() > MEMORY) {
      pairs.removeFirst();
    }
  }

  /** The two-loop recursion. */
  private float[] inverseHessianTimes(float[] gradient) {
    float[] q = gradient;
    double[] shares = new double[pairs.size()];
    for (int n = pairs.size() - 1; n >= 0; n--) {
      Pair pair = pairs.get(n);
      shares[n] = dot(pair.step, q) / dot(pair.step, pair.change);
      q = plus(q, -shares[n], pair.change);
    }
    float[] r = cost.precondition(q);
    if (!pairs.isEmpty()) {
      Pair last = pairs.getLast();
      r =
          plus(
              new float[r.length],
              dot(last.step, last.change) / dot(last.change, cost.precondition(last.change)),
              r);
    }
    for (int n = 0; n < pairs.size(); n++) {
      Pair pair = pairs.get(n);
      r = plus(r, shares[n] - dot(pair.change, r) / dot(pair.step, pair.change), pair.step);
    }
    return r;
  }
}
