package org.stoneley.plot.internal;

import java.awt.Rectangle;
import java.awt.image.BufferedImage;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.stoneley.base.internal.AtomicFile;
import org.stoneley.base.internal.PlainText;
import org.stoneley.formats.BadInputException;
import org.stoneley.parallel.Communicator;
import org.stoneley.signal.DataSet;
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

  /** Draws a frame, counted from 1, or else the first that holds traces. */
  public static BufferedImage of(Path path, Optional<Integer> number) {
    AtomicFile.refuseDraft(path);
    try (DataSet data = DataSet.open(Communicator.alone(), path)) {
      if (number.filter(n -> n < 1 || n > data.frames()).isPresent()) {
        throw new BadInputException(
            "`frame` must be from 1 to %s for %s, not %s."
                .formatted(data.frames(), path, number.get()));
      }
      Frame frame =
          number
              .map(n -> Stream.of(n - 1))
              .orElseGet(() -> IntStream.range(0, data.frames()).boxed())
              .map(data::frame)
              .filter(each -> each.traces() > 0)
              .findFirst()
              .orElseThrow(() ->
                  new BadInputException(
                      path + " has no traces to draw there. Choose another `frame`."));
      List<GridAxis> axes = data.axes();
      List<String> place = new ArrayList<>();
      long rest = frame.index();
      for (GridAxis axis : axes.subList(2, axes.size())) {
        place.add(axis.name() + " " + axis.number(rest % axis.length()));
        rest /= axis.length();
      }
      return draw(
          frame,
          axes.getFirst(),
          PlainText.of(path.getFileName() + ": " + String.join(", ", place)));
    }
  }

  private static BufferedImage draw(Frame frame, GridAxis samples, String title) {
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
