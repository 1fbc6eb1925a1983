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
import org.stoneley.formats.internal.dataset.Schema;
import org.stoneley.formats.internal.dataset.TraceSource;
import org.stoneley.formats.internal.trace.Trace;
import org.stoneley.parallel.Communicator;
import org.stoneley.signal.DataSet;
import org.stoneley.signal.Frame;
import org.stoneley.signal.GridAxis;
import org.stoneley.signal.internal.sets.TraceSources;

/** A frame's traces on one colour scale for each kind, against offset or depth if they have one. */
public final class FramePlot {
  private static final int WIDTH = 1100;
  private static final int HEIGHT = 760;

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
      String title = PlainText.of(path.getFileName() + ": " + String.join(", ", place));
      FrameTraces seismograms = new FrameTraces(frame, schema(path));
      List<Trace> traces = seismograms.traces();
      Gain gain = Gain.common(traces);
      return seismograms
          .layout(traces)
          .map(layout -> Gathers.draw(layout, gain, title + ". "))
          .orElseGet(() -> draw(traces, gain, axes.getFirst(), title));
    }
  }

  private static Schema schema(Path path) {
    try (TraceSource source = TraceSources.open(path)) {
      return source.schema();
    }
  }

  /** A section, or any other frame whose traces have no offsets. */
  private static BufferedImage draw(List<Trace> traces, Gain gain, GridAxis samples, String title) {
    int rows = (int) samples.length();
    double[] full = traces.stream().mapToDouble(gain.full()).toArray();
    Sheet sheet = new Sheet(WIDTH, HEIGHT);
    Rectangle area = Sheet.inside(0, 0, WIDTH, HEIGHT);
    new Raster(
            traces.size(),
            rows,
            (trace, row) -> 0.5 + 0.5 * traces.get(trace).samples()[row] / full[trace],
            Palette.SIGNED)
        .paint(sheet, area);
    double step = samples.position(1) - samples.position(0);
    double half = step == 0 ? 0.5 : step / 2;
    sheet.frame(
        area,
        title,
        PlotAxis.plain("trace in the frame. " + gain.note(), 0.5, traces.size() + 0.5),
        new PlotAxis(
            samples.name().toLowerCase(Locale.ROOT),
            new Scale(1, samples.unit()),
            samples.position(0) - half,
            samples.position(rows - 1L) + half));
    return sheet.image();
  }
}
