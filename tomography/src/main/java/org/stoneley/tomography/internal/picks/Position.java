package org.stoneley.tomography.internal.picks;

import java.io.Serializable;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.stoneley.base.Vec3;
import org.stoneley.earth.internal.globe.ReferenceEllipsoid;
import org.stoneley.earth.internal.globe.Sphere;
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

  /** The position so many km north, east and down from this one. */
  public Position moved(double north, double east, double down, ReferenceEllipsoid ellipsoid) {
    Vec3 point = point(ellipsoid);
    Vec3 to = Sphere.moved(point, north / point.length(), east / point.length());
    return new Position(ellipsoid.latitude(to), ellipsoid.longitude(to), depth + down);
  }

  public Position atDepth(double km) {
    return new Position(latitude, longitude, km);
  }

  /** Latitude, longitude and depth as tables give them. With no position the cells are empty. */
  public static Stream<String> cells(@Nullable Position at) {
    return cells(at, 0);
  }

  /** The same with so many more decimals than those that give a metre. */
  public static Stream<String> cells(@Nullable Position at, int finer) {
    return at == null
        ? Stream.of("", "", "")
        : Stream.of(
            TableWriter.fixed(at.latitude, 5 + finer),
            TableWriter.fixed(at.longitude, 5 + finer),
            TableWriter.fixed(at.depth, 3 + finer));
  }
}
