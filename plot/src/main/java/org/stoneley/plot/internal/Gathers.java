package org.stoneley.plot.internal;

import java.awt.Color;
import java.awt.Rectangle;
import java.awt.image.BufferedImage;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.stoneley.base.internal.Numbers;
import org.stoneley.base.internal.PlainText;
import org.stoneley.formats.internal.trace.Trace;
import org.stoneley.formats.internal.trace.TraceHeader;
import org.stoneley.formats.internal.trace.TracePosition;

/** Draws gathers in colour, with time running down. A line's components stand side by side. */
final class Gathers {
  private static final int WIDTH = 1320;
  private static final int HEIGHT = 760;
  private static final int HEIGHT_OF_SEVERAL = 480;
  private static final int NOTE_HEIGHT = 28;
  private static final int MOST_ACROSS = 3;

  private Gathers() {}

  static BufferedImage draw(List<Trace> traces) {
    return draw(GatherLayout.of(traces), Gain.byReceiver(traces), "");
  }

  /** The heading starts the line of notes above the panels. */
  static BufferedImage draw(GatherLayout layout, Gain gain, String heading) {
    List<Gather> panels = layout.panels();
    int widest = layout.lines().stream().mapToInt(List::size).max().orElseThrow();
    int across =
        Math.min(widest > 1 ? widest : panels.size() == 4 ? 2 : panels.size(), MOST_ACROSS);
    // A line starts a new row unless all its components fit in this one.
    List<Integer> cells = new ArrayList<>();
    int cell = 0;
    for (List<Gather> line : layout.lines()) {
      cell = cell % across + line.size() > across ? Math.ceilDiv(cell, across) * across : cell;
      for (int k = 0; k < line.size(); k++) {
        cells.add(cell++);
      }
    }
    int down = Math.ceilDiv(cell, across);
    int height = down == 1 ? HEIGHT : HEIGHT_OF_SEVERAL;
    Sheet sheet = new Sheet(WIDTH, NOTE_HEIGHT + down * height);
    sheet.write(heading + layout.note() + gain.note(), Color.BLACK, Sheet.LEFT, 20);
    boolean shots =
        panels.stream()
                .map(panel -> panel.traces().getFirst().header().source())
                .filter(Objects::nonNull)
                .distinct()
                .count()
            > 1;
    for (int p = 0; p < panels.size(); p++) {
      Rectangle area =
          Sheet.inside(
              cells.get(p) % across * WIDTH / across,
              NOTE_HEIGHT + cells.get(p) / across * height,
              WIDTH / across,
              height);
      draw(sheet, panels.get(p), gain, title(panels.get(p), shots), area);
    }
    return sheet.image();
  }

  /** The peak tells how a pale panel stands to the others. */
  private static String title(Gather gather, boolean withSource) {
    TraceHeader first = gather.traces().getFirst().header();
    TraceHeader last = gather.traces().getLast().header();
    TracePosition source = first.source();
    String which =
        withSource && source != null
            ? "source at %s, %s m".formatted(Numbers.show(source.x()), Numbers.show(source.y()))
            : first.name() + " to " + last.name();
    double peak = gather.traces().stream().mapToDouble(Trace::peak).max().orElseThrow();
    String component =
        first.component().isEmpty() || !first.component().equals(last.component())
            ? ""
            : first.component() + ", ";
    return PlainText.of(
        "%s: %speak %s".formatted(which, component, Scale.sized(peak, first.unit(), 2)));
  }

  private static void draw(Sheet sheet, Gather gather, Gain gain, String title, Rectangle area) {
    PlotAxis time = PlotAxis.time(gather.traces());
    double[][] shades =
        gather.traces().stream()
            .map(trace -> shades(trace, gain.full().applyAsDouble(trace), time, area.height))
            .toArray(double[][]::new);
    // Where traces are narrower than pixels, each gets a column, and a pixel shows their mean.
    int[] columns = gather.columns(Math.max(area.width, shades.length));
    new Raster(
            columns.length,
            area.height,
            (column, row) -> columns[column] < 0 ? Double.NaN : shades[columns[column]][row],
            Palette.SIGNED)
        .paint(sheet, area);
    sheet.frame(area, title, gather.axis(), time);
  }

  /** A trace's place in the palette at each row of pixels, from its mean over the row. */
  private static double[] shades(Trace trace, double full, PlotAxis time, int rows) {
    int points = Math.ceilDiv(trace.header().count(), rows);
    double[] shades = new double[rows];
    for (int row = 0; row < rows; row++) {
      double sum = 0;
      for (int k = 0; k < points; k++) {
        sum +=
            valueAt(
                trace, time.from() + (row + (k + 0.5) / points) / rows * (time.to() - time.from()));
      }
      shades[row] = 0.5 + 0.5 * sum / points / full;
    }
    return shades;
  }

  private static double valueAt(Trace trace, double seconds) {
    double at = (seconds - trace.header().start()) / trace.header().interval();
    float[] samples = trace.samples();
    if (at < 0 || at >= samples.length - 1) {
      return Double.NaN;
    }
    int before = (int) at;
    return samples[before] + (at - before) * (samples[before + 1] - samples[before]);
  }
}
