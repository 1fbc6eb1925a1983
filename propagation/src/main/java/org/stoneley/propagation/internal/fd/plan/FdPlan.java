package org.stoneley.propagation.internal.fd.plan;

import java.util.List;
import org.stoneley.propagation.internal.fd.grid.Stencil;
import org.stoneley.propagation.internal.fd.physics.FdDiscretization;
import org.stoneley.propagation.internal.method.ErrorBudget;
import org.stoneley.propagation.internal.signal.TimeDispersion;

/**
 * Everything that the planner chose.
 *
 * @param stencil a second derivative at constant density, and else the grid's own
 * @param stabilityLimit the longest stable step, in seconds
 * @param nanosecondsAStep on one core
 */
public record FdPlan(
    FdAnalysis analysis,
    FdDiscretization discretization,
    Stencil stencil,
    TimeDispersion time,
    int steps,
    double stabilityLimit,
    double nanosecondsAStep,
    ErrorBudget errors,
    List<String> warnings) {}
