package org.stoneley.propagation.internal.fd.plan;

import java.util.List;
import org.stoneley.propagation.internal.fd.grid.Stencil;
import org.stoneley.propagation.internal.fd.physics.FdDiscretization;
import org.stoneley.propagation.internal.method.ErrorBudget;
import org.stoneley.propagation.internal.problem.Problem;
import org.stoneley.propagation.internal.signal.TimeDispersion;

/**
 * Everything that the planner chose.
 *
 * @param tolerance the misfit that the plan aims at
 * @param stencil a second derivative at constant density, and else the grid's own
 * @param stabilityLimit the longest stable step, in seconds
 * @param nanosecondsAStep on one core
 */
public record FdPlan(
    FdAnalysis analysis,
    FdResolution resolution,
    double tolerance,
    FdDiscretization discretization,
    Stencil stencil,
    TimeDispersion time,
    int steps,
    double stabilityLimit,
    double nanosecondsAStep,
    ErrorBudget errors,
    List<String> warnings) {
  /** Whether a shot's receivers, however near its sources, err no more than the plan allows. */
  public boolean resolvesNearField(Problem shot) {
    double allowed =
        Math.max(
            1.01 * errors.causes().getOrDefault("near_field", 0.0),
            ResolutionSearch.GRID_SHARE * tolerance / 2);
    return new FdNearField(analysis, shot).error(resolution.spacing(), resolution.grading())
        <= allowed;
  }
}
