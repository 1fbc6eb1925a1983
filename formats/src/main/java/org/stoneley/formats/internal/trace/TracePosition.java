package org.stoneley.formats.internal.trace;

/**
 * A point in metres: x north, y east, z down.
 *
 * @param geographic whether x and y are instead a latitude and a longitude in degrees
 */
public record TracePosition(double x, double y, double z, boolean geographic) {
  public TracePosition(double x, double y, double z) {
    this(x, y, z, false);
  }
}
