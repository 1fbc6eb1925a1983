package org.stoneley.plot.internal;

import java.awt.Color;
import java.awt.Rectangle;
import java.awt.geom.Rectangle2D;
import java.awt.image.BufferedImage;
import java.util.List;
import java.util.function.ToDoubleBiFunction;
import org.stoneley.base.Vec3;
import org.stoneley.propagation.Domain;
import org.stoneley.propagation.Receiver;
import org.stoneley.propagation.Shot;
import org.stoneley.propagation.Source;

/**
 * Draws where a survey's sources and receivers stand: in section for 2D and on a map for 3D, and
 * below that shot by shot, which shows how the spread moves.
 */
public final class SurveyPlot {
  private static final int WIDTH = 1100;
  private static final int PANEL = 440;
  private static final int KEY = 28;
  private static final Color SOURCE = new Color(0xd6452f);
  private static final Color RECEIVER = new Color(0x3d85c0);

  /** More shots than these would fall on the same pixels. */
  private static final int MOST_DRAWN = 1000;

  /** A panel, and the value down it of a shot's point. */
  private record Panel(
      Rectangle area,
      PlotAxis across,
      int axis,
      PlotAxis down,
      ToDoubleBiFunction<Integer, Vec3> value) {
    void mark(Sheet sheet, int shot, Vec3 point, double size, Color colour) {
      double x = across.x(area, point.get(axis));
      double y = down.y(area, value.applyAsDouble(shot, point));
      sheet.fill(new Rectangle2D.Double(x - size / 2, y - size / 2, size, size), colour);
    }
  }

  private SurveyPlot() {}

  public static BufferedImage draw(Domain domain, List<Shot> shots) {
    Sheet sheet = new Sheet(WIDTH, KEY + 2 * PANEL);
    int x = sheet.write("sources", SOURCE, Sheet.LEFT, 20);
    sheet.write("receivers", RECEIVER, x + 18, 20);
    // On a map north is up, so x runs up it and y across.
    int across = domain.is2D() ? 0 : 1;
    int down = domain.is2D() ? 2 : 0;
    Panel places =
        new Panel(
            Sheet.inside(0, KEY, WIDTH, PANEL),
            axis(domain, across, false),
            across,
            axis(domain, down, !domain.is2D()),
            (_, point) -> point.get(down));
    Vec3 travel =
        shots
            .getLast()
            .sources()
            .getFirst()
            .position()
            .minus(shots.getFirst().sources().getFirst().position());
    int along = Math.abs(travel.y()) > Math.abs(travel.x()) ? 1 : 0;
    Panel chart =
        new Panel(
            Sheet.inside(0, KEY + PANEL, WIDTH, PANEL),
            axis(domain, along, false),
            along,
            PlotAxis.plain("shot", 0, shots.size() + 1),
            (shot, _) -> shot + 1);
    sheet.frame(places.area, domain.is2D() ? "Section" : "Map", places.across, places.down);
    sheet.frame(chart.area, shots.size() + " shots", chart.across, chart.down);
    int step = Math.ceilDiv(shots.size(), MOST_DRAWN);
    for (boolean sources : new boolean[] {false, true}) {
      for (int n = 0; n < shots.size(); n += step) {
        Shot shot = shots.get(n);
        List<Vec3> points =
            sources
                ? shot.sources().stream().map(Source::position).toList()
                : shot.receivers().stream().map(Receiver::position).toList();
        for (Vec3 point : points) {
          for (Panel panel : List.of(places, chart)) {
            panel.mark(sheet, n, point, sources ? 5 : 3, sources ? SOURCE : RECEIVER);
          }
        }
      }
    }
    return sheet.image();
  }

  private static PlotAxis axis(Domain domain, int axis, boolean falling) {
    double low = domain.low().get(axis);
    double high = domain.high().get(axis);
    return new PlotAxis(
        domain.is2D()
            ? "xyz".substring(axis, axis + 1)
            : List.of("x, north", "y, east", "z").get(axis),
        Scale.of(high - low, "m"),
        falling ? high : low,
        falling ? low : high);
  }
}
