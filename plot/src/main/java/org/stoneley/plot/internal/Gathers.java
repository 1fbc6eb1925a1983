package org.stoneley.plot.internal;

import java.awt.Rectangle;
import java.awt.image.BufferedImage;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.SequencedMap;
import org.stoneley.formats.internal.trace.Trace;

/** A picture for each component: traces side by side, with time running down. */
final class Gathers {
  private static final int WIDTH = 1320;
  private static final int HEIGHT = 760;
  private static final int MOST_ACROSS = 3;
  private static final int MOST = 12;

  private Gathers() {}

  static BufferedImage draw(List<Trace> traces) {
    SequencedMap<String, List<Trace>> gathers = new LinkedHashMap<>();
    traces.forEach(
        t -> gathers.computeIfAbsent(t.header().component(), _ -> new ArrayList<>()).add(t));
    // So many different endings are parts of names, not components.
    List<List<Trace>> panels =
        gathers.size() > MOST ? List.of(traces) : List.copyOf(gathers.values());
    int across = Math.min(panels.size(), MOST_ACROSS);
    Sheet sheet = new Sheet(WIDTH, Math.ceilDiv(panels.size(), across) * HEIGHT);
    for (int i = 0; i < panels.size(); i++) {
      draw(
          sheet,
          panels.get(i),
          Sheet.inside(i % across * WIDTH / across, i / across * HEIGHT, WIDTH / across, HEIGHT));
    }
    return sheet.image();
  }

  private static void draw(Sheet sheet, List<Trace> traces, Rectangle area) {
    PlotAxis time = PlotAxis.time(traces);
    double[] peaks =
        traces.stream().mapToDouble(t -> Math.max(t.peak(), Float.MIN_VALUE)).toArray();
    int rows =
        Math.max(area.height, traces.stream().mapToInt(t -> t.header().count()).max().orElse(0));
    Raster.Values values =
        (column, row) -> {
          double seconds = time.from() + (row + 0.5) / rows * (time.to() - time.from());
          return 0.5 + 0.5 * valueAt(traces.get(column), seconds) / peaks[column];
        };
    new Raster(traces.size(), rows, values, Palette.SIGNED).paint(sheet, area);
    sheet.frame(
        area,
        traces.getFirst().header().column() + " to " + traces.getLast().header().column(),
        PlotAxis.plain(
            "trace, each scaled to its peak (red is positive)", 0.5, traces.size() + 0.5),
        time);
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
