package org.stoneley.cli.internal.plot;

import java.awt.Color;
import java.awt.Graphics2D;
import java.awt.Polygon;
import java.awt.Shape;
import java.awt.geom.AffineTransform;
import java.awt.geom.Rectangle2D;
import java.awt.image.BufferedImage;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.knowm.xchart.XYChart;
import org.stoneley.waves.Slice;

/** A slice with a colour bar, its sources as stars and its receivers as triangles. */
public final class SlicePlot {
  private static final int WIDEST = 900;
  private static final int TALLEST = 700;
  private static final int NARROWEST = 220;
  private static final int BAR = 125;
  private static final Map<String, String> AXES =
      Map.of("x", "x, north", "y", "y, east", "z", "z, down");
  private static final Shape STAR = polygon(10, 10, 4);
  private static final Shape TRIANGLE = polygon(3, 7, 7);

  private final Slice slice;
  private final Rectangle2D extent;
  private final Scale length;

  private SlicePlot(Slice slice) {
    this.slice = slice;
    double[] across = edges(slice.columns());
    double[] down = edges(slice.rows());
    extent = new Rectangle2D.Double(across[0], down[0], across[1] - across[0], down[1] - down[0]);
    length = Scale.of(Math.max(extent.getWidth(), extent.getHeight()), "m");
  }

  /** A property of the ground, coloured from its least value to its greatest. */
  public static BufferedImage model(Slice slice) {
    DoubleSummaryStatistics range = range(slice.values());
    // A uniform model still needs a bar with two ends.
    double margin =
        range.getMax() - range.getMin() > 1e-4 * range.getMax()
            ? 0
            : Math.max(0.01 * range.getMax(), 1);
    return new SlicePlot(slice)
        .draw(
            " as sampled",
            Palette.RISING,
            range.getMin() - margin,
            range.getMax() + margin,
            new Scale(1, slice.unit()));
  }

  /** A wavefield, white at zero and saturated at its peak. */
  public static BufferedImage wavefield(Slice slice) {
    DoubleSummaryStatistics range = range(slice.values());
    double peak = Math.max(-range.getMin(), range.getMax());
    double end = peak > 0 ? peak : 1;
    String when = " at " + Scale.of(slice.time(), "s").show(slice.time());
    return new SlicePlot(slice).draw(when, Palette.SIGNED, -end, end, Scale.of(end, slice.unit()));
  }

  private BufferedImage draw(
      String caption, Palette palette, double low, double high, Scale scale) {
    String title =
        "%s%s, %s = %s"
            .formatted(slice.quantity(), caption, slice.fixedAxis(), length.show(slice.fixedAt()));
    // Both axes get one scale, unless that would leave a sliver. A first try measures the margins.
    double pixels = Math.min(WIDEST / extent.getWidth(), TALLEST / extent.getHeight());
    Rectangle2D trial = new Sheet(WIDEST, TALLEST).draw(axes(WIDEST, TALLEST, title), 0, 0);
    int width =
        (int)
            Math.round(Math.max(NARROWEST, pixels * extent.getWidth()) + WIDEST - trial.getWidth());
    int height =
        (int)
            Math.round(
                Math.max(NARROWEST, pixels * extent.getHeight()) + TALLEST - trial.getHeight());
    Sheet sheet = new Sheet(width + BAR, height);
    Rectangle2D area = sheet.draw(axes(width, height, title), 0, 0);
    float[] values = slice.values();
    int columns = slice.columns().length;
    new Raster(
            columns,
            values.length / columns,
            (i, j) -> (values[j * columns + i] - low) / (high - low),
            palette)
        .paint(sheet, area);
    mark(sheet, area, slice.receivers(), TRIANGLE, Color.WHITE);
    mark(sheet, area, slice.sources(), STAR, Color.ORANGE);

    XYChart bar =
        Sheet.chart(BAR, (int) area.getHeight() + 20, "", "", scale.label(slice.quantity()));
    bar.getStyler().setXAxisTicksVisible(false);
    Sheet.frame(bar, 0, 1, low * scale.factor(), high * scale.factor());
    new Raster(1, 256, (_, j) -> 1 - j / 255.0, palette)
        .paint(sheet, sheet.draw(bar, width, (int) area.getY() - 10));
    return sheet.image();
  }

  private XYChart axes(int width, int height, String title) {
    XYChart chart =
        Sheet.chart(width, height, title, label(slice.columnAxis()), label(slice.rowAxis()));
    double f = length.factor();
    Sheet.frameDownwards(
        chart,
        f * extent.getMinX(),
        f * extent.getMaxX(),
        f * extent.getMinY(),
        f * extent.getMaxY());
    return chart;
  }

  private String label(String axis) {
    return length.label(AXES.getOrDefault(axis, axis));
  }

  private void mark(
      Sheet sheet, Rectangle2D area, List<double[]> points, Shape symbol, Color fill) {
    Graphics2D graphics = sheet.graphics();
    for (double[] point : points) {
      double x = area.getX() + area.getWidth() * (point[0] - extent.getX()) / extent.getWidth();
      double y = area.getY() + area.getHeight() * (point[1] - extent.getY()) / extent.getHeight();
      AffineTransform place = AffineTransform.getTranslateInstance(x, y);
      // Many symbols at full size would hide the picture.
      double size = points.size() > 30 ? 0.05 : 0.1;
      place.scale(size, size);
      Shape shape = place.createTransformedShape(symbol);
      graphics.setColor(fill);
      graphics.fill(shape);
      graphics.setColor(Color.BLACK);
      graphics.draw(shape);
    }
  }

  /** In tenths of a pixel, with corners that alternate between two radii. */
  private static Shape polygon(int corners, int evenRadius, int oddRadius) {
    Polygon shape = new Polygon();
    for (int i = 0; i < corners; i++) {
      double radius = 10.0 * (i % 2 == 0 ? evenRadius : oddRadius);
      double angle = 2 * Math.PI * i / corners;
      shape.addPoint((int) (radius * Math.sin(angle)), (int) (-radius * Math.cos(angle)));
    }
    return shape;
  }

  /** Each value fills the cell around its point. */
  private static double[] edges(double[] centres) {
    double half = centres.length > 1 ? (centres[1] - centres[0]) / 2 : 0.5;
    return new double[] {centres[0] - half, centres[centres.length - 1] + half};
  }

  private static DoubleSummaryStatistics range(float[] values) {
    return IntStream.range(0, values.length)
        .mapToDouble(i -> values[i])
        .filter(Double::isFinite)
        .summaryStatistics();
  }
}
