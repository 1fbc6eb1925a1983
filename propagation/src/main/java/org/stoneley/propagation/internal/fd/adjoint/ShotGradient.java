package org.stoneley.propagation.internal.fd.adjoint;

import java.util.Map;
import org.stoneley.earth.Property;

/**
 * The derivatives of a function of one shot's traces.
 *
 * @param byModel by each parameter, at each of the model's samples
 * @param illumination for each parameter, the energy that a unit change of each sample would
 *     scatter
 * @param byWavelet by each sample of a change that is added to the wavelet of every source
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared.
public record ShotGradient(
    Map<Property, float[]> byModel, Map<Property, float[]> illumination, float[] byWavelet) {}
