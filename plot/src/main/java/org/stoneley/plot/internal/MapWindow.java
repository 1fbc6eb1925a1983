package org.stoneley.plot.internal;

import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;
import org.stoneley.base.Vec3;
import org.stoneley.earth.internal.globe.ReferenceEllipsoid;
import org.stoneley.tomography.internal.picks.Position;

/** The part of the globe that an inversion's maps show, in degrees. */
record MapWindow(double south, double north, double west, double east) {
  private static final MapWindow GLOBE = new MapWindow(-90, 90, -180, 180);

  /** An event within so many degrees of the network's window is local to it. */
  private static final double LOCAL = 3;

  /**
   * Every station, and every event unless that would double the window's size. It then holds the
   * local events, but for the furthest hundredth.
   */
  static MapWindow around(List<Position> stations, List<Position> events) {
    MapWindow network = around(stations);
    MapWindow both = around(Stream.concat(stations.stream(), events.stream()).toList());
    if (both.size() < 2 * network.size()) {
      return both;
    }
    List<Position> local =
        events.stream()
            .filter(event -> network.distance(event) < LOCAL)
            .sorted(Comparator.comparingDouble(network::distance))
            .toList();
    return around(
        Stream.concat(stations.stream(), local.stream().limit(local.size() - local.size() / 100))
            .toList());
  }

  private static MapWindow around(List<Position> points) {
    Vec3 sum =
        points.stream()
            .map(point -> point.point(ReferenceEllipsoid.SPHERE))
            .reduce(new Vec3(0, 0, 0), Vec3::plus);
    double middle = ReferenceEllipsoid.SPHERE.longitude(sum);
    double[] north = points.stream().mapToDouble(Position::latitude).sorted().toArray();
    double[] east =
        points.stream()
            .mapToDouble(point -> middle + Math.IEEEremainder(point.longitude() - middle, 360))
            .sorted()
            .toArray();
    int last = north.length - 1;
    double margin = 0.01 + 0.08 * Math.max(north[last] - north[0], east[last] - east[0]);
    MapWindow window =
        new MapWindow(
            Math.max(-90, north[0] - margin),
            Math.min(90, north[last] + margin),
            east[0] - margin,
            east[last] + margin);
    return window.east - window.west > 240 ? GLOBE : window;
  }

  boolean isGlobe() {
    return equals(GLOBE);
  }

  boolean contains(Position point) {
    return distance(point) == 0;
  }

  /** Roughly how many degrees a point lies outside. */
  private double distance(Position point) {
    double longitude = unwrap(point.longitude());
    return Math.hypot(
        point.latitude() - Math.clamp(point.latitude(), south, north),
        (longitude - Math.clamp(longitude, west, east))
            * Math.cos(Math.toRadians(point.latitude())));
  }

  /** Width over height on the ground. */
  double aspect() {
    return (east - west) * Math.cos(Math.toRadians((south + north) / 2)) / (north - south);
  }

  double size() {
    return (north - south) * Math.max(1, aspect());
  }

  /** A longitude as it lies in the window. */
  double unwrap(double longitude) {
    return (west + east) / 2 + Math.IEEEremainder(longitude - (west + east) / 2, 360);
  }

  /** The direction at parts of the width and of the height, from the top left. */
  Vec3 direction(ReferenceEllipsoid ellipsoid, double right, double down) {
    return ellipsoid.direction(north + down * (south - north), west + right * (east - west));
  }
}
