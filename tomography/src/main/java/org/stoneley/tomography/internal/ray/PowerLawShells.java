package org.stoneley.tomography.internal.ray;

import java.io.Serializable;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.atomic.AtomicReferenceArray;
import java.util.stream.DoubleStream;

/**
 * One wave in one layer of a radial model. In each shell η = r / v is a power of r, so angles and
 * times have closed forms (Bullen's law). A ray of parameter p gathers nothing where η is under p,
 * so a sum to the far side of the shell in which it turns is a sum to its turning point.
 */
final class PowerLawShells implements Serializable {
  private static final long serialVersionUID = 1;

  /** Points on a path are at most this far apart. */
  private static final double POINT_STEP = 80;

  /** A radius in a shell or on its top. The layer's bottom is on top of the shell past the last. */
  record Level(double radius, int shell, double eta) implements Serializable {}

  /** The top of each shell, falling, and the layer's bottom. */
  private final Level[] nodes;

  /** d ln r / d ln η in each shell. */
  private final double[] power;

  /** The node of least η. */
  private final Level least;

  /**
   * The angle from the top to each node, for each sampled ray parameter that has been asked for.
   */
  private AtomicReferenceArray<double[]> angles = new AtomicReferenceArray<>(0);

  /** Takes falling radii and the slowness at each. */
  PowerLawShells(double[] radii, double[] slowness) {
    nodes = new Level[radii.length];
    power = new double[radii.length - 1];
    nodes[0] = new Level(radii[0], 0, radii[0] * slowness[0]);
    Level lowest = nodes[0];
    for (int i = 1; i < radii.length; i++) {
      double above = nodes[i - 1].eta;
      double eta = radii[i] * slowness[i];
      eta = Math.abs(eta / above - 1) < 1e-9 ? above * (1 - 1e-9) : eta;
      nodes[i] = new Level(radii[i], i, eta);
      lowest = eta < lowest.eta ? nodes[i] : lowest;
      power[i - 1] = radii[i] == 0 ? 1 : Math.log(radii[i - 1] / radii[i]) / Math.log(above / eta);
    }
    least = lowest;
  }

  /** The top of each shell, falling, and the layer's bottom. */
  List<Level> nodes() {
    return List.of(nodes);
  }

  DoubleStream etas() {
    return Arrays.stream(nodes).mapToDouble(Level::eta);
  }

  double leastEta() {
    return least.eta;
  }

  void reserve(int samples) {
    angles = new AtomicReferenceArray<>(samples);
  }

  Level level(double radius) {
    if (radius >= nodes[0].radius) {
      return nodes[0];
    }
    int i = 0;
    while (i < power.length && nodes[i + 1].radius >= radius) {
      i++;
    }
    return i == power.length || radius == nodes[i].radius
        ? nodes[i]
        : new Level(radius, i, nodes[i].eta * Math.pow(radius / nodes[i].radius, 1 / power[i]));
  }

  /** The next node below or above a level, or that level if the layer ends there. */
  Level next(Level level, boolean down) {
    int i = level.shell;
    return nodes[
        Math.clamp(down ? i + 1 : level.radius < nodes[i].radius ? i : i - 1, 0, power.length)];
  }

  /** The level of least η from one level to another, which bounds p. */
  Level narrowest(Level a, Level b) {
    Level narrowest = a.eta < b.eta ? a : b;
    for (int i = Math.min(a.shell, b.shell) + 1; i <= Math.max(a.shell, b.shell); i++) {
      narrowest = nodes[i].eta < narrowest.eta ? nodes[i] : narrowest;
    }
    return narrowest;
  }

  /** Where η falls to p, between a level and the next node. */
  Level turn(double p, Level near, Level far) {
    if (p >= near.eta || p <= far.eta) {
      return p <= far.eta ? far : near;
    }
    int shell = Math.min(near.shell, far.shell);
    return new Level(radiusOf(shell, p), shell, p);
  }

  /** The angle between two levels, from the table. */
  double angle(int sample, double p, Level a, Level b) {
    double[] row = angles.get(sample);
    if (row == null) {
      row = new double[nodes.length];
      for (int i = 0; i < power.length; i++) {
        row[i + 1] = row[i] + angle(p, nodes[i], nodes[i + 1]);
      }
      angles.set(sample, row);
    }
    return Math.abs(
        row[a.shell] + angle(p, nodes[a.shell], a) - row[b.shell] - angle(p, nodes[b.shell], b));
  }

  double angle(double p, Level a, Level b) {
    return sum(p, a, b, true);
  }

  double time(double p, Level a, Level b) {
    return sum(p, a, b, false);
  }

  private double sum(double p, Level a, Level b, boolean angle) {
    if (a.radius == b.radius) {
      return 0;
    }
    Level upper = a.radius > b.radius ? a : b;
    Level lower = a.radius > b.radius ? b : a;
    double sum = 0;
    double before = angle ? tilt(upper.eta, p) : vertical(upper.eta, p);
    for (int i = upper.shell; i < power.length && nodes[i].radius > lower.radius; i++) {
      double eta = i == lower.shell ? lower.eta : nodes[i + 1].eta;
      double after = angle ? tilt(eta, p) : vertical(eta, p);
      sum += power[i] * (before - after);
      before = after;
    }
    return sum;
  }

  /**
   * Adds the angle and the radius of a ray's points after one level, up or down to another.
   *
   * @return the angle at the last point
   */
  double walk(double p, Level from, Level to, double start, DoubleStream.Builder points) {
    boolean down = to.radius < from.radius;
    double angle = start;
    for (Level near = from; near.radius != to.radius; ) {
      Level node = next(near, down);
      Level far = down == (node.radius < to.radius) ? to : node;
      int i = Math.min(near.shell, node.shell);
      double first = vertical(near.eta, p);
      double last = vertical(far.eta, p);
      double length = Math.abs(power[i] * (first - last)) * nodes[i].radius / nodes[i].eta;
      double tilt = tilt(near.eta, p);
      int steps = 1 + (int) (length / POINT_STEP);
      for (int step = 1; step < steps; step++) {
        double eta = Math.hypot(first + (last - first) * step / steps, p);
        points.add(angle + Math.abs(power[i] * (tilt - tilt(eta, p)))).add(radiusOf(i, eta));
      }
      angle += Math.abs(power[i] * (tilt - tilt(far.eta, p)));
      points.add(angle).add(far.radius);
      near = far;
    }
    return angle;
  }

  private double radiusOf(int shell, double eta) {
    return nodes[shell].radius * Math.pow(eta / nodes[shell].eta, power[shell]);
  }

  /** The ray's angle from the horizontal. */
  private static double tilt(double eta, double p) {
    return eta > p ? Math.atan2(vertical(eta, p), p) : 0;
  }

  private static double vertical(double eta, double p) {
    return eta > p ? Math.sqrt((eta - p) * (eta + p)) : 0;
  }
}
