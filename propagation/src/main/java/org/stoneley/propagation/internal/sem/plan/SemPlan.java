package org.stoneley.propagation.internal.sem.plan;

import java.util.List;
import java.util.SequencedMap;
import org.stoneley.propagation.internal.method.ErrorBudget;
import org.stoneley.propagation.internal.problem.Problem;
import org.stoneley.propagation.internal.sem.physics.SemDiscretization;
import org.stoneley.propagation.internal.signal.TimeDispersion;

/**
 * The planned mesh, degree and time steps of a spectral-element run.
 *
 * @param choices what {@code --dry-run} shows of the mesh
 */
public record SemPlan(
    Problem problem,
    SemDiscretization discretization,
    TimeDispersion time,
    int steps,
    ErrorBudget errors,
    SequencedMap<String, Object> choices,
    List<String> warnings) {}
