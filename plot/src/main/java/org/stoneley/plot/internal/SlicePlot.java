package org.stoneley.plot.internal;

import java.awt.Color;
import java.awt.Polygon;
import java.awt.Rectangle;
import java.awt.Shape;
import java.awt.geom.AffineTransform;
import java.awt.geom.Path2D;
import java.awt.geom.Rectangle2D;
import java.awt.image.BufferedImage;
import java.util.ArrayList;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.stoneley.waves.Slice;

/** A slice with a colour bar, its sources as stars and its receivers as triangles. */
public final class SlicePlot {
  static final Color SKY = new Color(0xc8c8c8);

  private static final int WIDEST = 900;
  private static final int TALLEST = 700;
  private static final int NARROWEST = 220;
  private static final int BAR = 18;
  private static final int MOST_SYMBOLS = 200;
  private static final Map<String, String> AXES =
      Map.of("x", "x, north", "y", "y, east", "z", "z, down");
  private static final Shape STAR = polygon(10, 10, 4);
  private static final Shape TRIANGLE = polygon(3, 7, 7);

  private final Slice slice;
  private final boolean globe;
  private final Scale length;
  private final PlotAxis across;
  private final PlotAxis down;
  private final Rectangle area;
  private final List<double[]> ground;
  private @Nullable BufferedImage outline;

  private SlicePlot(Slice slice) {
    this.slice = slice;
    double[] x = edges(slice.columns());
    double[] y = edges(slice.rows());
    globe = slice.fixedAxis().equals("depth");
    length = Scale.of(globe ? slice.fixedAt() : Math.max(x[1] - x[0], y[1] - y[0]), "m");
    Scale scale = globe ? new Scale(1, "degrees") : length;
    across =
        new PlotAxis(AXES.getOrDefault(slice.columnAxis(), slice.columnAxis()), scale, x[0], x[1]);
    // North is up on a globe.
    down =
        new PlotAxis(
            AXES.getOrDefault(slice.rowAxis(), slice.rowAxis()),
            scale,
            y[globe ? 1 : 0],
            y[globe ? 0 : 1]);
    // Both axes get one scale, unless that would leave a sliver.
    double wide = across.to() - across.from();
    double tall = Math.abs(down.to() - down.from());
    double pixels = Math.min(WIDEST / wide, TALLEST / tall);
    area =
        new Rectangle(
            Sheet.LEFT,
            Sheet.TOP,
            (int) Math.max(NARROWEST, pixels * wide),
            (int) Math.max(NARROWEST, pixels * tall));
    ground = slice.ground();
  }

  /** For the frames of a movie on a slice's plane, which also show the model's outline. */
  static SlicePlot outlined(Slice slice) {
    SlicePlot plot = new SlicePlot(slice);
    plot.outline = ModelOutline.of(slice, plot.area, plot.across, plot.down);
    return plot;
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
            slice.values(),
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
    return new SlicePlot(slice).wavefield(slice.values(), when, end);
  }

  /** Values on this plane, saturated at a size. */
  BufferedImage wavefield(float[] values, String when, double end) {
    return draw(values, when, Palette.SIGNED, -end, end, Scale.of(end, slice.unit()));
  }

  /** A map, coloured from zero to its greatest value. That of a 2D ground is a curve. */
  public static BufferedImage map(Slice slice) {
    double peak = range(slice.values()).getMax();
    double end = peak > 0 ? peak : 1;
    SlicePlot plot = new SlicePlot(slice);
    return slice.rows().length == 1
        ? plot.curve(end)
        : plot.draw(slice.values(), "", Palette.RISING, 0, end, Scale.of(end, slice.unit()));
  }

  private BufferedImage curve(double peak) {
    Sheet sheet = new Sheet(WIDEST, TALLEST / 2);
    Rectangle panel = Sheet.inside(0, 0, WIDEST, TALLEST / 2);
    PlotAxis size = new PlotAxis(slice.quantity(), Scale.of(peak, slice.unit()), 1.05 * peak, 0);
    double[] x = slice.columns();
    float[] values = slice.values();
    Path2D line =
        line(
            IntStream.range(0, x.length)
                .filter(n -> Float.isFinite(values[n]))
                .mapToObj(n -> new double[] {x[n], values[n]})
                .toList(),
            panel,
            size);
    sheet.stroke(line, Color.BLACK, 1.5f);
    sheet.frame(panel, "peak ground velocity", across, size);
    mark(
        sheet,
        panel,
        slice.sources().stream().map(at -> new double[] {at[0], down.to()}).toList(),
        STAR,
        Color.ORANGE);
    return sheet.image();
  }

  private Path2D line(List<double[]> points, Rectangle panel, PlotAxis upright) {
    Path2D line = new Path2D.Double();
    for (double[] point : points) {
      if (line.getCurrentPoint() == null) {
        line.moveTo(across.x(panel, point[0]), upright.y(panel, point[1]));
      } else {
        line.lineTo(across.x(panel, point[0]), upright.y(panel, point[1]));
      }
    }
    return line;
  }

  /** Covers what lies above the topography, and draws its line. */
  private void paintGround(Sheet sheet) {
    List<double[]> points = new ArrayList<>(ground);
    points.addFirst(new double[] {across.from(), ground.getFirst()[1]});
    points.add(new double[] {across.to(), ground.getLast()[1]});
    Path2D line = line(points, area, down);
    Path2D sky = new Path2D.Double(line);
    sky.lineTo(area.getMaxX(), area.y);
    sky.lineTo(area.x, area.y);
    sheet.fill(sky, SKY);
    sheet.stroke(line, Color.BLACK, 1.2f);
  }

  /** It may change the values. */
  private BufferedImage draw(
      float[] values, String caption, Palette palette, double low, double high, Scale scale) {
    String title =
        slice.quantity().equals("pgv")
            ? "peak ground velocity"
            : "%s%s, %s = %s"
                .formatted(
                    slice.quantity(), caption, slice.fixedAxis(), length.show(slice.fixedAt()));
    Rectangle bar =
        new Rectangle(area.x + area.width + Sheet.RIGHT + Sheet.LEFT, area.y, BAR, area.height);
    Sheet sheet = new Sheet(bar.x + BAR + Sheet.RIGHT, area.y + area.height + Sheet.BOTTOM);
    int columns = slice.columns().length;
    int rows = values.length / columns;
    // A cell whose centre is in the air may reach into the ground, so it takes the value below.
    for (int n = values.length - columns - 1; n >= 0 && !ground.isEmpty(); n--) {
      values[n] = Float.isNaN(values[n]) ? values[n + columns] : values[n];
    }
    new Raster(
            columns,
            rows,
            (i, j) -> (values[(globe ? rows - 1 - j : j) * columns + i] - low) / (high - low),
            palette)
        .paint(sheet, area);
    if (outline != null) {
      sheet.fill(area, outline);
    }
    if (!ground.isEmpty()) {
      paintGround(sheet);
    }
    sheet.frame(area, title, across, down);
    mark(sheet, area, slice.receivers(), TRIANGLE, Color.WHITE);
    mark(sheet, area, slice.sources(), STAR, Color.ORANGE);
    palette.paintBar(sheet, bar, new PlotAxis(slice.quantity(), scale, high, low));
    return sheet.image();
  }

  private void mark(Sheet sheet, Rectangle area, List<double[]> points, Shape symbol, Color fill) {
    // Many symbols at full size would hide the picture.
    double size = points.size() > 30 ? 0.06 : 0.1;
    for (double[] point : points) {
      if (points.size() > MOST_SYMBOLS) {
        sheet.fill(
            new Rectangle2D.Double(across.x(area, point[0]) - 1, down.y(area, point[1]) - 1, 2, 2),
            fill);
        continue;
      }
      AffineTransform place =
          AffineTransform.getTranslateInstance(across.x(area, point[0]), down.y(area, point[1]));
      place.scale(size, size);
      Shape shape = place.createTransformedShape(symbol);
      sheet.fill(shape, fill);
      sheet.stroke(shape, Color.BLACK, 1);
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
