package org.stoneley.plot.internal;

import java.awt.Color;
import java.awt.Rectangle;
import java.awt.Shape;
import java.awt.geom.Ellipse2D;
import java.awt.geom.Path2D;
import java.awt.geom.Point2D;
import java.awt.image.BufferedImage;
import java.util.List;
import java.util.function.Function;
import java.util.function.Predicate;
import org.stoneley.tomography.internal.picks.Position;

/** Stations as triangles and events as dots, in colours that stand out on any palette. */
record NetworkMarks(List<Position> stations, List<Position> events) {
  private static final Color EVENT = new Color(0xffd21f);

  /** Marks shrink beyond so many, so that they hide no more of the map. */
  private static final int AT_FULL_SIZE = 100;

  private static final int KEY_HEIGHT = 26;

  NetworkMarks only(Predicate<Position> kept) {
    return new NetworkMarks(
        stations.stream().filter(kept).toList(), events.stream().filter(kept).toList());
  }

  /** Draws those that fall on a panel or its border. */
  void draw(Sheet sheet, Rectangle area, Function<Position, Point2D> place) {
    Rectangle bordered = new Rectangle(area);
    bordered.grow(1, 1);
    for (Position event : events) {
      Point2D at = place.apply(event);
      if (bordered.contains(at)) {
        event(sheet, at, size(events));
      }
    }
    for (Position station : stations) {
      Point2D at = place.apply(station);
      if (bordered.contains(at)) {
        station(sheet, at, size(stations));
      }
    }
  }

  /**
   * A page with the key below it, which says how many events its maps leave out, and ends in a
   * note.
   */
  BufferedImage keyed(BufferedImage page, MapWindow window, String note) {
    Sheet sheet = new Sheet(page.getWidth(), page.getHeight() + KEY_HEIGHT);
    sheet.fill(new Rectangle(page.getWidth(), page.getHeight()), page);
    int y = sheet.image().getHeight() - 6;
    station(sheet, new Point2D.Double(12, y - 4), 1);
    int x = sheet.write("stations: " + stations.size(), Color.BLACK, 22, y) + 18;
    event(sheet, new Point2D.Double(x, y - 4), 1);
    long outside = events.stream().filter(event -> !window.contains(event)).count();
    x =
        sheet.write(
            "events: " + events.size() + (outside == 0 ? "" : ", with " + outside + " off the map"),
            Color.BLACK,
            x + 8,
            y);
    sheet.write(note, Color.BLACK, x + 18, y);
    return sheet.image();
  }

  private static double size(List<Position> marks) {
    return Math.clamp(Math.sqrt((double) AT_FULL_SIZE / marks.size()), 0.25, 1);
  }

  private static void event(Sheet sheet, Point2D at, double size) {
    double radius = 2.6 * size;
    Shape dot =
        new Ellipse2D.Double(at.getX() - radius, at.getY() - radius, 2 * radius, 2 * radius);
    sheet.fill(dot, EVENT);
    sheet.stroke(dot, Color.BLACK, (float) (0.7 * size));
  }

  static void station(Sheet sheet, Point2D at, double size) {
    double half = 4.5 * size;
    Path2D triangle = new Path2D.Double();
    triangle.moveTo(at.getX(), at.getY() - half);
    triangle.lineTo(at.getX() + half, at.getY() + 0.7 * half);
    triangle.lineTo(at.getX() - half, at.getY() + 0.7 * half);
    triangle.closePath();
    sheet.fill(triangle, Color.BLACK);
    sheet.stroke(triangle, Color.WHITE, (float) (0.7 * size));
  }
}
