package org.stoneley.plot.internal;

import java.awt.Color;
import java.awt.Rectangle;
import java.awt.geom.Line2D;
import java.awt.geom.Point2D;
import java.awt.image.BufferedImage;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.stoneley.base.Vec3;
import org.stoneley.base.internal.Numbers;
import org.stoneley.earth.internal.globe.ReferenceEllipsoid;
import org.stoneley.earth.internal.globe.Sphere;
import org.stoneley.tomography.Location;
import org.stoneley.tomography.Place;
import org.stoneley.tomography.Relocator;

/**
 * A catalogue before and after relocation. Each has a map, and sections along and across the
 * events' longest extent, all at true scale. A last map shows the stations.
 */
public final class RelocationPlot {
  private static final int SIDE = 400;
  private static final Color EVENT = new Color(0x10306a);
  private static final Color KEPT = Color.GRAY;
  private static final Color ERROR = new Color(0xd65a45);

  /**
   * The views leave out this part of the events at either end of an axis, so that strays do not
   * shrink them.
   */
  private static final double STRAYS = 0.01;

  /** An event in km north and east of the middle, and down from sea level. */
  private record Mark(Vec3 before, Vec3 after, Location location) {}

  /** The directions of a panel's two axes. */
  private record View(String title, String across, Vec3 right, String down, Vec3 lower) {}

  private final List<Mark> marks = new ArrayList<>();
  private final Place middle;

  private RelocationPlot(Relocator.Result result) {
    List<Location> events = result.events();
    List<Optional<Place>> starts = result.starts();
    Vec3 sum =
        events.stream()
            .flatMap(event -> event.hypocentre().stream())
            .map(at -> ReferenceEllipsoid.WGS84.direction(at.latitude(), at.longitude()))
            .reduce(new Vec3(1e-9, 0, 0), Vec3::plus);
    middle =
        new Place(
            ReferenceEllipsoid.WGS84.latitude(sum), ReferenceEllipsoid.WGS84.longitude(sum), 0);
    for (int i = 0; i < events.size(); i++) {
      Location event = events.get(i);
      starts
          .get(i)
          .ifPresent(start ->
              marks.add(new Mark(local(start), local(event.hypocentre().orElse(start)), event)));
    }
  }

  public static BufferedImage draw(Relocator.Result result) {
    return new RelocationPlot(result).page(result.stations());
  }

  private Vec3 local(Place place) {
    Vec3 centre = ReferenceEllipsoid.WGS84.point(middle.latitude(), middle.longitude(), 0);
    Vec3 offset =
        ReferenceEllipsoid.WGS84.point(place.latitude(), place.longitude(), 0).minus(centre);
    return new Vec3(
        offset.dot(Sphere.north(centre)), offset.dot(Sphere.east(centre)), place.depthKm());
  }

  private BufferedImage page(List<Place> stations) {
    double strike = strike();
    String azimuth = Math.round(Math.toDegrees(strike)) + "°";
    Vec3 depth = new Vec3(0, 0, 1);
    View map = new View("map", "east (km)", new Vec3(0, 1, 0), "north (km)", new Vec3(-1, 0, 0));
    List<View> views =
        List.of(
            map,
            new View(
                "along " + azimuth,
                "km along",
                new Vec3(Math.cos(strike), Math.sin(strike), 0),
                "depth (km)",
                depth),
            new View(
                "across " + azimuth,
                "km across",
                new Vec3(-Math.sin(strike), Math.cos(strike), 0),
                "depth (km)",
                depth));
    int width = Sheet.LEFT + SIDE + Sheet.RIGHT;
    int height = Sheet.TOP + SIDE + Sheet.BOTTOM;
    Sheet sheet = new Sheet(4 * width, 2 * height);
    List<Vec3> all = marks.stream().flatMap(mark -> Stream.of(mark.before, mark.after)).toList();
    List<Vec3> sites = stations.stream().map(this::local).toList();
    for (int column = 0; column < views.size(); column++) {
      for (int row = 0; row < 2; row++) {
        Panel panel =
            new Panel(
                sheet,
                Sheet.inside(column * width, row * height, width, height),
                views.get(column),
                all,
                STRAYS);
        panel.events(row == 1);
        panel.stations(column == 0 ? sites : List.of());
        panel.frame((row == 0 ? "Before: " : "After: ") + views.get(column).title);
      }
    }
    Panel network =
        new Panel(
            sheet,
            Sheet.inside(3 * width, 0, width, height),
            map,
            Stream.concat(sites.stream(), marks.stream().limit(1).map(Mark::after)).toList(),
            0);
    network.stations(sites);
    network.events(true);
    network.frame("Stations");
    key(sheet, 3 * width + Sheet.LEFT, height + Sheet.TOP + 10);
    return sheet.image();
  }

  private void key(Sheet sheet, int x, int y) {
    long kept = marks.stream().filter(mark -> !isRelocated(mark)).count();
    sheet.write("Events relocated: " + Numbers.count(marks.size() - kept), EVENT, x, y);
    sheet.write("Kept in place: " + Numbers.count(kept), KEPT, x, y + 20);
    sheet.write("Errors at 95%, relative to each cluster's centroid", ERROR, x, y + 40);
    sheet.write(
        "Distances are from %s, %s"
            .formatted(Numbers.show(middle.latitude(), 6), Numbers.show(middle.longitude(), 7)),
        Color.BLACK,
        x,
        y + 60);
  }

  private static boolean isRelocated(Mark mark) {
    return Double.isFinite(mark.location.semiMajorKm());
  }

  /** The azimuth of the epicentres' longest extent, from 0 to π. */
  private double strike() {
    double north = marks.stream().mapToDouble(mark -> mark.after.x()).average().orElse(0);
    double east = marks.stream().mapToDouble(mark -> mark.after.y()).average().orElse(0);
    double mixed = 0;
    double excess = 0;
    for (Mark mark : marks) {
      double x = mark.after.x() - north;
      double y = mark.after.y() - east;
      mixed += 2 * x * y;
      excess += x * x - y * y;
    }
    return (Math.atan2(mixed, excess) / 2 + Math.PI) % Math.PI;
  }

  /** One square view, which holds some points. */
  private final class Panel {
    private final Sheet sheet;
    private final Rectangle area;
    private final View view;
    private final PlotAxis across;
    private final PlotAxis down;

    /** A map's axis counts north, though its direction on the page is down. */
    private final double sign;

    Panel(Sheet sheet, Rectangle area, View view, List<Vec3> points, double strays) {
      this.sheet = sheet;
      this.area = area;
      this.view = view;
      sign = view.lower.z() == 0 ? -1 : 1;
      double[] x = range(points, view.right, strays);
      double[] y = range(points, view.lower, strays);
      double half = 0.56 * Math.max(Math.max(x[1] - x[0], y[1] - y[0]), 0.01);
      across = PlotAxis.plain(view.across, (x[0] + x[1]) / 2 - half, (x[0] + x[1]) / 2 + half);
      down =
          PlotAxis.plain(
              view.down, sign * ((y[0] + y[1]) / 2 - half), sign * ((y[0] + y[1]) / 2 + half));
    }

    private static double[] range(List<Vec3> points, Vec3 axis, double strays) {
      double[] sorted = points.stream().mapToDouble(axis::dot).sorted().toArray();
      int skipped = (int) (strays * sorted.length);
      return sorted.length == 0
          ? new double[2]
          : new double[] {sorted[skipped], sorted[sorted.length - 1 - skipped]};
    }

    private Point2D at(Vec3 point) {
      return new Point2D.Double(
          across.x(area, point.dot(view.right)), down.y(area, sign * point.dot(view.lower)));
    }

    void events(boolean after) {
      double radius = Math.clamp(30 / Math.sqrt(marks.size() + 1.0), 0.5, 2.5);
      List<Mark> shown =
          marks.stream().filter(m -> area.contains(at(after ? m.after : m.before))).toList();
      shown.stream().filter(mark -> after && isRelocated(mark)).forEach(this::error);
      for (Mark mark : shown) {
        Point2D dot = at(after ? mark.after : mark.before);
        sheet.dot(dot.getX(), dot.getY(), radius, isRelocated(mark) ? EVENT : KEPT);
      }
      if (shown.size() < marks.size()) {
        sheet.write(
            marks.size() - shown.size() + " outside", KEPT, area.x + 5, area.y + area.height - 5);
      }
    }

    /** A cross of the horizontal ellipse's axes, and the error in depth. */
    private void error(Mark mark) {
      Location event = mark.location;
      double azimuth = Math.toRadians(event.azimuthDegrees());
      for (Vec3 arm :
          List.of(
              new Vec3(Math.cos(azimuth), Math.sin(azimuth), 0).times(event.semiMajorKm()),
              new Vec3(-Math.sin(azimuth), Math.cos(azimuth), 0).times(event.semiMinorKm()),
              new Vec3(0, 0, event.depthErrorKm()))) {
        sheet.stroke(
            new Line2D.Double(inside(mark.after.minus(arm)), inside(mark.after.plus(arm))),
            ERROR,
            0.6f);
      }
    }

    private Point2D inside(Vec3 point) {
      Point2D at = at(point);
      return new Point2D.Double(
          Math.clamp(at.getX(), area.getMinX(), area.getMaxX()),
          Math.clamp(at.getY(), area.getMinY(), area.getMaxY()));
    }

    void stations(List<Vec3> sites) {
      sites.stream()
          .map(this::at)
          .filter(area::contains)
          .forEach(at -> NetworkMarks.station(sheet, at, 1));
    }

    void frame(String title) {
      sheet.frame(area, title, across, down);
    }
  }
}
