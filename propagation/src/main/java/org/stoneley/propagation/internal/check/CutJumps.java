package org.stoneley.propagation.internal.check;

import java.util.stream.IntStream;
import org.stoneley.base.Bounds;
import org.stoneley.base.Vec3;
import org.stoneley.earth.internal.Material;
import org.stoneley.propagation.internal.problem.Problem;

/**
 * The order of convergence beside a jump in rigidity that cuts a grid's cells. Averaging moves such
 * a jump by a share of a cell. That shows within a cell of any jump, and far into the soft side of
 * a strong one, where the motion grows steeply from almost nothing.
 */
final class CutJumps {
  /** Within a spacing of a jump with this ratio of rigidities, errors fall at this order. */
  private static final double JUMP = 1.5;

  private static final double BESIDE = 1.7;

  /** Within so many spacings of ground that is so many times as stiff, they fall at this one. */
  private static final int STRONG_REACH = 5;

  private static final double STRONG_JUMP = 10;
  private static final double ON_SOFT_SIDE = 1.2;

  private CutJumps() {}

  /** The highest order to believe at a place, which is infinite if no jump is near. */
  static double order(Problem problem, Vec3 place, double spacing) {
    double own = rigidity(problem, place);
    double order = Double.POSITIVE_INFINITY;
    for (int side = 0; side < Bounds.SIDES && own > 0; side++) {
      Vec3 arm = Bounds.with(new Vec3(0, 0, 0), side / 2, Bounds.outward(side) * spacing);
      double[] line =
          IntStream.rangeClosed(0, STRONG_REACH)
              .mapToDouble(cells -> rigidity(problem, place.plus(arm.times(cells))))
              .toArray();
      if (line[1] > 0 && (line[1] > JUMP * own || own > JUMP * line[1])) {
        order = Math.min(order, BESIDE);
      }
      for (int n = 1; n < line.length && line[n - 1] > 0; n++) {
        order = line[n] > STRONG_JUMP * line[n - 1] ? ON_SOFT_SIDE : order;
      }
    }
    return order;
  }

  private static double rigidity(Problem problem, Vec3 place) {
    Material material = problem.model().at(problem.domain().bounds().nearest(place));
    return material.density() * material.vs() * material.vs();
  }
}
