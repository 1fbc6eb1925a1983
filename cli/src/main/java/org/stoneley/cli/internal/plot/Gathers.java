package org.stoneley.cli.internal.plot;

import java.awt.image.BufferedImage;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.SequencedMap;
import org.knowm.xchart.XYChart;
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
      draw(sheet, panels.get(i), i % across * WIDTH / across, i / across * HEIGHT, WIDTH / across);
    }
    return sheet.image();
  }

  private static void draw(Sheet sheet, List<Trace> traces, int x, int y, int width) {
    TimeAxis time = TimeAxis.of(traces);
    double f = time.scale().factor();
    XYChart chart =
        Sheet.chart(
            width,
            HEIGHT,
            traces.getFirst().header().column() + " to " + traces.getLast().header().column(),
            "trace, each scaled to its peak (red is positive)",
            time.scale().label("time"));
    Sheet.frameDownwards(chart, 0.5, traces.size() + 0.5, f * time.start(), f * time.end());
    double[] peaks =
        traces.stream().mapToDouble(t -> Math.max(t.peak(), Float.MIN_VALUE)).toArray();
    int rows = Math.max(HEIGHT, traces.stream().mapToInt(t -> t.header().count()).max().orElse(0));
    Raster.Values values =
        (column, row) -> {
          double seconds = time.start() + (row + 0.5) / rows * (time.end() - time.start());
          return 0.5 + 0.5 * valueAt(traces.get(column), seconds) / peaks[column];
        };
    new Raster(traces.size(), rows, values, Palette.SIGNED).paint(sheet, sheet.draw(chart, x, y));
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
