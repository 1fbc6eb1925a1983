package org.stoneley.waves.internal.sem.plan;

import java.util.List;
import java.util.SequencedMap;
import org.stoneley.waves.internal.method.ErrorBudget;
import org.stoneley.waves.internal.problem.Problem;
import org.stoneley.waves.internal.sem.physics.Setting;
import org.stoneley.waves.internal.signal.TimeDispersion;

/**
 * A planned run.
 *
 * @param choices what {@code --dry-run} shows of the mesh
 */
public record SemPlan(
    Problem problem,
    Setting setting,
    TimeDispersion time,
    int steps,
    ErrorBudget errors,
    SequencedMap<String, Object> choices,
    List<String> warnings) {}
