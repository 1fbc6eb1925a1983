package org.stoneley.formats.internal.trace;

/** A point in metres: x north, y east, z down. */
public record Position(double x, double y, double z) {}
