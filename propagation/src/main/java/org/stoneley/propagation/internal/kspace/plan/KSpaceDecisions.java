package org.stoneley.propagation.internal.kspace.plan;

import java.util.List;
import org.stoneley.base.Vec3;
import org.stoneley.propagation.internal.kspace.physics.SplitFieldPml;
import org.stoneley.propagation.internal.method.ErrorBudget;
import org.stoneley.propagation.internal.problem.Problem;

/**
 * Everything that the k-space planner chose (grid, time step and PML), as plain values. Checkpoints
 * store them, so the names here and in the records within are part of their format.
 *
 * @param axes the points and the absorbing layers along x, y and z
 * @param origin the place of the first pressure
 * @param referenceSpeed the speed at which the k-space correction is exact
 * @param earlySteps those before time 0
 * @param overlap that of local bases, or 0 for global transforms
 * @param longestStep the longest that is stable, in seconds
 */
public record KSpaceDecisions(
    List<Period> axes,
    Vec3 origin,
    double spacing,
    double referenceSpeed,
    double step,
    int earlySteps,
    int steps,
    BandLimitedPoint sources,
    BandLimitedPoint receivers,
    PowerLawFit loss,
    int overlap,
    double longestStep,
    ErrorBudget errors,
    List<String> warnings) {
  /**
   * A periodic axis with a PML at each end, whose damping grows as a power of the depth in it.
   *
   * @param layerCells the thickness of each
   * @param damping at its outer edge, in nepers a step
   */
  public record Period(int points, double layerCells, double damping, int power) {
    SplitFieldPml pml() {
      return SplitFieldPml.of(
          points,
          x ->
              damping
                  * StrictMath.pow(
                      Math.max(0, 1 - Math.min(x + 0.5, points - 0.5 - x) / layerCells), power));
    }
  }

  /** The plan of one shot. */
  public KSpacePlan build(Problem shot) {
    return new KSpacePlan(this, shot, errors, warnings);
  }
}
