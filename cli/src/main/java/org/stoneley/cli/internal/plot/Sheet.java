package org.stoneley.cli.internal.plot;

import java.awt.BasicStroke;
import java.awt.Color;
import java.awt.Font;
import java.awt.Graphics2D;
import java.awt.RenderingHints;
import java.awt.Shape;
import java.awt.geom.Rectangle2D;
import java.awt.image.BufferedImage;
import java.util.Locale;
import org.knowm.xchart.XYChart;
import org.knowm.xchart.style.XYStyler;
import org.knowm.xchart.style.markers.SeriesMarkers;
import org.stoneley.formats.internal.io.Inputs;

/** A white page on which charts in one style are laid out. */
final class Sheet {
  private static final Font TEXT = new Font(Font.SANS_SERIF, Font.PLAIN, 13);
  private static final Font TITLE = TEXT.deriveFont(Font.BOLD);

  private final BufferedImage image;
  private final Graphics2D graphics;

  Sheet(int width, int height) {
    image = new BufferedImage(width, height, BufferedImage.TYPE_INT_RGB);
    graphics = image.createGraphics();
    graphics.setColor(Color.WHITE);
    graphics.fillRect(0, 0, width, height);
    graphics.setRenderingHint(RenderingHints.KEY_ANTIALIASING, RenderingHints.VALUE_ANTIALIAS_ON);
    graphics.setFont(TEXT);
  }

  /** An empty chart. An empty label takes no room. */
  static XYChart chart(int width, int height, String title, String across, String up) {
    XYChart chart = new XYChart(width, height);
    chart.setTitle(title);
    chart.setXAxisTitle(across);
    chart.setYAxisTitle(up);
    XYStyler style = chart.getStyler();
    style.setLocale(Locale.ROOT).setChartBackgroundColor(Color.WHITE).setLegendVisible(false);
    style.setChartTitleFont(TITLE).setChartTitleVisible(!title.isEmpty()).setPlotContentSize(1);
    style.setAxisTitleFont(TEXT).setAxisTickLabelsFont(TEXT).setAxisTicksLineVisible(false);
    style.setXAxisTitleVisible(!across.isEmpty()).setYAxisTitleVisible(!up.isEmpty());
    style
        .setPlotMargin(0)
        .setPlotGridLinesColor(new Color(0xe4e4e4))
        .setPlotTicksMarksVisible(false);
    style.setXAxisTickLabelsFormattingFunction(Sheet::tick);
    style.setYAxisTickLabelsFormattingFunction(Sheet::tick);
    return chart;
  }

  /** A chart whose upright axis grows from {@code top} to {@code bottom}, as depth does. */
  static void frameDownwards(XYChart chart, double left, double right, double top, double bottom) {
    frame(chart, left, right, -bottom, -top);
    chart.getStyler().setYAxisTickLabelsFormattingFunction(value -> tick(-value));
  }

  static void frame(XYChart chart, double left, double right, double bottom, double top) {
    chart.getStyler().setXAxisMin(left).setXAxisMax(right).setYAxisMin(bottom).setYAxisMax(top);
    // XChart needs a series, and would put its ticks on the points of an evenly spaced one.
    chart
        .addSeries(
            "frame",
            new double[] {left, 0.9 * left + 0.1 * right, right},
            new double[] {bottom, 0.9 * bottom + 0.1 * top, top})
        .setMarker(SeriesMarkers.NONE)
        .setLineColor(new Color(0, true));
  }

  /** Ticks are found by adding steps, so 0 may come as 1e-17. Values here are scaled to near 1. */
  static String tick(double value) {
    return Inputs.number(Math.rint(value * 1e9) / 1e9);
  }

  /** Draws a chart that has limits, and returns the part of the page that lies within them. */
  Rectangle2D draw(XYChart chart, int x, int y) {
    Graphics2D moved = (Graphics2D) graphics.create(x, y, chart.getWidth(), chart.getHeight());
    chart.paint(moved, chart.getWidth(), chart.getHeight());
    moved.dispose();
    XYStyler style = chart.getStyler();
    Rectangle2D area = new Rectangle2D.Double();
    area.setFrameFromDiagonal(
        x + chart.getScreenXFromChart(style.getXAxisMin()),
        y + chart.getScreenYFromChart(style.getYAxisMin()),
        x + chart.getScreenXFromChart(style.getXAxisMax()),
        y + chart.getScreenYFromChart(style.getYAxisMax()));
    return area;
  }

  /** Writes text with its baseline at {@code y}, and returns where it ends. */
  int write(String text, Color colour, int x, int y) {
    graphics.setColor(colour);
    graphics.drawString(text, x, y);
    return x + graphics.getFontMetrics().stringWidth(text);
  }

  void stroke(Shape shape, Color colour, float width) {
    graphics.setColor(colour);
    graphics.setStroke(new BasicStroke(width, BasicStroke.CAP_ROUND, BasicStroke.JOIN_ROUND));
    graphics.draw(shape);
  }

  Graphics2D graphics() {
    return graphics;
  }

  BufferedImage image() {
    return image;
  }
}
