package org.stoneley.tomography.internal.ray;

import java.io.Serializable;
import java.util.Arrays;
import java.util.stream.DoubleStream;

/**
 * One wave in one layer of a radial model. In each shell η = r / v is a power of r, so angles and
 * times have closed forms (Bullen's law). Sums run down from the layer's top, and stop where a ray
 * of parameter p turns.
 */
final class Shells implements Serializable {
  private static final long serialVersionUID = 1;

  /** Points on a path are at most this far apart. */
  private static final double POINT_STEP = 80;

  /**
   * A radius, and what sums down to it need.
   *
   * @param least the least η from the top down to here, which bounds p
   */
  record Level(double radius, int shell, double eta, double least) {}

  /** What a ray gathers on its way down: angle and time, and where it stopped. */
  record Sum(double angle, double time, double radius) {}

  private final double[] radii;
  private final double[] eta;
  private final double[] least;

  /** d ln r / d ln η in each shell. */
  private final double[] power;

  /** The angle from the top to each radius, for each of the sampled ray parameters. */
  private double[][] angles = new double[0][];

  /** Takes falling radii and the slowness at each. */
  Shells(double[] radii, double[] slowness) {
    this.radii = radii;
    eta = new double[radii.length];
    least = new double[radii.length];
    power = new double[radii.length - 1];
    eta[0] = radii[0] * slowness[0];
    least[0] = eta[0];
    for (int i = 1; i < radii.length; i++) {
      eta[i] = radii[i] * slowness[i];
      if (Math.abs(eta[i] / eta[i - 1] - 1) < 1e-9) {
        eta[i] = eta[i - 1] * (1 - 1e-9);
      }
      least[i] = Math.min(least[i - 1], eta[i]);
      power[i - 1] =
          radii[i] == 0 ? 1 : Math.log(radii[i - 1] / radii[i]) / Math.log(eta[i - 1] / eta[i]);
    }
  }

  DoubleStream etas() {
    return Arrays.stream(eta);
  }

  void tabulate(double[] samples) {
    angles = new double[samples.length][radii.length];
    for (int k = 0; k < samples.length; k++) {
      for (int i = 0; i < power.length; i++) {
        double p = samples[k];
        angles[k][i + 1] = angles[k][i] + (least[i] > p ? angle(i, p, eta[i + 1]) : 0);
      }
    }
  }

  private Level top() {
    return new Level(radii[0], 0, eta[0], eta[0]);
  }

  Level bottom() {
    int last = power.length;
    return new Level(radii[last], last, eta[last], least[last]);
  }

  Level level(double radius) {
    if (radius >= radii[0] || radius <= radii[power.length]) {
      return radius >= radii[0] ? top() : bottom();
    }
    int i = 0;
    while (radii[i + 1] >= radius) {
      i++;
    }
    double there = eta[i] * Math.pow(radius / radii[i], 1 / power[i]);
    return new Level(radius, i, there, Math.min(least[i], there));
  }

  /** The angle down to a level, from the table. */
  double angle(int sample, double p, Level to) {
    int i = to.shell();
    return angles[sample][i] + (to.radius() < radii[i] && least[i] > p ? angle(i, p, to.eta()) : 0);
  }

  Sum sum(double p, Level to) {
    double angle = 0;
    double time = 0;
    double radius = radii[0];
    double rise = vertical(eta[0], p);
    double tilt = Math.atan2(rise, p);
    for (int i = 0; radii[i] > to.radius() && eta[i] > p; i++) {
      double lower = i == to.shell() ? to.eta() : eta[i + 1];
      double nextRise = vertical(lower, p);
      double nextTilt = nextRise == 0 ? 0 : Math.atan2(nextRise, p);
      angle += power[i] * (tilt - nextTilt);
      time += power[i] * (rise - nextRise);
      radius = lower < p ? radiusOf(i, p) : Math.max(radii[i + 1], to.radius());
      rise = nextRise;
      tilt = nextTilt;
    }
    return new Sum(angle, time, radius);
  }

  /** Points of a ray from one level down to another: the angle gone, then the radius, of each. */
  double[] descend(double p, Level from, Level to) {
    DoubleStream.Builder points = DoubleStream.builder().add(0).add(from.radius());
    double angle = 0;
    double upper = from.eta();
    for (int i = from.shell(); radii[i] > to.radius() && upper > p; i++) {
      double lower = Math.max(p, i == to.shell() ? to.eta() : eta[i + 1]);
      double first = vertical(upper, p);
      double last = vertical(lower, p);
      double length = Math.abs(power[i] * (first - last)) * radii[i] / eta[i];
      double tilt = Math.atan2(first, p);
      double gone = 0;
      int steps = 1 + (int) (length / POINT_STEP);
      for (int step = steps - 1; step >= 0; step--) {
        double rise = last + (first - last) * step / steps;
        gone = power[i] * (tilt - (rise == 0 ? 0 : Math.atan2(rise, p)));
        points.add(angle + gone).add(radiusOf(i, Math.sqrt(rise * rise + p * p)));
      }
      angle += gone;
      upper = lower;
    }
    return points.build().toArray();
  }

  private double radiusOf(int shell, double there) {
    return radii[shell] * Math.pow(there / eta[shell], power[shell]);
  }

  private double angle(int shell, double p, double lower) {
    return power[shell] * (Math.acos(p / eta[shell]) - (lower > p ? Math.acos(p / lower) : 0));
  }

  private static double vertical(double eta, double p) {
    return eta > p ? Math.sqrt((eta - p) * (eta + p)) : 0;
  }
}
