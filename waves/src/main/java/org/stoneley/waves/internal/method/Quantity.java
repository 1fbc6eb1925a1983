package org.stoneley.waves.internal.method;

import java.util.Locale;

/** What a picture can show: the wavefield, or the material as the method sampled it. */
public enum Quantity {
  PRESSURE,
  VX,
  VY,
  VZ,
  VP,
  VS,
  DENSITY;

  /** The name in case files and in results. */
  public String key() {
    return name().toLowerCase(Locale.ROOT);
  }

  public String unit() {
    return this == PRESSURE ? "Pa" : this == DENSITY ? "kg/m3" : "m/s";
  }
}
