package org.stoneley.base;

import java.util.Arrays;
import java.util.stream.DoubleStream;
import org.jspecify.annotations.Nullable;
import org.stoneley.formats.BadValueException;

/**
 * A profile of straight lines between points, for the ground or a layer's top in 2D. It is the same
 * at every y, and level beyond its ends.
 *
 * {@snippet :
 * // A ridge 150 m high. z points down.
 * Polyline ridge = new Polyline(new double[] {0, 600, 1000, 1400, 2000}, new double[] {0, 0, -150, 0, 0});
 * }
 */
public final class Polyline implements Surface {
  private static final long serialVersionUID = 1;

  private final double[] x;
  private final double[] z;

  /** Takes two or more points, whose x rises. */
  public Polyline(double[] x, double[] z) {
    this.x = x.clone();
    this.z = z.clone();
    if (x.length < 2 || x.length != z.length || !values().allMatch(Double::isFinite)) {
      throw new BadValueException(
          "points", "give a finite x and z for each of two or more points.");
    }
    for (int n = 1; n < x.length; n++) {
      if (x[n] <= x[n - 1]) {
        throw new BadValueException(
            "points",
            "x = %s m follows x = %s m. A profile has one z at each x, so give the points in order, and a cliff some width."
                .formatted(x[n], x[n - 1]));
      }
    }
  }

  /** The x of each point that lies strictly between two places, in order. */
  public DoubleStream corners(double from, double to) {
    return Arrays.stream(x, countUpTo(from), x.length).takeWhile(at -> at < to);
  }

  /** Every number that defines it: each x, and then each z. */
  public DoubleStream values() {
    return DoubleStream.concat(Arrays.stream(x), Arrays.stream(z));
  }

  @Override
  public double depthAt(Vec3 position) {
    int next = countUpTo(position.x());
    if (next == 0 || next == x.length) {
      return z[Math.max(0, next - 1)];
    }
    return z[next - 1]
        + (z[next] - z[next - 1]) * (position.x() - x[next - 1]) / (x[next] - x[next - 1]);
  }

  @Override
  public boolean isBelow(Vec3 position) {
    return position.z() < depthAt(position);
  }

  @Override
  public boolean isHorizontal() {
    return Arrays.stream(z).allMatch(depth -> depth == z[0]);
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Polyline same && Arrays.equals(x, same.x) && Arrays.equals(z, same.z);
  }

  @Override
  public int hashCode() {
    return Arrays.hashCode(z);
  }

  /** How many points lie at or before a place. */
  private int countUpTo(double at) {
    int found = Arrays.binarySearch(x, at);
    return found >= 0 ? found + 1 : -found - 1;
  }
}
