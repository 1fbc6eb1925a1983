package org.stoneley.earth.internal.radial;

/** What a TauP table describes. */
enum Body {
  /** The top of the Earth, below which lies ak135. */
  EARTH,
  /** A whole planet, whose centre is the last row, as TauP always takes it. */
  PLANET,
  UNKNOWN
}
