package org.stoneley.waves.internal.sem.plan;

import java.util.List;
import java.util.SequencedMap;
import org.stoneley.waves.internal.problem.Problem;
import org.stoneley.waves.internal.sem.physics.Setting;
import org.stoneley.waves.internal.signal.TimeDispersion;

/**
 * A planned run.
 *
 * @param details what {@code --dry-run} shows of the mesh and of the errors
 */
public record Design(
    Problem problem,
    Setting setting,
    TimeDispersion time,
    int steps,
    double expectedError,
    SequencedMap<String, Object> details,
    List<String> warnings) {}
