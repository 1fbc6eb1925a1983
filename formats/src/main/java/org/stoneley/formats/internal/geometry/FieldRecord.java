package org.stoneley.formats.internal.geometry;

import java.io.Serializable;
import java.util.List;

/**
 * One shot as a file of geometry gives it.
 *
 * @param number the field record number (FFID)
 * @param groups each receiver once, however many components it has
 */
public record FieldRecord(int number, Point source, List<Group> groups) {
  /** In metres. In a map's coordinates, x is the easting and y the northing, as in SEG-Y. */
  public record Point(double x, double y, double elevation) implements Serializable {}

  /** What a receiver records, as far as the file says. */
  public enum Sensor {
    UNKNOWN,
    PRESSURE,
    VELOCITY,
    DISPLACEMENT,
    ACCELERATION
  }

  /** A receiver, with the channel of its first trace. */
  public record Group(int channel, Point position, Sensor sensor) {}
}
