package org.stoneley.compute.internal.fft;

import java.util.function.IntFunction;
import java.util.function.IntUnaryOperator;
import org.stoneley.compute.internal.Arithmetic;

/**
 * Emits the complex arithmetic of FFTs, such as butterflies and twiddle products. Every code
 * generator takes it from here, so all round alike.
 */
public final class Algebra {
  /**
   * A weight is stored as its real part, its imaginary part and the negative of that, so that a
   * product takes four instructions.
   */
  public static final int WEIGHT_FLOATS = 3;

  /** The handles of a complex value. */
  public record Point(int re, int im) {}

  private final Arithmetic c;

  public Algebra(Arithmetic c) {
    this.c = c;
  }

  /** The transform of a power of two or of an odd number of points. */
  public Point[] dft(Point[] x) {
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

  /** The transform of some legs, of which each but the first is multiplied by the next weight. */
  public Point[] butterfly(int radix, IntFunction<Point> leg, IntUnaryOperator weights) {
    Point[] x = new Point[radix];
    for (int j = 0; j < radix; j++) {
      int first = WEIGHT_FLOATS * (j - 1);
      x[j] = j == 0 ? leg.apply(0) : weighted(leg.apply(j), i -> weights.applyAsInt(first + i));
    }
    return dft(x);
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

  /** The product with a weight, whose floats the caller fetches. */
  public Point weighted(Point x, IntUnaryOperator weight) {
    int re = weight.applyAsInt(0);
    int im = weight.applyAsInt(1);
    int negated = weight.applyAsInt(2);
    return new Point(c.fma(x.re, re, c.mul(x.im, negated)), c.fma(x.im, re, c.mul(x.re, im)));
  }

  /** With b conjugated: s(a + b) + w(a - b), and the conjugate of s(a + b) - w(a - b). */
  public Point[] mirrored(Point a, Point b, int s, IntUnaryOperator w) {
    Point even = scaled(new Point(c.add(a.re, b.re), c.sub(a.im, b.im)), s);
    Point odd = weighted(new Point(c.sub(a.re, b.re), c.add(a.im, b.im)), w);
    return new Point[] {plus(even, odd), new Point(c.sub(even.re, odd.re), c.sub(odd.im, even.im))};
  }

  /** x (magnitude factor). */
  public Point gained(Point x, int magnitude, Point factor) {
    Point g = scaled(factor, magnitude);
    return new Point(
        c.sub(c.mul(x.re, g.re), c.mul(x.im, g.im)), c.fma(x.re, g.im, c.mul(x.im, g.re)));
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
}
