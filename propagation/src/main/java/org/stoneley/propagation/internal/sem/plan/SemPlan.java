package org.stoneley.propagation.internal.sem.plan;

import java.util.List;
import java.util.Objects;
import java.util.SequencedMap;
import org.jspecify.annotations.Nullable;
import org.stoneley.earth.internal.EarthModel;
import org.stoneley.propagation.internal.method.ErrorBudget;
import org.stoneley.propagation.internal.method.Planning;
import org.stoneley.propagation.internal.problem.Problem;
import org.stoneley.propagation.internal.sem.physics.SemDiscretization;
import org.stoneley.propagation.internal.signal.TimeDispersion;

/**
 * The planned mesh, degree and time steps of a spectral-element run.
 *
 * @param choices what {@code --dry-run} shows of the mesh
 * @param coverage null in a plan that was built from a checkpoint
 * @param refill null if the model cannot change
 */
public record SemPlan(
    SemDecisions decisions,
    Problem problem,
    SemDiscretization discretization,
    ErrorBudget errors,
    SequencedMap<String, Object> choices,
    List<String> warnings,
    @Nullable SemCoverage coverage,
    @Nullable SemRefill refill) {
  public TimeDispersion time() {
    return decisions.time();
  }

  public int steps() {
    return decisions.steps();
  }

  /** The same mesh and steps in another model, which is within the problem's bounds. */
  public SemPlan withModel(EarthModel model) {
    SemRefill.Filled filled = Objects.requireNonNull(refill).fill(model);
    double planned = errors.causes().getOrDefault("averaging", 0.0);
    ErrorBudget changed = errors.with("averaging", Math.max(planned, filled.averaging()));
    return new SemPlan(
        decisions,
        problem,
        discretization.withMesh(filled.mesh()),
        changed,
        choices,
        Planning.warningsOfModel(warnings, errors, changed, refill.tolerance()),
        coverage,
        refill);
  }
}
