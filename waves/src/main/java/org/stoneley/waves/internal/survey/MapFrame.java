package org.stoneley.waves.internal.survey;

import java.io.Serializable;
import org.stoneley.base.Vec3;
import org.stoneley.formats.internal.geometry.FieldRecord.Point;

/**
 * Takes field coordinates into the domain.
 *
 * @param origin where x = y = z = 0
 * @param azimuth the direction of the x axis, in degrees clockwise from the map's north. The y axis
 *     points 90 degrees further round
 * @param onMap whether the coordinates are an easting and a northing. Otherwise they are x and y
 */
public record MapFrame(Point origin, double azimuth, boolean onMap) implements Serializable {
  /** Coordinates are x and y as they stand, and z is minus the elevation. */
  public static final MapFrame AS_GIVEN = new MapFrame(new Point(0, 0, 0), 0, false);

  /** Positions are rounded to a micrometre, lest a rotation move one just out of the domain. */
  private static final double PER_METRE = 1e6;

  public Vec3 toDomain(Point point) {
    double east = point.x() - origin.x();
    double north = point.y() - origin.y();
    double z = rounded(origin.elevation() - point.elevation());
    if (!onMap) {
      return new Vec3(east, north, z);
    }
    double cos = StrictMath.cos(Math.toRadians(azimuth));
    double sin = StrictMath.sin(Math.toRadians(azimuth));
    return new Vec3(rounded(north * cos + east * sin), rounded(east * cos - north * sin), z);
  }

  private static double rounded(double metres) {
    return Math.rint(metres * PER_METRE) / PER_METRE + 0.0;
  }
}
