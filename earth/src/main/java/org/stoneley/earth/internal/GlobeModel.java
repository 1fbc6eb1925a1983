package org.stoneley.earth.internal;

/**
 * A whole planet, which {@code planet.Planet} is. Positions are in metres from its centre, with z
 * through the north pole.
 */
public non-sealed interface GlobeModel extends EarthModel {}
