package org.stoneley.tomography.internal.picks;

import java.io.Serializable;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.stoneley.base.Vec3;
import org.stoneley.earth.internal.globe.ReferenceEllipsoid;
import org.stoneley.formats.internal.table.TableWriter;

/** A geographic latitude and a longitude in degrees, and a depth below sea level in km. */
public record Position(double latitude, double longitude, double depth) implements Serializable {
  public static Position of(Vec3 point, ReferenceEllipsoid ellipsoid) {
    return new Position(
        ellipsoid.latitude(point), ellipsoid.longitude(point), ellipsoid.depth(point));
  }

  public Vec3 point(ReferenceEllipsoid ellipsoid) {
    return ellipsoid.point(latitude, longitude, depth);
  }

  /** Latitude, longitude and depth as tables give them. With no position the cells are empty. */
  public static Stream<String> cells(@Nullable Position at) {
    return at == null
        ? Stream.of("", "", "")
        : Stream.of(
            TableWriter.fixed(at.latitude, 5),
            TableWriter.fixed(at.longitude, 5),
            TableWriter.fixed(at.depth, 3));
  }
}
