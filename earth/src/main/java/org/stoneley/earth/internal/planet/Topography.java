package org.stoneley.earth.internal.planet;

import static org.stoneley.base.internal.Numbers.show;

import java.io.Serializable;
import java.util.Arrays;
import java.util.DoubleSummaryStatistics;
import java.util.function.DoubleConsumer;
import java.util.stream.IntStream;
import org.stoneley.base.SplineSurface;
import org.stoneley.formats.BadInputException;
import org.stoneley.formats.internal.elevation.Heights;

/** The ground's height over a whole globe, smooth across the date line and single at the poles. */
public final class Topography implements Serializable {
  /** In degrees. A finer grid is averaged at once, since no mesh could use it. */
  private static final double FINEST = 0.5;

  /** Columns repeated on each side, over which a spline forgets its ends. */
  private static final int WRAP = 16;

  private static final double HIGHEST = 20_000;

  private final SplineSurface relief;
  private final double[] poles = new double[2];

  /** Takes latitudes along the first axis, and values that a factor turns into heights. */
  public Topography(Heights grid, double toHeight) {
    this(grid, toHeight, FINEST);
  }

  private Topography(Heights grid, double toHeight, double finest) {
    Heights.Line north = grid.first();
    Heights.Line east = grid.second();
    int round = (int) Math.round(360 / east.spacing());
    if (Math.abs(round * east.spacing() - 360) > 0.1 * east.spacing()
        || east.count() < round
        || Math.max(north.origin() + 90, 90 - north.end()) > 1.01 * north.spacing()
        || north.end() > 91) {
      throw new BadInputException(
          "the grid spans latitudes %s to %s and longitudes %s to %s. Give one that covers the globe evenly."
              .formatted(
                  show(north.origin()), show(north.end()), show(east.origin()), show(east.end())));
    }
    int rows = Math.min(north.count(), (int) (180 / finest) + 1);
    int columns = Math.min(round, (int) (360 / finest));
    double dx = (north.end() - north.origin()) / Math.max(1, rows - 1);
    double dy = 360.0 / columns;
    relief =
        SplineSurface.of(
            north.origin(),
            east.origin() - WRAP * dy,
            dx,
            dy,
            rows,
            columns + 2 * WRAP + 1,
            (latitude, longitude) -> toHeight * mean(grid, round, latitude, longitude, dx, dy));
    Arrays.setAll(
        poles,
        pole ->
            IntStream.range(0, columns)
                .mapToDouble(j -> relief.sample(pole * (rows - 1), j))
                .average()
                .orElseThrow());
  }

  /** The means over cells of some degrees, or of its own if they are wider. */
  Topography averagedOver(double degrees) {
    int columns = relief.count(1) - 2 * WRAP - 1;
    double[] heights = new double[relief.count(0) * columns];
    Arrays.setAll(heights, n -> relief.sample(n / columns, WRAP + n % columns));
    Heights grid =
        new Heights(
            new Heights.Line(relief.origin(0), relief.spacing(0), relief.count(0)),
            new Heights.Line(
                relief.origin(1) + WRAP * relief.spacing(1), relief.spacing(1), columns),
            heights,
            Heights.Axes.GEOGRAPHIC,
            Heights.Sense.UP);
    return new Topography(grid, 1, Math.min(degrees, 45));
  }

  /** Of the samples in a cell. */
  private static double mean(
      Heights grid, int round, double latitude, double longitude, double dx, double dy) {
    int[] rows = span(grid.first(), latitude, dx);
    int[] columns = span(grid.second(), longitude, dy);
    DoubleSummaryStatistics heights = new DoubleSummaryStatistics();
    for (int i = Math.max(0, rows[0]); i <= Math.min(rows[1], grid.first().count() - 1); i++) {
      for (int j = columns[0]; j <= columns[1]; j++) {
        heights.accept(grid.get(i, Math.floorMod(j, round)));
      }
    }
    if (!(Math.abs(heights.getAverage()) < HIGHEST)) {
      throw new BadInputException(
          "the height near latitude %s, longitude %s is %s. Give metres, with no holes."
              .formatted(show(latitude), show(longitude), show(heights.getAverage())));
    }
    return heights.getAverage();
  }

  private static int[] span(Heights.Line line, double middle, double width) {
    double at = (middle - line.origin()) / line.spacing();
    double half = Math.max(0, width / line.spacing() - 1) / 2;
    return new int[] {(int) Math.round(at - half), (int) Math.round(at + half)};
  }

  /** In metres above sea level. */
  double at(double latitude, double longitude) {
    double first = relief.origin(1) + WRAP * relief.spacing(1);
    double height =
        relief.depthAt(latitude, longitude - 360 * Math.floor((longitude - first) / 360));
    double pole = poles[latitude < 0 ? 0 : 1];
    return pole + Math.min(1, (90 - Math.abs(latitude)) / relief.spacing(0)) * (height - pole);
  }

  void forEachValue(DoubleConsumer action) {
    relief.values().forEach(action);
  }
}
