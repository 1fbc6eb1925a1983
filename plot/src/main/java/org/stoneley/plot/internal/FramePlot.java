package org.stoneley.plot.internal;

import java.awt.Rectangle;
import java.awt.image.BufferedImage;
import java.util.Locale;
import java.util.stream.IntStream;
import org.stoneley.signal.Frame;
import org.stoneley.signal.GridAxis;

/** A frame's traces side by side, on one colour scale. */
public final class FramePlot {
  private static final int WIDTH = 1100;
  private static final int HEIGHT = 760;

  /**
   * The scale ends at this fraction of the samples, so that a few large ones do not hide the rest.
   */
  private static final double CLIP = 0.99;

  private static final int SCALE_SAMPLES = 1 << 20;

  private FramePlot() {}

  public static BufferedImage draw(Frame frame, GridAxis samples, String title) {
    int rows = (int) samples.length();
    double clip = clip(frame, rows);
    Sheet sheet = new Sheet(WIDTH, HEIGHT);
    Rectangle area = Sheet.inside(0, 0, WIDTH, HEIGHT);
    new Raster(
            frame.traces(),
            rows,
            (trace, row) -> 0.5 + 0.5 * frame.samples(trace)[row] / clip,
            Palette.SIGNED)
        .paint(sheet, area);
    double step = samples.position(1) - samples.position(0);
    double half = step == 0 ? 0.5 : step / 2;
    sheet.frame(
        area,
        title,
        PlotAxis.plain(
            String.format(
                Locale.ROOT, "trace in the frame (red is %.3g or more, blue its negative)", clip),
            0.5,
            frame.traces() + 0.5),
        new PlotAxis(
            samples.name().toLowerCase(Locale.ROOT),
            new Scale(1, samples.unit()),
            samples.position(0) - half,
            samples.position(rows - 1L) + half));
    return sheet.image();
  }

  private static double clip(Frame frame, int rows) {
    double[] sizes =
        IntStream.iterate(
                0,
                trace -> trace < frame.traces(),
                trace -> trace + (int) Math.ceilDiv((long) frame.traces() * rows, SCALE_SAMPLES))
            .mapToObj(frame::samples)
            .flatMapToDouble(
                trace -> IntStream.range(0, rows).mapToDouble(row -> Math.abs(trace[row])))
            .filter(size -> size > 0 && Double.isFinite(size))
            .sorted()
            .toArray();
    return sizes.length == 0 ? 1 : sizes[(int) (CLIP * (sizes.length - 1))];
  }
}
