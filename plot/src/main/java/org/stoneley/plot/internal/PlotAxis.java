package org.stoneley.plot.internal;

import java.awt.geom.Rectangle2D;
import java.util.List;
import java.util.stream.DoubleStream;
import java.util.stream.LongStream;
import org.stoneley.formats.internal.trace.Trace;
import org.stoneley.formats.internal.trace.TraceHeader;

/**
 * An axis of a plot's panel: its label, its ticks, and its range from the left or top end to the
 * other.
 *
 * @param scale how the values, which are in SI units, are shown
 */
record PlotAxis(String quantity, Scale scale, double from, double to) {
  /** An edge with no ticks and no label. */
  static final PlotAxis BARE = plain("", 0, 0);

  /** One whose label already has any unit. */
  static PlotAxis plain(String label, double from, double to) {
    return new PlotAxis(label, new Scale(1, ""), from, to);
  }

  /** The span of time that some traces cover. */
  static PlotAxis time(List<Trace> traces) {
    List<TraceHeader> headers = Trace.headers(traces);
    double start = headers.stream().mapToDouble(TraceHeader::start).min().orElseThrow();
    double end =
        headers.stream().mapToDouble(h -> h.time(Math.max(h.count() - 1, 1))).max().orElseThrow();
    return new PlotAxis("time", Scale.of(Math.min(end - start, 1), "s"), start, end);
  }

  double x(Rectangle2D area, double value) {
    return area.getX() + area.getWidth() * (value - from) / (to - from);
  }

  double y(Rectangle2D area, double value) {
    return area.getY() + area.getHeight() * (value - from) / (to - from);
  }

  String label() {
    return scale.label(quantity);
  }

  /** Round values in the range, with about so many gaps between them at most. */
  List<Double> ticks(double gaps) {
    double low = Math.min(from, to);
    double high = Math.max(from, to);
    if (!(high > low)) {
      return List.of();
    }
    double least = (high - low) / gaps;
    double decade = Math.pow(10, Math.floor(Math.log10(least)));
    double step =
        DoubleStream.of(1, 2, 5)
            .map(n -> n * decade)
            .filter(s -> s >= least)
            .findFirst()
            .orElse(10 * decade);
    return LongStream.rangeClosed(
            (long) Math.ceil(low / step - 1e-9), (long) Math.floor(high / step + 1e-9))
        .mapToObj(n -> n * step)
        .toList();
  }
}
