package org.stoneley.plot.internal;

import java.awt.Color;
import java.awt.Rectangle;
import java.awt.geom.Line2D;
import java.awt.geom.Path2D;
import java.awt.image.BufferedImage;
import java.util.Arrays;
import java.util.Comparator;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.function.ToDoubleFunction;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.stoneley.earth.internal.globe.Sphere;
import org.stoneley.tomography.internal.invert.CrossValidation;
import org.stoneley.tomography.internal.invert.Result;
import org.stoneley.tomography.internal.invert.State;
import org.stoneley.tomography.internal.locate.Hampel;
import org.stoneley.tomography.internal.picks.Pick;
import org.stoneley.tomography.internal.picks.Position;

/** How an inversion fits its picks, and how it chose its smoothing. */
final class FitPlots {
  private static final int WIDTH = 620;
  private static final int HEIGHT = 440;
  private static final int BINS = 60;
  private static final int MOST_DOTS = 20_000;
  private static final Color BEFORE = new Color(0xd08a3c);
  private static final Color AFTER = new Color(0x1f5fa8);

  private final Sheet sheet = new Sheet(2 * WIDTH, HEIGHT);
  private final Rectangle left = Sheet.inside(0, 0, WIDTH, HEIGHT);
  private final Rectangle right = Sheet.inside(WIDTH, 0, WIDTH, HEIGHT);

  static BufferedImage residuals(Result result) {
    FitPlots plot = new FitPlots();
    double[] before = result.state.startingResiduals();
    double reach = Math.max(4 * Hampel.spread(Arrays.stream(before)), 1e-3);
    int[] countsBefore = counts(before, reach);
    int[] countsAfter = counts(result.residuals, reach);
    int most =
        IntStream.concat(Arrays.stream(countsBefore), Arrays.stream(countsAfter)).max().orElse(0);
    PlotAxis seconds = PlotAxis.plain("residual (s)", -reach, reach);
    PlotAxis picks = PlotAxis.plain("picks", 1.08 * most + 1, 0);
    plot.histogram(countsBefore, picks, BEFORE);
    plot.histogram(countsAfter, picks, AFTER);
    plot.sheet.frame(plot.left, "Residuals", seconds, picks);
    plot.sheet.write("starting model", BEFORE, plot.left.x + 10, plot.left.y + 20);
    plot.sheet.write("final model", AFTER, plot.left.x + 10, plot.left.y + 38);
    double[] distances =
        result.table.picks().stream().mapToDouble(pick -> distance(result, pick)).toArray();
    PlotAxis degrees =
        PlotAxis.plain(
            "distance (degrees)", 0, 1.02 * Arrays.stream(distances).max().orElse(0) + 1e-3);
    PlotAxis up = PlotAxis.plain("residual (s)", reach, -reach);
    for (int i = 0; i < distances.length; i += Math.ceilDiv(distances.length, MOST_DOTS)) {
      if (Math.abs(result.residuals[i]) < reach) {
        plot.sheet.dot(
            degrees.x(plot.right, distances[i]), up.y(plot.right, result.residuals[i]), 1, AFTER);
      }
    }
    plot.sheet.frame(plot.right, "Final residuals by distance", degrees, up);
    return plot.sheet.image();
  }

  static BufferedImage lCurve(State state) {
    List<CrossValidation.Score> scores = state.sweep();
    FitPlots plot = new FitPlots();
    plot.curve(
        plot.left,
        "L-curve",
        state,
        "log10 of the model's norm",
        score -> Math.log10(score.modelNorm() + 1e-9),
        "weighted rms of fitted picks (s)",
        CrossValidation.Score::fitted);
    boolean smoothed =
        scores.stream().map(score -> score.regularisation().smoothing()).distinct().count() > 1;
    plot.curve(
        plot.right,
        "Cross-validation",
        state,
        smoothed ? "log10 of the smoothing" : "log10 of the damping",
        score ->
            Math.log10(
                smoothed ? score.regularisation().smoothing() : score.regularisation().damping()),
        "weighted rms of left-out picks (s)",
        CrossValidation.Score::leftOut);
    return plot.sheet.image();
  }

  private void curve(
      Rectangle area,
      String title,
      State state,
      String xLabel,
      ToDoubleFunction<CrossValidation.Score> x,
      String yLabel,
      ToDoubleFunction<CrossValidation.Score> y) {
    List<CrossValidation.Score> scores = state.sweep();
    double[] xs = padded(scores.stream().mapToDouble(x));
    double[] ys = padded(scores.stream().mapToDouble(y));
    PlotAxis across = PlotAxis.plain(xLabel, xs[0], xs[1]);
    PlotAxis up = PlotAxis.plain(yLabel, ys[1], ys[0]);
    Path2D line = new Path2D.Double();
    for (CrossValidation.Score score :
        scores.stream().sorted(Comparator.comparingDouble(x)).toList()) {
      double px = across.x(area, x.applyAsDouble(score));
      double py = up.y(area, y.applyAsDouble(score));
      if (score.onCurve()) {
        line.append(new Line2D.Double(px, py, px, py), true);
      }
      if (score.regularisation().equals(state.regularisation())) {
        sheet.dot(px, py, 8, BEFORE);
        sheet.write("chosen", BEFORE, (int) px + 10, (int) py - 10);
      }
      sheet.dot(px, py, 3.5, score.onCurve() ? AFTER : Color.GRAY);
    }
    sheet.stroke(line, AFTER, 1.5f);
    sheet.frame(area, title, across, up);
  }

  private void histogram(int[] counts, PlotAxis up, Color colour) {
    Path2D steps = new Path2D.Double();
    for (int bin = 0; bin < BINS; bin++) {
      double y = up.y(left, counts[bin]);
      steps.append(
          new Line2D.Double(
              left.x + left.getWidth() * bin / BINS,
              y,
              left.x + left.getWidth() * (bin + 1) / BINS,
              y),
          true);
    }
    sheet.stroke(steps, colour, 2);
  }

  private static int[] counts(double[] residuals, double reach) {
    int[] counts = new int[BINS];
    Arrays.stream(residuals)
        .filter(r -> Math.abs(r) < reach)
        .forEach(r -> counts[Math.min(BINS - 1, (int) (BINS * (r / reach + 1) / 2))]++);
    return counts;
  }

  private static double distance(Result result, Pick pick) {
    Position source = result.events.get(pick.event()).position();
    return source == null
        ? 0
        : Math.toDegrees(
            Sphere.angle(
                source.point(result.medium.ellipsoid()),
                pick.site().point(result.medium.ellipsoid())));
  }

  private static double[] padded(DoubleStream values) {
    DoubleSummaryStatistics range = values.filter(Double::isFinite).summaryStatistics();
    double margin = 0.08 * (range.getMax() - range.getMin()) + 1e-6;
    return range.getCount() == 0
        ? new double[] {0, 1}
        : new double[] {range.getMin() - margin, range.getMax() + margin};
  }
}
