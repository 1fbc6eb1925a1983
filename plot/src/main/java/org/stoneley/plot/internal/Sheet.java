package org.stoneley.plot.internal;

import java.awt.BasicStroke;
import java.awt.Color;
import java.awt.Font;
import java.awt.Graphics2D;
import java.awt.Rectangle;
import java.awt.RenderingHints;
import java.awt.Shape;
import java.awt.geom.Ellipse2D;
import java.awt.geom.Line2D;
import java.awt.image.BufferedImage;

/**
 * The white canvas of one plot, on which panels are drawn with their borders, ticks and labels in
 * one style.
 */
final class Sheet {
  // The room around a panel for its title, ticks and labels.
  static final int LEFT = 88;
  static final int RIGHT = 24;
  static final int TOP = 32;
  static final int BOTTOM = 48;

  private static final Font TEXT = new Font(Font.SANS_SERIF, Font.PLAIN, 13);
  private static final Font TITLE = TEXT.deriveFont(Font.BOLD);
  private static final int TICK = 5;

  private final BufferedImage image;
  private final Graphics2D graphics;

  Sheet(int width, int height) {
    image = new BufferedImage(width, height, BufferedImage.TYPE_3BYTE_BGR);
    graphics = image.createGraphics();
    graphics.setColor(Color.WHITE);
    graphics.fillRect(0, 0, width, height);
    graphics.setRenderingHint(RenderingHints.KEY_ANTIALIASING, RenderingHints.VALUE_ANTIALIAS_ON);
    // Left to itself, Java snaps each vertex to a pixel, and a quiet trace seems to ripple.
    graphics.setRenderingHint(RenderingHints.KEY_STROKE_CONTROL, RenderingHints.VALUE_STROKE_PURE);
    graphics.setFont(TEXT);
  }

  /** The panel that fits in a part of the page, with room for its axes. */
  static Rectangle inside(int x, int y, int width, int height) {
    return new Rectangle(x + LEFT, y + TOP, width - LEFT - RIGHT, height - TOP - BOTTOM);
  }

  /** Draws a panel's border, ticks and labels. */
  void frame(Rectangle area, String title, PlotAxis across, PlotAxis down) {
    stroke(area, Color.DARK_GRAY, 1);
    int bottom = area.y + area.height;
    for (double value : across.ticks(Math.max(3, area.width / 65.0))) {
      double x = across.x(area, value);
      stroke(new Line2D.Double(x, bottom, x, bottom + TICK), Color.DARK_GRAY, 1);
      centre(across.scale().number(value), x, bottom + 20);
    }
    centre(across.label(), area.getCenterX(), bottom + 39);
    for (double value : down.ticks(Math.max(6, area.height / 40.0))) {
      double y = down.y(area, value);
      stroke(new Line2D.Double(area.x - TICK, y, area.x, y), Color.DARK_GRAY, 1);
      String text = down.scale().number(value);
      write(text, Color.BLACK, area.x - TICK - 3 - width(text), (int) y + 5);
    }
    graphics.rotate(-Math.PI / 2);
    centre(down.label(), -area.getCenterY(), area.x - LEFT + 20);
    graphics.rotate(Math.PI / 2);
    graphics.setFont(TITLE);
    centre(title, area.getCenterX(), area.y - 10);
    graphics.setFont(TEXT);
  }

  /** Writes text with its baseline at {@code y}, and returns where it ends. */
  int write(String text, Color colour, int x, int y) {
    graphics.setColor(colour);
    graphics.drawString(text, x, y);
    return x + width(text);
  }

  void stroke(Shape shape, Color colour, float width) {
    graphics.setColor(colour);
    graphics.setStroke(new BasicStroke(width, BasicStroke.CAP_ROUND, BasicStroke.JOIN_ROUND));
    graphics.draw(shape);
  }

  void fill(Shape shape, Color colour) {
    graphics.setColor(colour);
    graphics.fill(shape);
  }

  void dot(double x, double y, double radius, Color colour) {
    fill(new Ellipse2D.Double(x - radius, y - radius, 2 * radius, 2 * radius), colour);
  }

  /** Stretches pixels over an area, without smoothing them. */
  void fill(Rectangle area, BufferedImage pixels) {
    graphics.drawImage(pixels, area.x, area.y, area.width, area.height, null);
  }

  BufferedImage image() {
    return image;
  }

  private void centre(String text, double x, int y) {
    write(text, Color.BLACK, (int) x - width(text) / 2, y);
  }

  private int width(String text) {
    return graphics.getFontMetrics().stringWidth(text);
  }
}
