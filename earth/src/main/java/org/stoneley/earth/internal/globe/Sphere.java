package org.stoneley.earth.internal.globe;

import java.util.List;
import java.util.stream.IntStream;
import org.stoneley.base.Vec3;

/** Angles and directions on the unit sphere. Angles are in radians. */
public final class Sphere {
  private Sphere() {}

  public static double angle(Vec3 a, Vec3 b) {
    return Math.atan2(a.cross(b).length(), a.dot(b));
  }

  /** East at a point. At a pole it is that of longitude 0. */
  public static Vec3 east(Vec3 point) {
    return point.x() == 0 && point.y() == 0
        ? new Vec3(0, 1, 0)
        : new Vec3(-point.y(), point.x(), 0).unit();
  }

  public static Vec3 north(Vec3 point) {
    return point.unit().cross(east(point));
  }

  /** The direction in which a great circle leaves one point for another: north, if all do. */
  public static Vec3 heading(Vec3 from, Vec3 to) {
    Vec3 pole = from.unit().cross(to.unit());
    return pole.length() < 1e-12 ? north(from) : pole.cross(from).unit();
  }

  /** Clockwise from north, from 0 to 2π. */
  public static double azimuth(Vec3 from, Vec3 to) {
    double azimuth = Math.atan2(east(from).dot(to), north(from).dot(to));
    return azimuth < 0 ? azimuth + 2 * Math.PI : azimuth;
  }

  /** The unit vector reached by going an angle along a heading. */
  public static Vec3 along(Vec3 from, Vec3 heading, double angle) {
    return from.unit().times(Math.cos(angle)).plus(heading.times(Math.sin(angle)));
  }

  /** The unit vector reached by going so far north and east in one straight move. */
  public static Vec3 moved(Vec3 from, double north, double east) {
    Vec3 move = north(from).times(north).plus(east(from).times(east));
    return along(from, move.unit(), move.length());
  }

  /** Directions that cover the sphere evenly, on a Fibonacci spiral. */
  public static List<Vec3> spread(int count) {
    return IntStream.range(0, count)
        .mapToObj(i -> {
          double z = 1 - (2 * i + 1.0) / count;
          double across = Math.sqrt(1 - z * z);
          double turn = i * Math.PI * (3 - Math.sqrt(5));
          return new Vec3(across * Math.cos(turn), across * Math.sin(turn), z);
        })
        .toList();
  }
}
