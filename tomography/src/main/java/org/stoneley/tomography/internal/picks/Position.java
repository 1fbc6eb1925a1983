package org.stoneley.tomography.internal.picks;

import java.io.Serializable;
import org.stoneley.earth.internal.Vec3;
import org.stoneley.earth.internal.globe.Figure;

/** A geographic latitude and a longitude in degrees, and a depth below sea level in km. */
public record Position(double latitude, double longitude, double depth) implements Serializable {
  public static Position of(Vec3 point, Figure figure) {
    return new Position(figure.latitude(point), figure.longitude(point), figure.depth(point));
  }

  public Vec3 point(Figure figure) {
    return figure.point(latitude, longitude, depth);
  }
}
