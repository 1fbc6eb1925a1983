package org.stoneley.plot.internal;

import java.awt.Color;
import java.awt.Rectangle;
import java.awt.geom.Path2D;
import java.awt.image.BufferedImage;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.stoneley.formats.internal.trace.Trace;

/** A row of panels for each receiver, and a panel for each of its components. */
final class Wiggles {
  private static final int WIDTH = 1320;
  private static final int ROW_HEIGHT = 220;
  private static final int KEY_HEIGHT = 28;
  private static final int MOST_ACROSS = 3;
  private static final List<Color> COLOURS =
      Stream.of(0x1660a8, 0xf0a050, 0x7fd0b0, 0xe0c0e0).map(Color::new).toList();

  /** One receiver. The note follows its name. Each layer is drawn over the wider ones after it. */
  record Row(String name, String note, List<List<Trace>> layers) {
    List<String> components() {
      return layers.getFirst().stream().map(t -> t.header().component()).distinct().toList();
    }

    Stream<Trace> all() {
      return layers.stream().flatMap(List::stream);
    }
  }

  private Wiggles() {}

  /** The layers' names, if there are any, and the note make a key above the panels. */
  static BufferedImage draw(List<Row> rows, List<String> names, String note) {
    int across =
        Math.min(
            MOST_ACROSS,
            rows.stream().mapToInt(row -> row.components().size()).max().orElseThrow());
    int down = rows.stream().mapToInt(row -> Math.ceilDiv(row.components().size(), across)).sum();
    int y = names.isEmpty() ? 0 : KEY_HEIGHT;
    Sheet sheet = new Sheet(WIDTH, y + down * ROW_HEIGHT);
    if (y > 0) {
      int x = -10;
      for (int i = 0; i < names.size(); i++) {
        x =
            sheet.write(
                "\u2014 " + names.get(i),
                i == 0 ? COLOURS.get(i) : COLOURS.get(i).darker(),
                x + 30,
                20);
      }
      sheet.write(note, Color.BLACK, x + 30, 20);
    }
    PlotAxis time = PlotAxis.time(rows.stream().flatMap(Row::all).toList());
    for (Row row : rows) {
      List<String> components = row.components();
      for (int i = 0; i < components.size(); i++) {
        int width = WIDTH / across;
        draw(
            sheet,
            row,
            components.get(i),
            time,
            Sheet.inside(i % across * width, y + i / across * ROW_HEIGHT, width, ROW_HEIGHT));
      }
      y += Math.ceilDiv(components.size(), across) * ROW_HEIGHT;
    }
    return sheet.image();
  }

  private static void draw(Sheet sheet, Row row, String component, PlotAxis time, Rectangle area) {
    List<Trace> traces = only(row.layers().getFirst(), component);
    String unit = traces.getFirst().header().unit();
    // A receiver's components share a scale, so that a weak one looks weak.
    double peak =
        row.all()
            .filter(t -> t.header().unit().equals(unit))
            .mapToDouble(Trace::peak)
            .max()
            .orElse(0);
    double top = peak > 0 ? 1.05 * peak : 1;
    PlotAxis value = new PlotAxis("", Scale.of(peak, unit), top, -top);
    for (int i = row.layers().size() - 1; i >= 0; i--) {
      for (Trace trace : only(row.layers().get(i), component)) {
        sheet.stroke(line(trace, time, value, area), COLOURS.get(i), 1.2f + 1.8f * i);
      }
    }
    sheet.frame(area, traces.getFirst().header().column() + row.note(), time, value);
  }

  private static List<Trace> only(List<Trace> traces, String component) {
    return traces.stream().filter(t -> t.header().component().equals(component)).toList();
  }

  /** A trace's line, which breaks at samples that are not finite. */
  private static Path2D line(Trace trace, PlotAxis time, PlotAxis value, Rectangle area) {
    Path2D line = new Path2D.Double();
    boolean joined = false;
    for (int i : extremes(trace.samples())) {
      double x = time.x(area, trace.header().time(i));
      double y = value.y(area, trace.samples()[i]);
      if (Double.isFinite(y) && joined) {
        line.lineTo(x, y);
      } else if (Double.isFinite(y)) {
        line.moveTo(x, y);
      }
      joined = Double.isFinite(y);
    }
    return line;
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
