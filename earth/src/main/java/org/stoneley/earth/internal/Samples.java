package org.stoneley.earth.internal;

import java.util.function.DoublePredicate;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;

/** One property on a regular grid. An axis with a single sample extends without end. */
public final class Samples {
  private final int[] counts;
  private final float[] values;

  /** Takes over values stored with z fastest, then y. */
  public Samples(int nx, int ny, int nz, float[] values) {
    this.counts = new int[] {nx, ny, nz};
    this.values = values;
  }

  public static Samples constant(double value) {
    return new Samples(1, 1, 1, new float[] {(float) value});
  }

  /** The number of samples along axis 0, 1 or 2. */
  public int count(int axis) {
    return counts[axis];
  }

  /** The sample at these indices, or the nearest one. */
  public float get(int i, int j, int k) {
    int column = Math.clamp(i, 0, counts[0] - 1) * counts[1] + Math.clamp(j, 0, counts[1] - 1);
    return values[column * counts[2] + Math.clamp(k, 0, counts[2] - 1)];
  }

  public double min() {
    return stream().min().orElseThrow();
  }

  public double max() {
    return stream().max().orElseThrow();
  }

  private DoubleStream stream() {
    return IntStream.range(0, values.length).mapToDouble(i -> values[i]);
  }

  /** A copy where each unwanted sample takes the next wanted one's value, going down. */
  public Samples filled(DoublePredicate unwanted) {
    float[] copy = values.clone();
    float next = (float) stream().filter(unwanted.negate()).max().orElse(Double.POSITIVE_INFINITY);
    for (int i = copy.length - 1; i >= 0; i--) {
      next = unwanted.test(copy[i]) ? next : copy[i];
      copy[i] = next;
    }
    return new Samples(counts[0], counts[1], counts[2], copy);
  }

  /** The trilinear value at fractional indices. */
  public double at(double u, double v, double w) {
    if (values.length == 1) {
      return values[0];
    }
    int i = (int) Math.floor(u);
    int j = (int) Math.floor(v);
    return blend(
        blend(down(i, j, w), down(i, j + 1, w), v - j),
        blend(down(i + 1, j, w), down(i + 1, j + 1, w), v - j),
        u - i);
  }

  private double down(int i, int j, double w) {
    int k = (int) Math.floor(w);
    return blend(get(i, j, k), get(i, j, k + 1), w - k);
  }

  private static double blend(double a, double b, double fraction) {
    return fraction == 0 || a == b ? a : a + fraction * (b - a);
  }
}
