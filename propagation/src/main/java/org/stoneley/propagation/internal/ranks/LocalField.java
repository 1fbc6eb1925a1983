package org.stoneley.propagation.internal.ranks;

import org.stoneley.compute.internal.kernel.Field;
import org.stoneley.compute.internal.kernel.Shape;

/** The part of a field that one rank holds, and the shape of all of it. */
record LocalField(Field local, Shape whole) {}
