package org.stoneley.propagation.internal.method;

import org.stoneley.propagation.internal.problem.Maps;

/**
 * What a run has gathered, in SI units, x fastest. A map of the ground has one point along z, and
 * that coordinate means nothing.
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared.
public record FieldMap(Maps.Kind kind, Lattice lattice, float[] values) {}
