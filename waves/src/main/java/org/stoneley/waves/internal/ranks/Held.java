package org.stoneley.waves.internal.ranks;

import org.stoneley.compute.internal.kernel.Field;
import org.stoneley.compute.internal.kernel.Shape;

/** The part of a field that one rank holds, and the shape of all of it. */
record Held(Field local, Shape whole) {}
