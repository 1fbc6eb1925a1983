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
import org.stoneley.propagation.internal.method.ErrorBudget;
import org.stoneley.propagation.internal.problem.InitialPressure;
import org.stoneley.propagation.internal.problem.Problem;

/**
 * The planned grid, steps, PML and point operators of a k-space run. Step n leaves the pressure at
 * {@code time(n + 1)}, and the velocity half a step before.
 *
 * @param errors those to expect in this problem's model
 */
public record KSpacePlan(
    KSpaceDecisions decisions, Problem problem, ErrorBudget errors, List<String> warnings) {
  /** The same grid and steps for one shot in some model. */
  public KSpacePlan forShot(Problem shot) {
    return new KSpacePlan(decisions, shot, errors, warnings);
  }

  public GridExtent frame() {
    return new GridExtent(problem.domain(), box(), decisions.origin(), decisions.spacing());
  }

  public KSpaceGrid grid() {
    double h = decisions.spacing();
    return new KSpaceGrid(box(), new Vec3(h, h, h), decisions.step(), decisions.referenceSpeed());
  }

  private Box box() {
    List<KSpaceDecisions.Period> axes = decisions.axes();
    return Box.of(axes.get(0).points(), axes.get(1).points(), axes.get(2).points());
  }

  public int steps() {
    return decisions.steps();
  }

  public int earlySteps() {
    return decisions.earlySteps();
  }

  public BandLimitedPoint sources() {
    return decisions.sources();
  }

  public BandLimitedPoint receivers() {
    return decisions.receivers();
  }

  /** The time after so many steps. */
  public double time(double steps) {
    return (steps - decisions.earlySteps()) * decisions.step();
  }

  /** What the solver of the rank with these points needs. Nothing is sampled until it is read. */
  public KSpaceDiscretization setup(Box own) {
    InitialPressure initial = problem.initialPressure();
    GridExtent frame = frame();
    GridValues parity =
        frame.domain().freeTop()
            ? GridValues.of(
                Set.of(Axis.Z),
                (_, _, z) -> Math.signum(frame.position(2, z) - frame.domain().low().z()))
            : GridValues.uniform(1);
    return new KSpaceDiscretization(
        grid(),
        KSpaceAveraging.of(problem, frame, own)
            .medium(decisions.loss(), parity, problem.bounds().isPresent()),
        decisions.axes().stream().map(KSpaceDecisions.Period::pml).toList(),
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
