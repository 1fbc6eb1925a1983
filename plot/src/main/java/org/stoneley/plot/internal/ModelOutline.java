package org.stoneley.plot.internal;

import java.awt.Rectangle;
import java.awt.image.BufferedImage;
import org.stoneley.waves.Slice;

/** Shades a slice's pixels where the model changes, which outlines layers, bodies and faults. */
final class ModelOutline {
  /** The opacity for each e-fold of impedance between two pixels, and its limit. */
  private static final double GAIN = 3;

  private static final double DARKEST = 0.5;

  /** A gradient under this many e-folds a pixel is smooth ground, and stays clear. */
  private static final double SMOOTH = 0.015;

  private ModelOutline() {}

  /** Black pixels, most of them transparent, to lay over a panel. */
  static BufferedImage of(Slice slice, Rectangle area, PlotAxis across, PlotAxis down) {
    BufferedImage shade = new BufferedImage(area.width, area.height, BufferedImage.TYPE_INT_ARGB);
    double[] above = new double[area.width];
    for (int y = 0; y < area.height; y++) {
      double row = down.from() + (down.to() - down.from()) * (y + 0.5) / area.height;
      double left = Double.NaN;
      for (int x = 0; x < area.width; x++) {
        double column = across.from() + (across.to() - across.from()) * (x + 0.5) / area.width;
        double here = Math.log(slice.impedanceAt(column, row));
        double change = Math.max(step(here, left), y == 0 ? 0 : step(here, above[x]));
        shade.setRGB(x, y, (int) (255 * Math.clamp(GAIN * (change - SMOOTH), 0, DARKEST)) << 24);
        left = here;
        above[x] = here;
      }
    }
    return shade;
  }

  private static double step(double a, double b) {
    return Double.isNaN(a - b) ? 0 : Math.abs(a - b);
  }
}
