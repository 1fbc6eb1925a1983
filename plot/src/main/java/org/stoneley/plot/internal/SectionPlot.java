package org.stoneley.plot.internal;

import java.awt.Color;
import java.awt.Rectangle;
import java.awt.geom.Path2D;
import java.awt.image.BufferedImage;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.stoneley.waves.Seismograms;
import tools.jackson.databind.JsonNode;

/** A globe's record section: vertical, radial and transverse motion by distance, with arrivals. */
public final class SectionPlot {
  private static final int WIDTH = 620;
  private static final int HEIGHT = 860;
  private static final int MOST_NAMES = 40;
  private static final List<String> PANELS = List.of("up", "radial", "transverse");
  private static final Color ARRIVAL = new Color(0xd65a45);

  /** A receiver's motion, in the order of the panels, scaled to its peak. */
  private record Row(String name, double distance, List<double[]> motion) {}

  private final JsonNode section;
  private final double[] times;
  private final List<Row> rows = new ArrayList<>();

  private SectionPlot(Seismograms traces, JsonNode section) {
    this.section = section;
    times = traces.times();
    for (JsonNode receiver : section.path("receivers")) {
      String name = receiver.path("name").asString();
      List<float[]> ned = traces.names(name).stream().map(traces::trace).toList();
      rows.add(
          new Row(
              name,
              receiver.path("distance_deg").asDouble(),
              turned(ned, Math.toRadians(receiver.path("back_azimuth_deg").asDouble()))));
    }
  }

  /** Draws the traces with the {@code record_section} of their {@code run.json}. */
  public static BufferedImage draw(Seismograms traces, JsonNode section) {
    return new SectionPlot(traces, section).draw();
  }

  /** Radial points away from the source, and transverse to its right. Pressure counts as up. */
  private static List<double[]> turned(List<float[]> ned, double back) {
    List<double[]> weights =
        ned.size() == 1
            ? List.<double[]>of(new double[] {1})
            : List.of(
                new double[] {0, 0, -1},
                new double[] {-Math.cos(back), -Math.sin(back), 0},
                new double[] {Math.sin(back), -Math.cos(back), 0});
    List<double[]> motion =
        weights.stream()
            .map(w ->
                IntStream.range(0, ned.getFirst().length)
                    .mapToDouble(n ->
                        IntStream.range(0, w.length).mapToDouble(c -> w[c] * ned.get(c)[n]).sum())
                    .toArray())
            .toList();
    double peak =
        motion.stream()
            .flatMapToDouble(Arrays::stream)
            .map(Math::abs)
            .reduce(Double.MIN_NORMAL, Math::max);
    motion.forEach(trace -> Arrays.setAll(trace, n -> trace[n] / peak));
    return motion;
  }

  private BufferedImage draw() {
    DoubleSummaryStatistics range = rows.stream().mapToDouble(Row::distance).summaryStatistics();
    double swing = Math.max(range.getMax() - range.getMin(), 10) / Math.clamp(rows.size(), 10, 60);
    PlotAxis distance =
        new PlotAxis(
            "distance",
            new Scale(1, "degrees"),
            range.getMax() + 1.2 * swing,
            range.getMin() - 1.2 * swing);
    PlotAxis time = new PlotAxis("time", new Scale(1, "s"), times[0], times[times.length - 1]);
    Sheet sheet = new Sheet(PANELS.size() * WIDTH, HEIGHT);
    for (int panel = 0; panel < PANELS.size(); panel++) {
      Rectangle area = Sheet.inside(panel * WIDTH, 0, WIDTH, HEIGHT);
      for (Map.Entry<String, JsonNode> curve : section.path("arrivals_by_degree_s").properties()) {
        // Only shear waves that stay out of the core move the ground across the ray.
        if (panel < 2 || curve.getKey().matches("[Sc]+")) {
          arrivals(sheet, area, curve.getKey(), curve.getValue(), time, distance);
        }
      }
      for (Row row : rows) {
        Path2D line = new Path2D.Double();
        line.moveTo(area.x, distance.y(area, row.distance));
        for (int n = 0; panel < row.motion.size() && n < times.length; n++) {
          line.lineTo(
              time.x(area, times[n]),
              distance.y(area, row.distance + swing * row.motion.get(panel)[n]));
        }
        sheet.stroke(line, Color.BLACK, 1);
        if (rows.size() <= MOST_NAMES) {
          sheet.write(
              row.name, Color.DARK_GRAY, area.x + 4, (int) distance.y(area, row.distance) - 3);
        }
      }
      sheet.frame(area, PANELS.get(panel) + ", each receiver scaled to its peak", time, distance);
    }
    return sheet.image();
  }

  private static void arrivals(
      Sheet sheet,
      Rectangle area,
      String phase,
      JsonNode byDegree,
      PlotAxis time,
      PlotAxis distance) {
    Path2D line = new Path2D.Double();
    boolean joined = false;
    for (int degree = 0; degree < byDegree.size(); degree++) {
      double x =
          byDegree.path(degree).isNumber() ? time.x(area, byDegree.path(degree).asDouble()) : -1;
      double y = distance.y(area, degree);
      if (area.contains(x, y) && joined) {
        line.lineTo(x, y);
      } else if (area.contains(x, y)) {
        line.moveTo(x, y);
      }
      joined = area.contains(x, y);
    }
    sheet.stroke(line, ARRIVAL, 1);
    // PKP ends close beside PP.
    int drop = phase.equals("PKP") ? 26 : 12;
    if (line.getCurrentPoint() != null) {
      sheet.write(
          phase,
          ARRIVAL,
          (int) line.getCurrentPoint().getX() + 3,
          (int) line.getCurrentPoint().getY() + drop);
    }
  }
}
