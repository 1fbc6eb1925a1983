package org.stoneley.waves.internal.survey;

import static org.stoneley.base.internal.Numbers.number;
import static org.stoneley.base.internal.Numbers.show;

import java.util.Comparator;
import java.util.DoubleSummaryStatistics;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.stoneley.formats.BadInputException;
import org.stoneley.formats.internal.geometry.FieldGeometry;
import org.stoneley.formats.internal.geometry.FieldRecord;
import org.stoneley.formats.internal.geometry.FieldRecord.Point;

/** Judges whether field geometry lies along the x axis of a 2D case, and says what does not. */
public final class FieldLine {
  private FieldLine() {}

  /**
   * Refuses points that no line along x passes within {@code allowed} metres of. The message tells
   * a crooked line from a straight one that runs another way.
   */
  public static void requireAlongX(FieldGeometry geometry, MapFrame frame, double allowed) {
    if (halfWidth(geometry, frame) <= allowed) {
      return;
    }
    MapFrame fitted = fitted(geometry);
    double stray = halfWidth(geometry, fitted);
    String along =
        "origin = { easting = %s, northing = %s } and azimuth = %s"
            .formatted(
                number(fitted.origin().x()), number(fitted.origin().y()), number(fitted.azimuth()));
    if (stray <= allowed) {
      throw new BadInputException(
          "the case is 2D, and the line does not run along its x axis. To count x along the line from one end, give %s."
              .formatted(along));
    }
    throw new BadInputException(
        "the case is 2D, and the line is crooked: its shots and receivers lie up to %s m to either side of a straight line. Give the domain a y. Or move them onto that line, which shortens their offsets, with max_crossline = %s, %s."
            .formatted(show(stray, 3), number(Math.ceil(stray)), along));
  }

  private static double halfWidth(FieldGeometry geometry, MapFrame frame) {
    DoubleSummaryStatistics y =
        points(geometry).mapToDouble(point -> frame.toDomain(point).y()).summaryStatistics();
    return (y.getMax() - y.getMin()) / 2;
  }

  /** The frame along the points' principal axis, in which all x are positive. */
  private static MapFrame fitted(FieldGeometry geometry) {
    Point first = geometry.record(0).source();
    double[] sums = new double[6];
    points(geometry)
        .forEach(point -> {
          double east = point.x() - first.x();
          double north = point.y() - first.y();
          double[] terms = {1, east, north, east * east, north * north, east * north};
          for (int k = 0; k < terms.length; k++) {
            sums[k] += terms[k];
          }
        });
    double eastEast = sums[3] - sums[1] * sums[1] / sums[0];
    double northNorth = sums[4] - sums[2] * sums[2] / sums[0];
    double eastNorth = sums[5] - sums[1] * sums[2] / sums[0];
    double degrees = Math.toDegrees(Math.atan2(2 * eastNorth, northNorth - eastEast) / 2);
    double azimuth = Math.rint(1e4 * (degrees < 0 ? degrees + 180 : degrees)) / 1e4;
    MapFrame turned = new MapFrame(first, azimuth, true);
    Point end =
        points(geometry)
            .min(Comparator.comparingDouble(point -> turned.toDomain(point).x()))
            .orElseThrow();
    return new MapFrame(end, azimuth, true);
  }

  private static Stream<Point> points(FieldGeometry geometry) {
    return IntStream.range(0, geometry.count())
        .mapToObj(geometry::record)
        .flatMap(record ->
            Stream.concat(
                Stream.of(record.source()),
                record.groups().stream().map(FieldRecord.Group::position)));
  }
}
