package org.stoneley.plot.internal;

import java.awt.Color;
import java.awt.Rectangle;
import java.awt.geom.Line2D;
import java.awt.geom.Path2D;
import java.awt.geom.Point2D;
import java.awt.image.BufferedImage;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.stream.Stream;
import org.stoneley.tomography.Location;
import org.stoneley.tomography.Place;
import org.stoneley.tomography.internal.picks.Position;

/** Located events on a map with their error ellipses, and by depth along the same longitudes. */
public final class EventMap {
  private static final int WIDTH = 760;
  private static final int SECTION_HEIGHT = 300;
  private static final double KM_PER_DEGREE = 111.19;
  private static final Color ERROR = new Color(0xd65a45);

  private final List<Location> events;
  private final NetworkMarks marks;
  private final MapWindow window;
  private final PlotAxis east;

  private EventMap(List<Location> all, List<Place> stations) {
    events = all.stream().filter(event -> event.hypocentre().isPresent()).toList();
    marks =
        new NetworkMarks(
            stations.stream().map(EventMap::position).toList(),
            events.stream().map(EventMap::position).toList());
    window = MapWindow.around(marks.stations(), marks.events());
    east = PlotAxis.plain("longitude", window.west(), window.east());
  }

  public static BufferedImage draw(List<Location> events, List<Place> stations) {
    return new EventMap(events, stations).draw();
  }

  private BufferedImage draw() {
    int across = WIDTH - Sheet.LEFT - Sheet.RIGHT;
    int height = (int) Math.clamp(across / window.aspect(), 200, 900) + Sheet.TOP + Sheet.BOTTOM;
    Sheet sheet = new Sheet(WIDTH, height + SECTION_HEIGHT);
    map(sheet, Sheet.inside(0, 0, WIDTH, height));
    section(sheet, Sheet.inside(0, height, WIDTH, SECTION_HEIGHT));
    return marks.keyed(sheet.image(), window, "");
  }

  private void map(Sheet sheet, Rectangle area) {
    PlotAxis north = PlotAxis.plain("latitude", window.north(), window.south());
    for (Location event : events) {
      Position at = position(event);
      if (!window.contains(at) || !Double.isFinite(event.semiMajorKm())) {
        continue;
      }
      double azimuth = Math.toRadians(event.azimuthDegrees());
      Path2D ellipse = new Path2D.Double();
      for (int degrees = 0; degrees <= 360; degrees += 5) {
        double along = event.semiMajorKm() * Math.cos(Math.toRadians(degrees)) / KM_PER_DEGREE;
        double aside = event.semiMinorKm() * Math.sin(Math.toRadians(degrees)) / KM_PER_DEGREE;
        double eastward =
            (along * Math.sin(azimuth) + aside * Math.cos(azimuth))
                / Math.cos(Math.toRadians(at.latitude()));
        double northward = along * Math.cos(azimuth) - aside * Math.sin(azimuth);
        // An ellipse that leaves the map runs along its border.
        double x =
            Math.clamp(
                east.x(area, window.unwrap(at.longitude()) + eastward),
                area.getMinX(),
                area.getMaxX());
        double y =
            Math.clamp(north.y(area, at.latitude() + northward), area.getMinY(), area.getMaxY());
        if (degrees == 0) {
          ellipse.moveTo(x, y);
        }
        ellipse.lineTo(x, y);
      }
      sheet.stroke(ellipse, ERROR, 1);
    }
    sheet.frame(area, "Epicentres, with their errors at 95%", east, north);
    marks.draw(sheet, area, at -> point(area, at, north.y(area, at.latitude())));
  }

  private void section(Sheet sheet, Rectangle area) {
    NetworkMarks shown = marks.only(window::contains);
    DoubleSummaryStatistics depths =
        Stream.concat(shown.stations().stream(), shown.events().stream())
            .mapToDouble(Position::depth)
            .summaryStatistics();
    double margin = 0.5 + 0.1 * (depths.getMax() - depths.getMin());
    PlotAxis down =
        PlotAxis.plain("depth (km)", depths.getMin() - margin, depths.getMax() + margin);
    for (Location event : events) {
      Position at = position(event);
      if (window.contains(at) && Double.isFinite(event.depthErrorKm())) {
        double top = Math.max(down.from(), at.depth() - event.depthErrorKm());
        double bottom = Math.min(down.to(), at.depth() + event.depthErrorKm());
        sheet.stroke(
            new Line2D.Double(
                point(area, at, down.y(area, top)), point(area, at, down.y(area, bottom))),
            ERROR,
            1);
      }
    }
    sheet.frame(area, "Depths", east, down);
    shown.draw(sheet, area, at -> point(area, at, down.y(area, at.depth())));
  }

  private Point2D point(Rectangle area, Position at, double y) {
    return new Point2D.Double(east.x(area, window.unwrap(at.longitude())), y);
  }

  private static Position position(Location event) {
    return position(event.hypocentre().orElseThrow());
  }

  private static Position position(Place place) {
    return new Position(place.latitude(), place.longitude(), place.depthKm());
  }
}
