package org.stoneley.waves.internal.method;

/** What a picture can show: the wavefield, or the material as the method sampled it. */
public enum Quantity {
  PRESSURE,
  VX,
  VY,
  VZ,
  VP,
  VS,
  DENSITY
}
