package org.stoneley.waves.internal.kspace.plan;

import java.util.List;
import java.util.Set;
import org.stoneley.compute.internal.kernel.Axis;
import org.stoneley.compute.internal.kernel.Box;
import org.stoneley.earth.internal.Vec3;
import org.stoneley.waves.internal.kspace.basis.Cut;
import org.stoneley.waves.internal.kspace.physics.Grid;
import org.stoneley.waves.internal.kspace.physics.Layer;
import org.stoneley.waves.internal.kspace.physics.Setup;
import org.stoneley.waves.internal.kspace.physics.Volume;
import org.stoneley.waves.internal.method.ErrorBudget;
import org.stoneley.waves.internal.problem.InitialPressure;
import org.stoneley.waves.internal.problem.Problem;
import org.stoneley.waves.internal.problem.Source;

/**
 * A plan. Step n leaves the pressure at {@code time(n + 1)}, and the velocity half a step before.
 *
 * @param earlySteps those before time 0
 * @param layerCells the thickness of the absorbing layers along x, y and z
 * @param pointSources those that are not part of a surface
 * @param overlap that of local bases, or 0 for global transforms
 */
public record Design(
    Problem problem,
    Frame frame,
    Grid grid,
    int earlySteps,
    int steps,
    List<Layer> layers,
    List<Integer> layerCells,
    Sinc sources,
    Sinc receivers,
    PowerLawFit loss,
    List<Source> pointSources,
    int overlap,
    double longestStep,
    ErrorBudget errors,
    List<String> warnings) {

  /** The time after so many steps. */
  public double time(double steps) {
    return (steps - earlySteps) * grid.step();
  }

  /** What the solver of the rank with these points needs. Nothing is sampled until it is read. */
  public Setup setup(Box own) {
    InitialPressure initial = problem.initialPressure();
    Volume parity =
        frame.domain().freeTop()
            ? Volume.of(
                Set.of(Axis.Z),
                (_, _, z) -> Math.signum(frame.position(2, z) - frame.domain().low().z()))
            : Volume.uniform(1);
    return new Setup(
        grid,
        Averaging.of(problem, frame, own).medium(loss, parity),
        layers,
        new PointSources(this).injections(),
        initial == null
            ? null
            : Volume.of(
                    Set.copyOf(Cut.AXES),
                    (x, y, z) ->
                        initial.at(
                            new Vec3(
                                frame.position(0, x),
                                frame.position(1, y),
                                frame.folded(frame.position(2, z)))))
                .with(parity, (pressure, sign) -> pressure * sign));
  }
}
