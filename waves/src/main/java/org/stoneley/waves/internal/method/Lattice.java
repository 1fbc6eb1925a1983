package org.stoneley.waves.internal.method;

import org.stoneley.earth.internal.Vec3;

/** Evenly spaced points for a picture: a volume, or a slice where one count is 1. */
public record Lattice(Vec3 origin, Vec3 spacing, int nx, int ny, int nz) {}
