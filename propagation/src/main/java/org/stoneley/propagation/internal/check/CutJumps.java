package org.stoneley.propagation.internal.check;

import org.stoneley.base.Bounds;
import org.stoneley.base.Vec3;
import org.stoneley.earth.internal.Material;
import org.stoneley.propagation.internal.problem.Problem;

/**
 * The order of convergence on the soft side of a strong jump in rigidity that cuts a grid's cells.
 * Averaging moves such a jump by a share of a cell. That shows far into the soft ground, where the
 * motion grows steeply from almost nothing.
 */
final class CutJumps {
  /**
   * Within so many spacings of ground that is so many times as stiff, errors fall at this order.
   */
  private static final int STRONG_REACH = 5;

  private static final double STRONG_JUMP = 10;
  private static final double ON_SOFT_SIDE = 1.2;

  private CutJumps() {}

  /** The highest order to believe at a place, which is infinite if no jump is near. */
  static double order(Problem problem, Vec3 place, double spacing) {
    for (int side = 0; side < Bounds.SIDES; side++) {
      Vec3 arm = Bounds.with(new Vec3(0, 0, 0), side / 2, Bounds.outward(side) * spacing);
      double nearer = rigidity(problem, place);
      for (int cells = 1; cells <= STRONG_REACH && nearer > 0; cells++) {
        double further = rigidity(problem, place.plus(arm.times(cells)));
        if (further > STRONG_JUMP * nearer) {
          return ON_SOFT_SIDE;
        }
        nearer = further;
      }
    }
    return Double.POSITIVE_INFINITY;
  }

  private static double rigidity(Problem problem, Vec3 place) {
    Material material = problem.model().at(problem.domain().bounds().nearest(place));
    return material.density() * material.vs() * material.vs();
  }
}
