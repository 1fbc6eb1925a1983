package org.stoneley.plot.internal;

import java.awt.Color;
import java.awt.Rectangle;
import java.util.DoubleSummaryStatistics;
import java.util.function.DoubleBinaryOperator;
import java.util.stream.DoubleStream;
import java.util.stream.Stream;
import org.stoneley.base.internal.Numbers;

/** A page of coloured panels in rows, each with its own colour bar. */
final class Panels {
  private static final int BAR = 14;
  private static final Palette SPEEDS = new Palette(Palette.RISING.stops().reversed());

  /** How values are coloured, from the bar's lower end to its upper. */
  record Colours(String quantity, Palette palette, double low, double high) {
    /** White at 0, and blue for faster. */
    static Colours signed(String quantity, double limit) {
      return new Colours(quantity, new Palette(Palette.SIGNED.stops().reversed()), -limit, limit);
    }

    /** From yellow to blue, over all but the lowest and the highest hundredth of some values. */
    static Colours spanning(String quantity, DoubleStream values) {
      double[] sorted = values.sorted().toArray();
      double low = sorted.length == 0 ? 0 : sorted[sorted.length / 100];
      double high = sorted.length == 0 ? 1 : sorted[sorted.length - 1 - sorted.length / 100];
      double spare = Math.max(0, 0.005 - (high - low) / 2);
      return new Colours(quantity, SPEEDS, low - spare, high + spare);
    }
  }

  final Sheet sheet;
  private final String unknown;
  private final int columns;
  private final int width;
  private final int height;
  private int drawn;

  /** Takes what is written under a panel that has no values. */
  Panels(int count, int columns, int width, int height, String unknown) {
    this.unknown = unknown;
    this.columns = columns;
    this.width = width;
    this.height = height;
    sheet = new Sheet(Math.min(count, columns) * pitchX(), Math.ceilDiv(count, columns) * pitchY());
  }

  /** Draws the next panel from values at parts of its width and height, and gives its area. */
  Rectangle add(
      String title, PlotAxis across, PlotAxis down, DoubleBinaryOperator values, Colours colours) {
    Rectangle area =
        new Rectangle(
            drawn % columns * pitchX() + Sheet.LEFT,
            drawn / columns * pitchY() + Sheet.TOP,
            width,
            height);
    drawn++;
    DoubleSummaryStatistics range = new DoubleSummaryStatistics();
    double span = colours.high() - colours.low();
    new Raster(
            width,
            height,
            (i, j) -> {
              double value = values.applyAsDouble((i + 0.5) / width, (j + 0.5) / height);
              if (Double.isFinite(value)) {
                range.accept(value);
              }
              return (value - colours.low()) / span;
            },
            colours.palette())
        .paint(sheet, area);
    sheet.frame(area, title, across, down);
    if (range.getCount() == 0) {
      sheet.write(unknown, Color.BLACK, area.x, area.y + height + Sheet.BOTTOM + 6);
    } else if (range.getMin() < colours.low() - span / 100
        || range.getMax() > colours.high() + span / 100) {
      // A speed's range may be a thousandth of its size.
      double size = Math.max(Math.abs(colours.low()), Math.abs(colours.high()));
      int digits = (int) Math.clamp(2 + Math.ceil(Math.log10(size / span)), 3, 5);
      sheet.write(
          "Colours clip at %s and %s; values reach %s and %s"
              .formatted(
                  Stream.of(colours.low(), colours.high(), range.getMin(), range.getMax())
                      .map(v -> Numbers.show(v, digits))
                      .toArray()),
          Color.DARK_GRAY,
          area.x,
          area.y + height + Sheet.BOTTOM + 6);
    }
    Rectangle bar = new Rectangle(area.x + width + Sheet.LEFT, area.y, BAR, height);
    colours
        .palette()
        .paintBar(sheet, bar, PlotAxis.plain(colours.quantity(), colours.high(), colours.low()));
    return area;
  }

  private int pitchX() {
    return 2 * Sheet.LEFT + width + BAR + Sheet.RIGHT;
  }

  private int pitchY() {
    return Sheet.TOP + height + Sheet.BOTTOM + 12;
  }
}
