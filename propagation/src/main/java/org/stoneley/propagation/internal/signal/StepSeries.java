package org.stoneley.propagation.internal.signal;

/**
 * A value for each time step.
 *
 * @param lag the time of value n is that after n + lag steps
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared.
public record StepSeries(double[] values, double lag) {}
