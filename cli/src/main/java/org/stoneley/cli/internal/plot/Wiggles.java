package org.stoneley.cli.internal.plot;

import java.awt.BasicStroke;
import java.awt.Color;
import java.awt.image.BufferedImage;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.knowm.xchart.XYChart;
import org.knowm.xchart.XYSeries;
import org.knowm.xchart.style.markers.SeriesMarkers;
import org.stoneley.formats.internal.trace.Trace;

/** A row of charts for each receiver, and a chart for each of its components. */
final class Wiggles {
  private static final int WIDTH = 1320;
  private static final int ROW_HEIGHT = 200;
  private static final int KEY_HEIGHT = 28;
  private static final int MOST_ACROSS = 3;
  private static final Color TRACE = new Color(0x1660a8);
  private static final Color REFERENCE = new Color(0xf0a050);

  /** One receiver. The note follows its name, and the references may be absent. */
  record Row(String name, String note, List<Trace> traces, List<Trace> references) {
    List<String> components() {
      return traces.stream().map(t -> t.header().component()).distinct().toList();
    }

    Stream<Trace> all() {
      return Stream.concat(traces.stream(), references.stream());
    }
  }

  private Wiggles() {}

  /** The three texts make a key above the charts, if the first is not empty. */
  static BufferedImage draw(List<Row> rows, String name, String referenceName, String note) {
    int across =
        Math.min(
            MOST_ACROSS,
            rows.stream().mapToInt(row -> row.components().size()).max().orElseThrow());
    int down = rows.stream().mapToInt(row -> Math.ceilDiv(row.components().size(), across)).sum();
    int y = name.isEmpty() ? 0 : KEY_HEIGHT;
    Sheet sheet = new Sheet(WIDTH, y + down * ROW_HEIGHT);
    if (y > 0) {
      int x = sheet.write("\u2014 " + name, TRACE, 20, 20);
      x = sheet.write("\u2014 " + referenceName, REFERENCE.darker(), x + 30, 20);
      sheet.write(note, Color.BLACK, x + 30, 20);
    }
    TimeAxis time = TimeAxis.of(rows.stream().flatMap(Row::all).toList());
    for (Row row : rows) {
      List<String> components = row.components();
      for (int i = 0; i < components.size(); i++) {
        XYChart chart = chart(row, components.get(i), time, WIDTH / across);
        sheet.draw(chart, i % across * chart.getWidth(), y + i / across * ROW_HEIGHT);
      }
      y += Math.ceilDiv(components.size(), across) * ROW_HEIGHT;
    }
    return sheet.image();
  }

  private static XYChart chart(Row row, String component, TimeAxis time, int width) {
    List<Trace> traces = only(row.traces(), component);
    String unit = traces.getFirst().header().unit();
    // A receiver's components share a scale, so that a weak one looks weak.
    double peak =
        row.all()
            .filter(t -> t.header().unit().equals(unit))
            .mapToDouble(Trace::peak)
            .max()
            .orElse(0);
    Scale scale = Scale.of(peak, unit);
    double top = peak > 0 ? 1.05 * peak * scale.factor() : 1;
    double f = time.scale().factor();
    XYChart chart =
        Sheet.chart(
            width,
            ROW_HEIGHT,
            traces.getFirst().header().column() + row.note(),
            time.scale().label("time"),
            scale.unit());
    Sheet.limit(chart, f * time.start(), f * time.end(), -top, top);
    chart.getStyler().setYAxisTickMarkSpacingHint(28);
    only(row.references(), component).forEach(t -> add(chart, t, f, scale.factor(), REFERENCE, 3));
    traces.forEach(t -> add(chart, t, f, scale.factor(), TRACE, 1.2f));
    return chart;
  }

  private static List<Trace> only(List<Trace> traces, String component) {
    return traces.stream().filter(t -> t.header().component().equals(component)).toList();
  }

  private static void add(
      XYChart chart, Trace trace, double timeFactor, double factor, Color colour, float width) {
    float[] samples = trace.samples();
    int[] kept = extremes(samples);
    XYSeries series =
        chart.addSeries(
            Integer.toString(chart.getSeriesCollection().size()),
            IntStream.of(kept).mapToDouble(i -> timeFactor * trace.header().time(i)).toArray(),
            IntStream.of(kept)
                .mapToDouble(i -> Float.isFinite(samples[i]) ? factor * samples[i] : Double.NaN)
                .toArray());
    series.setMarker(SeriesMarkers.NONE);
    series
        .setLineColor(colour)
        .setLineStyle(new BasicStroke(width, BasicStroke.CAP_ROUND, BasicStroke.JOIN_ROUND));
  }

  /** The lowest and highest sample in each pixel's width, which draw as the whole trace would. */
  private static int[] extremes(float[] samples) {
    int run = Math.max(1, samples.length / WIDTH);
    IntStream.Builder kept = IntStream.builder();
    for (int from = 0; from < samples.length; from += run) {
      int low = from;
      int high = from;
      for (int i = from; i < Math.min(from + run, samples.length); i++) {
        low = samples[i] < samples[low] ? i : low;
        high = samples[i] > samples[high] ? i : high;
      }
      kept.add(Math.min(low, high)).add(Math.max(low, high));
    }
    return kept.build().distinct().toArray();
  }
}
