package org.stoneley.propagation.internal.fd.plan;

import java.util.List;
import org.stoneley.propagation.internal.fd.grid.Stencil;
import org.stoneley.propagation.internal.fd.physics.FdDiscretization;
import org.stoneley.propagation.internal.method.ErrorBudget;
import org.stoneley.propagation.internal.problem.Problem;
import org.stoneley.propagation.internal.signal.TimeDispersion;

/**
 * The planned grid, time step and absorbing layers of a finite-difference run: the planner's {@link
 * FdDecisions}, built on one model.
 *
 * @param tolerance the misfit that the plan aims at
 * @param errors those to expect in this model
 */
public record FdPlan(
    FdDecisions decisions,
    FdAnalysis analysis,
    FdResolution resolution,
    double tolerance,
    FdDiscretization discretization,
    ErrorBudget errors,
    List<String> warnings) {
  /** A second derivative at constant density, and else the grid's own. */
  public Stencil stencil() {
    return Stencil.of(
        decisions.form() == Form.CONSTANT_DENSITY ? Stencil.Kind.SECOND : Stencil.Kind.FIRST,
        decisions.stencil());
  }

  public TimeDispersion time() {
    return decisions.time();
  }

  public int steps() {
    return decisions.steps();
  }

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
