package org.stoneley.plot.internal;

import java.awt.Rectangle;
import java.awt.image.BufferedImage;

/** Values on an even grid, shown as coloured cells in a panel. */
record Raster(int columns, int rows, Values values, Palette palette) {
  /** A cell's place in the palette. Row 0 is at the top. */
  @FunctionalInterface
  interface Values {
    double at(int column, int row);
  }

  /** Fills the area. Where cells are smaller than pixels, a pixel shows their mean. */
  void paint(Sheet sheet, Rectangle area) {
    int width = Math.min(columns, area.width);
    int height = Math.min(rows, area.height);
    BufferedImage pixels = new BufferedImage(width, height, BufferedImage.TYPE_INT_RGB);
    for (int y = 0; y < height; y++) {
      for (int x = 0; x < width; x++) {
        double mean =
            mean(
                cell(x, width, columns),
                cell(x + 1, width, columns),
                cell(y, height, rows),
                cell(y + 1, height, rows));
        pixels.setRGB(x, y, palette.rgb(mean));
      }
    }
    sheet.fill(area, pixels);
  }

  private static int cell(int pixel, int pixels, int cells) {
    return (int) ((long) pixel * cells / pixels);
  }

  private double mean(int left, int right, int top, int bottom) {
    double sum = 0;
    int count = 0;
    for (int row = top; row < bottom; row++) {
      for (int column = left; column < right; column++) {
        sum += values.at(column, row);
        count++;
      }
    }
    return sum / count;
  }
}
