package org.stoneley.propagation.internal.method;

import org.stoneley.propagation.internal.problem.Maps;

/**
 * A map that a run has gathered over its steps, such as peak ground velocity or rms pressure, in SI
 * units with x fastest. A map of the ground has one point along z, and that coordinate means
 * nothing.
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared.
public record FieldMap(Maps.Kind kind, Lattice lattice, float[] values) {}
