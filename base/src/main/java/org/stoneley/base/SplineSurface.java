package org.stoneley.base;

import java.util.Arrays;
import java.util.function.DoubleBinaryOperator;
import java.util.stream.DoubleStream;
import org.jspecify.annotations.Nullable;
import org.stoneley.formats.BadValueException;

/**
 * A smooth surface through a regular grid of depths: the natural bicubic spline, which is exact for
 * a plane. Outside the grid it levels off within about one cell, with no kink, and runs on.
 *
 * {@snippet :
 * // A hill 80 m high, sampled every 50 m over 2 by 2 km. z points down.
 * SplineSurface hill =
 *     SplineSurface.of(0, 0, 50, 50, 41, 41, (x, y) -> -80 / Math.cosh(Math.hypot(x - 1e3, y - 1e3) / 300));
 * }
 */
public final class SplineSurface implements Surface {
  private final double[] origin;
  private final double[] spacing;
  private final int[] counts;
  private final double[] depths;

  /** Of cubic B-splines, with a ring of one more on every side. */
  private final double[][] coefficients;

  /** Takes values of z, y fastest. An axis with a single sample extends without end. */
  public SplineSurface(
      double x0, double y0, double dx, double dy, int nx, int ny, double[] depths) {
    if (!(Double.isFinite(x0 + y0 + dx + dy) && (dx > 0 || nx == 1) && (dy > 0 || ny == 1))) {
      throw new BadValueException("spacing", "give a finite origin, and distances above 0.");
    }
    if (nx < 1
        || depths.length == 0
        || depths.length != (long) nx * ny
        || !Arrays.stream(depths).allMatch(Double::isFinite)) {
      throw new BadValueException(
          "depths", "give a finite z for each of the %s by %s samples.".formatted(nx, ny));
    }
    origin = new double[] {x0, y0};
    spacing = new double[] {dx, dy};
    counts = new int[] {nx, ny};
    this.depths = depths.clone();
    double[][] rows = new double[nx][];
    Arrays.setAll(rows, i -> spline(Arrays.copyOfRange(depths, i * ny, (i + 1) * ny)));
    coefficients = new double[nx + 2][ny + 2];
    double[] line = new double[nx];
    for (int j = 0; j < ny + 2; j++) {
      for (int i = 0; i < nx; i++) {
        line[i] = rows[i][j];
      }
      double[] fitted = spline(line);
      for (int i = 0; i < nx + 2; i++) {
        coefficients[i][j] = fitted[i];
      }
    }
  }

  /** Samples z as a function of x and y. */
  public static SplineSurface of(
      double x0, double y0, double dx, double dy, int nx, int ny, DoubleBinaryOperator depth) {
    double[] depths = new double[nx * ny];
    Arrays.setAll(
        depths,
        n -> {
          int i = n / ny;
          return depth.applyAsDouble(x0 + i * dx, y0 + n % ny * dy);
        });
    return new SplineSurface(x0, y0, dx, dy, nx, ny, depths);
  }

  /** The first sample's place along axis 0 or 1. */
  public double origin(int axis) {
    return origin[axis];
  }

  public double spacing(int axis) {
    return spacing[axis];
  }

  public int count(int axis) {
    return counts[axis];
  }

  public double sample(int i, int j) {
    return depths[i * counts[1] + j];
  }

  /** Every number that defines it. */
  public DoubleStream values() {
    return DoubleStream.concat(
        DoubleStream.of(origin[0], origin[1], spacing[0], spacing[1], counts[1]),
        Arrays.stream(depths));
  }

  @Override
  public double depthAt(Vec3 position) {
    return depthAt(position.x(), position.y());
  }

  public double depthAt(double x, double y) {
    double[] alongX = new double[4];
    double[] alongY = new double[4];
    int i = weights(0, x, alongX);
    int j = weights(1, y, alongY);
    // Differences from one coefficient keep a level surface level to the last bit.
    double base = coefficients[i][j];
    double sum = 0;
    for (int a = 0; a < 4; a++) {
      for (int b = 0; b < 4; b++) {
        if (alongX[a] != 0 && alongY[b] != 0) {
          sum += alongX[a] * alongY[b] * (coefficients[i + a][j + b] - base);
        }
      }
    }
    return base + sum;
  }

  @Override
  public boolean isBelow(Vec3 position) {
    return position.z() < depthAt(position);
  }

  @Override
  public boolean isHorizontal() {
    return Arrays.stream(depths).allMatch(depth -> depth == depths[0]);
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof SplineSurface same
        && Arrays.equals(values().toArray(), same.values().toArray());
  }

  @Override
  public int hashCode() {
    return Arrays.hashCode(depths);
  }

  /** Fills the weights of four coefficients in a row, and returns the index of the first. */
  private int weights(int axis, double coordinate, double[] into) {
    int last = counts[axis] - 1;
    if (last == 0) {
      into[0] = 1;
      return 0;
    }
    double u = (coordinate - origin[axis]) / spacing[axis];
    double inside = Math.clamp(u, 0, last);
    int cell = Math.min((int) inside, last - 1);
    double t = inside - cell;
    double s = 1 - t;
    into[0] = s * s * s / 6;
    into[1] = 2.0 / 3 - t * t * (1 - t / 2);
    into[2] = 2.0 / 3 - s * s * (1 - s / 2);
    into[3] = t * t * t / 6;
    if (u != inside) {
      double run = StrictMath.tanh(u - inside) / 2;
      into[u < 0 ? 0 : 1] -= run;
      into[u < 0 ? 2 : 3] += run;
    }
    return cell;
  }

  /** Solves c[i-1] + 4 c[i] + c[i+1] = 6 f[i], with no curvature at either end. */
  private static double[] spline(double[] f) {
    int n = f.length;
    double[] c = new double[n + 2];
    double[] upper = new double[n];
    // The unknowns are c - f, which are 0 at the ends.
    for (int i = 1; i < n - 1; i++) {
      upper[i] = 1 / (4 - upper[i - 1]);
      c[i + 1] = (2 * f[i] - f[i - 1] - f[i + 1] - c[i]) * upper[i];
    }
    for (int i = n - 2; i > 0; i--) {
      c[i + 1] -= upper[i] * c[i + 2];
    }
    for (int i = 0; i < n; i++) {
      c[i + 1] += f[i];
    }
    c[0] = n == 1 ? c[1] : 2 * c[1] - c[2];
    c[n + 1] = n == 1 ? c[1] : 2 * c[n] - c[n - 1];
    return c;
  }
}
