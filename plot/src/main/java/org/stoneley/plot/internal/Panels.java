package org.stoneley.plot.internal;

import java.awt.Rectangle;
import java.util.function.DoubleBinaryOperator;

/** A page of coloured panels in rows, each with its own colour bar. */
final class Panels {
  private static final int BAR = 14;

  /** How values are coloured, from the bar's lower end to its upper. */
  record Colours(String quantity, Palette palette, double low, double high) {
    /** White at 0, and blue for faster. */
    static Colours signed(String quantity, double limit) {
      return new Colours(quantity, new Palette(Palette.SIGNED.stops().reversed()), -limit, limit);
    }
  }

  final Sheet sheet;
  private final int columns;
  private final int width;
  private final int height;
  private int drawn;

  Panels(int count, int columns, int width, int height) {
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
    double span = colours.high() - colours.low();
    new Raster(
            width,
            height,
            (i, j) ->
                (values.applyAsDouble((i + 0.5) / width, (j + 0.5) / height) - colours.low())
                    / span,
            colours.palette())
        .paint(sheet, area);
    sheet.frame(area, title, across, down);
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
    return Sheet.TOP + height + Sheet.BOTTOM + 8;
  }
}
