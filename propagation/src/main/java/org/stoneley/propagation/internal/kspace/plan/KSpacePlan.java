package org.stoneley.propagation.internal.kspace.plan;

import java.util.List;
import java.util.Set;
import org.stoneley.base.Vec3;
import org.stoneley.compute.internal.kernel.Axis;
import org.stoneley.compute.internal.kernel.Box;
import org.stoneley.propagation.internal.kspace.basis.GridPartition;
import org.stoneley.propagation.internal.kspace.physics.GridValues;
import org.stoneley.propagation.internal.kspace.physics.KSpaceDiscretization;
import org.stoneley.propagation.internal.kspace.physics.KSpaceGrid;
import org.stoneley.propagation.internal.kspace.physics.SplitFieldPml;
import org.stoneley.propagation.internal.method.ErrorBudget;
import org.stoneley.propagation.internal.problem.InitialPressure;
import org.stoneley.propagation.internal.problem.Problem;

/**
 * The planned grid, steps, PML and point operators of a k-space run. Step n leaves the pressure at
 * {@code time(n + 1)}, and the velocity half a step before.
 *
 * @param earlySteps those before time 0
 * @param layerCells the thickness of the absorbing layers along x, y and z
 * @param overlap that of local bases, or 0 for global transforms
 */
public record KSpacePlan(
    Problem problem,
    GridExtent frame,
    KSpaceGrid grid,
    int earlySteps,
    int steps,
    List<SplitFieldPml> pmls,
    List<Integer> layerCells,
    BandLimitedPoint sources,
    BandLimitedPoint receivers,
    PowerLawFit loss,
    int overlap,
    double longestStep,
    ErrorBudget errors,
    List<String> warnings) {

  /** The same grid and steps for one shot in some model. */
  public KSpacePlan forShot(Problem shot) {
    return with(shot, errors, warnings);
  }

  KSpacePlan with(Problem shot, ErrorBudget expected, List<String> doubts) {
    return new KSpacePlan(
        shot,
        frame,
        grid,
        earlySteps,
        steps,
        pmls,
        layerCells,
        sources,
        receivers,
        loss,
        overlap,
        longestStep,
        expected,
        doubts);
  }

  /** The time after so many steps. */
  public double time(double steps) {
    return (steps - earlySteps) * grid.step();
  }

  /** What the solver of the rank with these points needs. Nothing is sampled until it is read. */
  public KSpaceDiscretization setup(Box own) {
    InitialPressure initial = problem.initialPressure();
    GridValues parity =
        frame.domain().freeTop()
            ? GridValues.of(
                Set.of(Axis.Z),
                (_, _, z) -> Math.signum(frame.position(2, z) - frame.domain().low().z()))
            : GridValues.uniform(1);
    return new KSpaceDiscretization(
        grid,
        KSpaceAveraging.of(problem, frame, own).medium(loss, parity, problem.bounds().isPresent()),
        pmls,
        new PointSources(this).injections(),
        initial == null
            ? null
            : GridValues.of(
                    Set.copyOf(GridPartition.AXES),
                    (x, y, z) ->
                        initial.at(
                            new Vec3(
                                frame.position(0, x),
                                frame.position(1, y),
                                frame.folded(frame.position(2, z)))))
                .with(parity, (pressure, sign) -> pressure * sign));
  }
}
