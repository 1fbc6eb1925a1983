package org.stoneley.propagation.internal.signal;

/**
 * A receiver's time series as a solver recorded it, with a value for each time step, before it is
 * resampled for output.
 *
 * @param lag the time of value n is that after n + lag steps
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared.
public record StepSeries(double[] values, double lag) {}
