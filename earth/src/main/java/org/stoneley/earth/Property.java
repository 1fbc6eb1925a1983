package org.stoneley.earth;

import java.util.Locale;

/**
 * A property of a material. Each has the meaning of the case file's key of the same name.
 *
 * {@snippet :
 * VelocityModel next = model.with(Property.VP, updated);
 * }
 */
public enum Property {
  /** The P speed in m/s: along the axis of symmetry, if there is one. */
  VP,
  /** The S speed in m/s, or 0 in a fluid, which is the default. */
  VS,
  /** In kg/m³. */
  DENSITY,
  /** The quality factor of P waves. The default is infinite. */
  QP,
  /** The quality factor of S waves. The default is infinite. */
  QS,
  /** A fluid's B/A. */
  NONLINEARITY,
  /** The factor of a fluid's power law of absorption, in dB / (MHz^y cm). */
  ABSORPTION,
  /** Thomsen's ε. */
  EPSILON,
  /** Thomsen's δ. */
  DELTA,
  /** Thomsen's γ. */
  GAMMA,
  /** The angle from the vertical to the axis of symmetry, in degrees. */
  TILT,
  /** The direction of that axis's lower end, in degrees clockwise from north. */
  AZIMUTH;

  /** The key in case files. */
  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}
