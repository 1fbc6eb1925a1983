package org.stoneley.earth.internal.model;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;

/**
 * The slownesses of one layer under one vertex, in s/km, linear between rising mean radii. There
 * are two radii or more. S slowness is NaN in a fluid, and either is NaN if the model lacks it.
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared.
public record Profile(float[] radii, float[] p, float[] s) implements Serializable {
  /** The change of speed between nodes at which linear slowness is within 3e-6 of linear speed. */
  private static final double SPEED_STEP = 0.004;

  /** Radii closer than this are one node. They are stored to half a metre. */
  private static final double SAME = 4e-4;

  /** Between nodes closer than this, the rounding of their radii would put kinks in a ramp. */
  private static final double CLOSE = 0.01;

  /** A slowness as a function of mean radius. */
  @FunctionalInterface
  public interface Slowness {
    double at(Wave wave, double radius);
  }

  /** A profile that follows speeds which are linear between radii. A speed of 0 is absent. */
  public static Profile ofSpeeds(double[] radii, double[] vp, double[] vs) {
    List<double[]> nodes = new ArrayList<>();
    nodes.add(new double[] {radii[0], vp[0], vs[0]});
    for (int i = 1; i < radii.length; i++) {
      int steps = Math.max(steps(vp[i - 1], vp[i]), steps(vs[i - 1], vs[i]));
      double span = radii[i] - radii[i - 1];
      boolean close = span < CLOSE * steps;
      steps = Math.clamp((long) (span / (3 * SAME)), 1, steps);
      double bottom = (float) radii[i - 1];
      double top = (float) radii[i];
      for (int step = steps - 1; step >= 0; step--) {
        double back = (double) step / steps;
        if (close && step > 0) {
          back = (top - (float) (top - back * (top - bottom))) / (top - bottom);
        }
        nodes.add(
            new double[] {
              close ? top - back * (top - bottom) : radii[i] - back * span,
              vp[i] - back * (vp[i] - vp[i - 1]),
              vs[i] - back * (vs[i] - vs[i - 1])
            });
      }
    }
    Profile profile = sized(nodes.size());
    for (int i = 0; i < nodes.size(); i++) {
      double[] node = nodes.get(i);
      profile.radii[i] = (float) node[0];
      profile.p[i] = node[1] > 0 ? (float) (1 / node[1]) : Float.NaN;
      profile.s[i] = node[2] > 0 ? (float) (1 / node[2]) : Float.NaN;
    }
    return profile;
  }

  /** Samples a slowness at both ends, and at those of the radii that lie between them. */
  public static Profile sample(double bottom, double top, DoubleStream radii, Slowness slowness) {
    double[] inner = radii.filter(r -> r > bottom + SAME && r < top - SAME).sorted().toArray();
    int kept = 0;
    for (double radius : inner) {
      if (kept == 0 || radius > inner[kept - 1] + SAME) {
        inner[kept++] = radius;
      }
    }
    Profile profile = sized(kept + 2);
    for (int i = 0; i < kept + 2; i++) {
      double radius = i == 0 ? bottom : i > kept ? top : inner[i - 1];
      profile.radii[i] = (float) radius;
      profile.p[i] = (float) slowness.at(Wave.P, radius);
      profile.s[i] = (float) slowness.at(Wave.S, radius);
    }
    return profile;
  }

  private static Profile sized(int nodes) {
    return new Profile(new float[nodes], new float[nodes], new float[nodes]);
  }

  private static int steps(double from, double to) {
    double change = from > 0 && to > 0 ? Math.abs(to - from) / Math.min(from, to) : 0;
    return Math.clamp((long) Math.ceil(change / SPEED_STEP), 1, 200);
  }

  public double bottom() {
    return radii[0];
  }

  public double top() {
    return radii[radii.length - 1];
  }

  public DoubleStream nodes() {
    return IntStream.range(0, radii.length).mapToDouble(i -> radii[i]);
  }

  public float[] slowness(Wave wave) {
    return wave == Wave.P ? p : s;
  }

  /** The slowness at a radius. Beyond either end it stays as it is there. */
  public double at(Wave wave, double radius) {
    int found = Arrays.binarySearch(radii, (float) radius);
    int i = below(radius, Math.abs(found + 1));
    float[] values = slowness(wave);
    return values[i] + fraction(i, radius) * (values[i + 1] - values[i]);
  }

  /** The lower node of the interval that is nearest a radius, searched for from a guess. */
  int below(double radius, int guess) {
    int last = radii.length - 2;
    int i = Math.min(guess, last);
    while (i > 0 && radii[i] > radius) {
      i--;
    }
    while (i < last && radii[i + 1] <= radius) {
      i++;
    }
    return i;
  }

  /** How far a radius lies from node {@code i} to the next, from 0 to 1. */
  double fraction(int i, double radius) {
    return radius <= radii[i]
        ? 0
        : radius >= radii[i + 1] ? 1 : (radius - radii[i]) / (radii[i + 1] - radii[i]);
  }
}
