package org.stoneley.plot.internal;

import java.awt.Color;
import java.awt.Rectangle;
import java.awt.geom.Path2D;
import java.awt.image.BufferedImage;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.stoneley.base.Vec3;
import org.stoneley.earth.internal.globe.ReferenceEllipsoid;
import org.stoneley.earth.internal.model.Probe;
import org.stoneley.earth.internal.model.Wave;
import org.stoneley.tomography.internal.grid.GridSheet;
import org.stoneley.tomography.internal.grid.NodeBasis;
import org.stoneley.tomography.internal.invert.Result;
import org.stoneley.tomography.internal.ray.RayMedium;

/**
 * The speeds of a radial inversion against depth, at its start and its end, as deep as its rays go.
 */
final class ProfilePlot {
  private static final int WIDTH = 440;
  private static final int HEIGHT = 620;
  private static final int POINTS = 1000;
  private static final Color FOUND = new Color(0x10306a);
  private static final Color UNREACHED = new Color(0xe0e0e0);

  private ProfilePlot() {}

  static BufferedImage draw(Result result, List<Wave> waves) {
    double bottom =
        1.1
            * result.grid.sheets().stream()
                .filter(sheet -> result.hits[sheet.first()] > 0)
                .mapToDouble(sheet -> shown(sheet, result.medium))
                .reduce(5, Math::max);
    PlotAxis down = PlotAxis.plain("depth (km)", 0, bottom);
    Sheet sheet = new Sheet(waves.size() * WIDTH, HEIGHT);
    for (int n = 0; n < waves.size(); n++) {
      Rectangle area = Sheet.inside(n * WIDTH, 0, WIDTH, HEIGHT);
      double[] before = speeds(result.start, waves.get(n), bottom);
      double[] after = speeds(result.medium, waves.get(n), bottom);
      DoubleSummaryStatistics range =
          DoubleStream.concat(DoubleStream.of(before), DoubleStream.of(after)).summaryStatistics();
      PlotAxis across = PlotAxis.plain("km/s", range.getMin() - 0.2, range.getMax() + 0.2);
      if (shade(sheet, area, result, waves.get(n), bottom)) {
        sheet.write(
            "grey: under %s rays".formatted(ModelMaps.FEWEST_RAYS),
            Color.DARK_GRAY,
            area.x + 8,
            area.y + area.height - 44);
      }
      sheet.stroke(line(before, area, across), Color.GRAY, 1);
      sheet.stroke(line(after, area, across), FOUND, 2);
      sheet.frame(area, waves.get(n) + " speed", across, down);
      sheet.write("start", Color.GRAY, area.x + 8, area.y + area.height - 26);
      sheet.write("result", FOUND, area.x + 8, area.y + area.height - 8);
    }
    return sheet.image();
  }

  /** A half-space has its unknown at its middle, far under the rays that run along its top. */
  private static double shown(GridSheet sheet, RayMedium medium) {
    return IntStream.range(0, medium.model().layers().size())
        .filter(layer -> medium.middleDepth(layer) == sheet.depth())
        .mapToDouble(layer -> 1.2 * medium.depth(layer + 1) + 5)
        .reduce(sheet.depth(), Math::min);
  }

  /** Greys the depths that too few rays reach, and says whether there are any. */
  private static boolean shade(
      Sheet sheet, Rectangle area, Result result, Wave wave, double bottom) {
    double[] resolved =
        DoubleStream.of(result.hits).map(rays -> rays < ModelMaps.FEWEST_RAYS ? 0 : 1).toArray();
    NodeBasis basis = new NodeBasis(result.grid, result.medium);
    Probe probe = new Probe(result.medium.model());
    ReferenceEllipsoid ellipsoid = probe.ellipsoid();
    Vec3 anywhere = new Vec3(1, 0, 0);
    boolean any = false;
    for (int row = 0; row < area.height; row++) {
      double depth = bottom * (row + 0.5) / area.height;
      int layer = probe.at(anywhere.times(ellipsoid.radius(ellipsoid.radius() - depth, 0))).layer();
      if (basis.value(resolved, anywhere, depth, layer, wave) < 0.5) {
        sheet.fill(new Rectangle(area.x, area.y + row, area.width, 1), UNREACHED);
        any = true;
      }
    }
    return any;
  }

  /** A fluid's S speed counts as 0. */
  private static double[] speeds(RayMedium medium, Wave wave, double bottom) {
    Probe probe = new Probe(medium.model());
    return IntStream.rangeClosed(0, POINTS)
        .mapToDouble(i -> Result.speed(probe, new Vec3(1, 0, 0), bottom * i / POINTS, wave))
        .map(speed -> Double.isFinite(speed) ? speed : 0)
        .toArray();
  }

  private static Path2D line(double[] speeds, Rectangle area, PlotAxis across) {
    Path2D line = new Path2D.Double();
    line.moveTo(across.x(area, speeds[0]), area.y);
    for (int i = 1; i <= POINTS; i++) {
      line.lineTo(across.x(area, speeds[i]), area.y + (double) area.height * i / POINTS);
    }
    return line;
  }
}
