package org.stoneley.cli.internal.plot;

import java.util.List;
import java.util.stream.Stream;
import org.stoneley.earth.internal.Vec3;
import org.stoneley.earth.internal.globe.Figure;
import org.stoneley.tomography.internal.picks.Position;

/** The part of the globe that an inversion's maps show, in degrees. */
record MapWindow(double south, double north, double west, double east) {
  private static final MapWindow GLOBE = new MapWindow(-90, 90, -180, 180);

  /** The stations and, unless they are teleseismic, the events: whichever of the two lie closer. */
  static MapWindow around(List<Position> stations, List<Position> events) {
    MapWindow ofStations = around(stations);
    MapWindow ofEvents = around(events);
    MapWindow both = around(Stream.concat(stations.stream(), events.stream()).toList());
    MapWindow smaller = ofStations.size() <= ofEvents.size() ? ofStations : ofEvents;
    return both.size() < 2 * smaller.size() ? both : smaller;
  }

  private static MapWindow around(List<Position> points) {
    Vec3 sum =
        points.stream()
            .map(point -> point.point(Figure.SPHERE))
            .reduce(new Vec3(0, 0, 0), Vec3::plus);
    double middle = Figure.SPHERE.longitude(sum);
    double[] north = points.stream().mapToDouble(Position::latitude).sorted().toArray();
    double[] east =
        points.stream()
            .mapToDouble(point -> middle + Math.IEEEremainder(point.longitude() - middle, 360))
            .sorted()
            .toArray();
    // A few far points should not shrink the rest.
    int first = north.length / 100;
    int last = north.length - 1 - first;
    double margin = 0.01 + 0.12 * Math.max(north[last] - north[first], east[last] - east[first]);
    MapWindow window =
        new MapWindow(
            Math.max(-90, north[first] - margin),
            Math.min(90, north[last] + margin),
            east[first] - margin,
            east[last] + margin);
    return window.east - window.west > 240 ? GLOBE : window;
  }

  boolean isGlobe() {
    return equals(GLOBE);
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
  Vec3 direction(Figure figure, double right, double down) {
    return figure.direction(north + down * (south - north), west + right * (east - west));
  }
}
