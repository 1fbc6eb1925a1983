package org.stoneley.plot.internal;

import java.awt.Color;
import java.awt.Rectangle;
import java.util.Arrays;
import java.util.List;

/** Colours for values from 0 to 1, which readers who are colour-blind can tell apart. */
record Palette(List<Color> stops) {
  /** For signed values: blue, white at the middle, red. */
  static final Palette SIGNED = of(0x10306a, 0x3d85c0, 0xffffff, 0xd65a45, 0x6b0a20);

  /** For magnitudes: lighter is larger. */
  static final Palette RISING = of(0x2b1a5e, 0x33608f, 0x23998a, 0x7ccb5a, 0xf8e740);

  private static Palette of(int... stops) {
    return new Palette(Arrays.stream(stops).mapToObj(Color::new).toList());
  }

  int rgb(double value) {
    if (Double.isNaN(value)) {
      return Color.GRAY.getRGB();
    }
    double at = Math.clamp(value, 0, 1) * (stops.size() - 1);
    int below = Math.min((int) at, stops.size() - 2);
    int from = stops.get(below).getRGB();
    int to = stops.get(below + 1).getRGB();
    int rgb = 0;
    for (int shift = 0; shift < 24; shift += 8) {
      int low = (from >> shift) & 0xff;
      int high = (to >> shift) & 0xff;
      rgb |= (int) Math.round(low + (high - low) * (at - below)) << shift;
    }
    return rgb;
  }

  /** Draws the colour bar, with 1 at its top. */
  void paintBar(Sheet sheet, Rectangle bar, PlotAxis values) {
    new Raster(1, 256, (_, row) -> 1 - row / 255.0, this).paint(sheet, bar);
    sheet.frame(bar, "", PlotAxis.BARE, values);
  }
}
