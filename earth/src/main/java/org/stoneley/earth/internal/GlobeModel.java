package org.stoneley.earth.internal;

/**
 * The kind of {@link EarthModel} that fills a whole planet, which {@code planet.Planet} implements.
 * Positions are in metres from its centre, with z through the north pole.
 */
public non-sealed interface GlobeModel extends EarthModel {}
