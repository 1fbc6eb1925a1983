package org.stoneley.propagation.internal.method;

import java.util.List;

/**
 * The size, resolution, time steps and expected error of a plan, in a form that all methods share.
 *
 * @param points grid points or elements, absorbing layers included
 * @param spacing the typical distance between points, in metres
 * @param order 0 for a spectral method
 * @param startTime that before the first step, which is negative if a wavelet starts early
 * @param channels how many raw samples the solver records in a step
 * @param errors the misfit that the method's analysis of its own error predicts
 * @param warnings what users should know before the run, a sentence each
 */
public record PlanSummary(
    long points,
    double spacing,
    int order,
    double startTime,
    double timeStep,
    int steps,
    int channels,
    ErrorBudget errors,
    List<String> warnings) {}
