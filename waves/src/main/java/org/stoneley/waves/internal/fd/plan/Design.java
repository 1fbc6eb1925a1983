package org.stoneley.waves.internal.fd.plan;

import java.util.List;
import org.stoneley.waves.internal.fd.grid.Stencil;
import org.stoneley.waves.internal.fd.physics.Setting;
import org.stoneley.waves.internal.method.ErrorBudget;
import org.stoneley.waves.internal.signal.TimeDispersion;

/**
 * Everything that the planner chose.
 *
 * @param stencil a second derivative at constant density, and else the grid's own
 * @param stabilityLimit the longest stable step, in seconds
 * @param nanosecondsAStep on one core
 */
public record Design(
    Survey survey,
    Setting setting,
    Stencil stencil,
    TimeDispersion time,
    int steps,
    double stabilityLimit,
    double nanosecondsAStep,
    ErrorBudget errors,
    List<String> warnings) {}
