package org.stoneley.earth.internal.radial;

/** Whether a TauP velocity table describes the top of the Earth or a whole planet. */
enum Body {
  /** The top of the Earth, below which lies ak135. */
  EARTH,
  /** A whole planet, whose centre is the last row, as TauP always takes it. */
  PLANET,
  UNKNOWN
}
