package org.stoneley.tomography.internal.locate;

import java.util.Comparator;
import java.util.List;
import org.stoneley.base.Vec3;
import org.stoneley.earth.internal.globe.ReferenceEllipsoid;
import org.stoneley.tomography.internal.picks.Position;

/**
 * Refines a trial hypocentre and origin time by the Levenberg-Marquardt method, to the nearest
 * minimum of a robust loss between two depths.
 *
 * @param top the least depth, which is also the greatest if the depth is fixed
 */
record Descent(TrialOrigin.Source trials, ReferenceEllipsoid ellipsoid, double top, double bottom) {
  private static final int MOST_TRIALS = 60;
  private static final double LONGEST_STEP = 300;

  /** A step has settled below this many km. */
  private static final double SETTLED = 0.003;

  /** A depth this near a bound rests on it. */
  private static final double ON_BOUND = 1e-3;

  /**
   * Where a descent ended.
   *
   * @param scale what the picks' errors were multiplied by
   */
  record Minimum(TrialOrigin trial, double scale, boolean settled, boolean onBound) {
    /** The one of least loss, at the finest of their scales. */
    static Minimum least(List<Minimum> minima) {
      double scale = minima.stream().mapToDouble(Minimum::scale).min().orElseThrow();
      return minima.stream()
          .min(Comparator.comparingDouble(minimum -> minimum.trial().loss(scale)))
          .orElseThrow();
    }

    double depth() {
      return trial.position.depth();
    }
  }

  Minimum from(Position start, double time) {
    TrialOrigin trial =
        trials.at(
            new Position(
                start.latitude(), start.longitude(), Math.clamp(start.depth(), top, bottom)),
            time);
    double damping = 1e-4;
    // The scale only falls, so that the loss cannot be lowered by widening it.
    double scale = Double.POSITIVE_INFINITY;
    boolean settled = false;
    for (int count = 0; count < MOST_TRIALS && !settled; count++) {
      scale = Math.max(1, Math.min(scale, trial.spread()));
      double[] step = step(trial, scale, damping);
      double length = new Vec3(step[0], step[1], step[NormalEquations.DOWN]).length();
      double part = Math.min(1, LONGEST_STEP / length);
      TrialOrigin next =
          trials.at(
              moved(trial.position, step, part), trial.time + part * step[NormalEquations.TIME]);
      double loss = trial.loss(scale);
      double gain = loss - next.loss(scale);
      // Picks that fit far better than their stated errors still have something to say.
      double small = 1e-3 * Math.min(1, Math.pow(trial.spread(), 2));
      // In a flat valley, it may be the damping alone that keeps a step short.
      settled =
          (isShort(step) && (gain <= 0 || isShort(step(trial, scale, 0))))
              || (gain >= 0 && gain < small && damping < 1e-3)
              || damping > 100;
      trial = gain > 0 ? next : trial;
      damping = gain > 0 ? damping / 5 : Math.max(10 * damping, 1e-3);
    }
    double depth = trial.position.depth();
    return new Minimum(
        trial,
        Math.max(1, Math.min(scale, trial.spread())),
        settled,
        top < bottom && Math.min(depth - top, bottom - depth) < ON_BOUND);
  }

  private static boolean isShort(double[] step) {
    return new Vec3(step[0], step[1], step[NormalEquations.DOWN]).length() < SETTLED
        && Math.abs(step[NormalEquations.TIME]) < SETTLED;
  }

  /** A step that would leave the range of depths stops at its end. */
  double[] step(TrialOrigin trial, double scale, double damping) {
    NormalEquations normals = trial.normals(scale);
    double[] step = normals.step(damping, Double.NaN);
    double depth = trial.position.depth();
    double allowed = Math.clamp(depth + step[NormalEquations.DOWN], top, bottom);
    return allowed == depth + step[NormalEquations.DOWN]
        ? step
        : normals.step(damping, allowed - depth);
  }

  Position moved(Position from, double[] step, double part) {
    return from.moved(part * step[0], part * step[1], 0, ellipsoid)
        .atDepth(Math.clamp(from.depth() + part * step[NormalEquations.DOWN], top, bottom));
  }
}
