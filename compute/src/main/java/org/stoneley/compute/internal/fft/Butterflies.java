package org.stoneley.compute.internal.fft;

import static org.stoneley.compute.internal.cpu.code.LaneCode.COUNT;
import static org.stoneley.compute.internal.cpu.code.LaneCode.FROM;
import static org.stoneley.compute.internal.cpu.code.LaneCode.STRIDE;
import static org.stoneley.compute.internal.cpu.code.LaneCode.TABLE;
import static org.stoneley.compute.internal.cpu.code.LaneCode.TO;
import static org.stoneley.compute.internal.cpu.code.LaneCode.WEIGHTS;

import org.stoneley.compute.internal.cpu.code.Codelet;
import org.stoneley.compute.internal.cpu.code.LaneCode;

/**
 * Generates the arithmetic of transforms. It works on points, each a vector of real parts followed
 * by a vector of imaginary parts. A weight w is stored as its real part, its imaginary part and the
 * negative of that, so that a product takes four instructions.
 */
final class Butterflies {
  static final int WEIGHT_FLOATS = 3;

  private record Point(int re, int im) {}

  private final LaneCode c;

  private Butterflies(LaneCode c) {
    this.c = c;
  }

  /** Transforms {@code count} groups of adjacent points at {@code from}, in place. */
  static Codelet first(int lanes, int radix) {
    return LaneCode.define("First" + radix, lanes, c -> new Butterflies(c).first(radix));
  }

  /**
   * Does {@code count} adjacent butterflies at {@code from} in place, whose legs are {@code stride}
   * bytes apart. Each leg but the first is multiplied by the next of the {@code weights}.
   */
  static Codelet later(int lanes, int radix) {
    return LaneCode.define("Later" + radix, lanes, c -> new Butterflies(c).later(radix));
  }

  /** Puts point j of {@code from}, times weight j, at {@code to + table[2j]}. */
  static Codelet product(int lanes) {
    return LaneCode.define("Product", lanes, c -> new Butterflies(c).product());
  }

  /**
   * Turns the spectrum of a real line's pairs into that of the line, or back. With a the k-th point
   * up from {@code from} and b the conjugate of the k-th down from {@code stride}, it puts s(a + b)
   * + w(a - b) at {@code to + table[2k]} and the conjugate of s(a + b) - w(a - b) at {@code to +
   * table[2k + 1]}. The weights are s, then each w.
   */
  static Codelet mirror(int lanes) {
    return LaneCode.define("Mirror", lanes, c -> new Butterflies(c).mirror());
  }

  private void first(int radix) {
    long size = 2L * c.width();
    c.loop(
        COUNT,
        () -> {
          Point[] x = new Point[radix];
          for (int j = 0; j < radix; j++) {
            x[j] = load(FROM, j * size);
          }
          Point[] y = dft(x);
          for (int j = 0; j < radix; j++) {
            store(y[j], FROM, j * size);
          }
          c.advance(FROM, radix * size);
        });
  }

  private void later(int radix) {
    c.loop(
        COUNT,
        () -> {
          int[] legs = new int[radix];
          Point[] x = new Point[radix];
          for (int j = 0; j < radix; j++) {
            legs[j] = j == 0 ? FROM : c.plus(legs[j - 1], STRIDE);
            x[j] = j == 0 ? load(FROM, 0) : weighted(load(legs[j], 0), j - 1);
          }
          Point[] y = dft(x);
          for (int j = 0; j < radix; j++) {
            store(y[j], legs[j], 0);
          }
          advance(radix - 1);
        });
  }

  private void product() {
    c.loop(
        COUNT,
        () -> {
          store(weighted(load(FROM, 0), 0), c.lookUp(TO, TABLE, 0), 0);
          c.advance(TABLE, 2 * Integer.BYTES);
          advance(1);
        });
  }

  private void mirror() {
    int scale = c.weight(WEIGHTS, 0);
    c.advance(WEIGHTS, Float.BYTES);
    c.loop(
        COUNT,
        () -> {
          Point a = load(FROM, 0);
          Point b = load(STRIDE, 0);
          Point even = scaled(new Point(c.add(a.re, b.re), c.sub(a.im, b.im)), scale);
          Point odd = weighted(new Point(c.sub(a.re, b.re), c.add(a.im, b.im)), 0);
          store(plus(even, odd), c.lookUp(TO, TABLE, 0), 0);
          Point other = new Point(c.sub(even.re, odd.re), c.sub(odd.im, even.im));
          store(other, c.lookUp(TO, TABLE, 1), 0);
          c.advance(STRIDE, -2L * c.width());
          c.advance(TABLE, 2 * Integer.BYTES);
          advance(1);
        });
  }

  private void advance(int weights) {
    c.advance(FROM, 2L * c.width());
    c.advance(WEIGHTS, (long) weights * WEIGHT_FLOATS * Float.BYTES);
  }

  /** The transform of a power of two or of an odd number of points. */
  private Point[] dft(Point[] x) {
    int n = x.length;
    if (n % 2 == 1) {
      return odd(x);
    }
    Point[][] halves = new Point[2][n / 2];
    for (int j = 0; j < n; j++) {
      halves[j % 2][j / 2] = x[j];
    }
    Point[] even = dft(halves[0]);
    Point[] odd = dft(halves[1]);
    Point[] y = new Point[n];
    for (int k = 0; k < n / 2; k++) {
      Point a = even[k];
      Point b = odd[k];
      if (k == 0) {
        y[k] = plus(a, b);
        y[k + n / 2] = minus(a, b);
      } else if (4 * k == n) {
        y[k] = minusI(a, b);
        y[k + n / 2] = plusI(a, b);
      } else {
        // exp(-iθ) = cos θ (1 - i tan θ) takes six fused operations, where a product takes eight.
        double angle = 2 * Math.PI * k / n;
        Point t = fused(b, StrictMath.tan(angle), new Point(b.im, b.re), -StrictMath.tan(angle));
        y[k] = fused(a, StrictMath.cos(angle), t, StrictMath.cos(angle));
        y[k + n / 2] = fused(a, -StrictMath.cos(angle), t, -StrictMath.cos(angle));
      }
    }
    return y;
  }

  /** Pairs points j and n - j, whose cosines agree and whose sines are opposite. */
  private Point[] odd(Point[] x) {
    int n = x.length;
    Point[] sums = new Point[n / 2 + 1];
    Point[] differences = new Point[n / 2 + 1];
    int[] cos = new int[n];
    int[] sin = new int[n];
    Point[] y = new Point[n];
    y[0] = x[0];
    for (int j = 1; j <= n / 2; j++) {
      sums[j] = plus(x[j], x[n - j]);
      differences[j] = minus(x[j], x[n - j]);
      y[0] = plus(y[0], sums[j]);
      cos[j] = cos[n - j] = c.constant(StrictMath.cos(2 * Math.PI * j / n));
      sin[j] = c.constant(StrictMath.sin(2 * Math.PI * j / n));
      sin[n - j] = c.constant(-StrictMath.sin(2 * Math.PI * j / n));
    }
    for (int k = 1; k <= n / 2; k++) {
      Point a = x[0];
      Point b = scaled(differences[1], sin[k]);
      for (int j = 1; j <= n / 2; j++) {
        a = plusScaled(a, sums[j], cos[j * k % n]);
        b = j == 1 ? b : plusScaled(b, differences[j], sin[j * k % n]);
      }
      y[k] = minusI(a, b);
      y[n - k] = plusI(a, b);
    }
    return y;
  }

  private Point weighted(Point x, int weight) {
    int re = c.weight(WEIGHTS, WEIGHT_FLOATS * weight);
    int im = c.weight(WEIGHTS, WEIGHT_FLOATS * weight + 1);
    int negated = c.weight(WEIGHTS, WEIGHT_FLOATS * weight + 2);
    return new Point(c.fma(x.re, re, c.mul(x.im, negated)), c.fma(x.im, re, c.mul(x.re, im)));
  }

  private Point fused(Point a, double onRe, Point b, double onIm) {
    int re = c.constant(onRe);
    int im = onIm == onRe ? re : c.constant(onIm);
    return new Point(c.fma(b.re, re, a.re), c.fma(b.im, im, a.im));
  }

  private Point plusScaled(Point a, Point b, int factor) {
    return new Point(c.fma(b.re, factor, a.re), c.fma(b.im, factor, a.im));
  }

  private Point scaled(Point a, int factor) {
    return new Point(c.mul(a.re, factor), c.mul(a.im, factor));
  }

  private Point plus(Point a, Point b) {
    return new Point(c.add(a.re, b.re), c.add(a.im, b.im));
  }

  private Point minus(Point a, Point b) {
    return new Point(c.sub(a.re, b.re), c.sub(a.im, b.im));
  }

  /** a + ib. */
  private Point plusI(Point a, Point b) {
    return new Point(c.sub(a.re, b.im), c.add(a.im, b.re));
  }

  /** a - ib. */
  private Point minusI(Point a, Point b) {
    return new Point(c.add(a.re, b.im), c.sub(a.im, b.re));
  }

  private Point load(int address, long displacement) {
    return new Point(c.load(address, displacement), c.load(address, displacement + c.width()));
  }

  private void store(Point x, int address, long displacement) {
    c.store(x.re, address, displacement);
    c.store(x.im, address, displacement + c.width());
  }
}
