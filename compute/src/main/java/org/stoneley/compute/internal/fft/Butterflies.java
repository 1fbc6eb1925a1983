package org.stoneley.compute.internal.fft;

import static org.stoneley.compute.internal.cpu.code.LaneCode.COUNT;
import static org.stoneley.compute.internal.cpu.code.LaneCode.FROM;
import static org.stoneley.compute.internal.cpu.code.LaneCode.STRIDE;
import static org.stoneley.compute.internal.cpu.code.LaneCode.TABLE;
import static org.stoneley.compute.internal.cpu.code.LaneCode.TO;
import static org.stoneley.compute.internal.cpu.code.LaneCode.WEIGHTS;
import static org.stoneley.compute.internal.fft.Algebra.WEIGHT_FLOATS;

import org.stoneley.compute.internal.cpu.code.Codelet;
import org.stoneley.compute.internal.cpu.code.LaneCode;
import org.stoneley.compute.internal.fft.Algebra.Point;

/**
 * Generates the passes of transforms. They work on points, each a vector of real parts followed by
 * a vector of imaginary parts.
 */
final class Butterflies {
  private final LaneCode c;
  private final Algebra algebra;

  private Butterflies(LaneCode c) {
    this.c = c;
    algebra = new Algebra(c);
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
          Point[] y = algebra.dft(x);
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
          Point[] y = algebra.dft(x);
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
          Point[] out = algebra.mirrored(a, b, scale, i -> c.weight(WEIGHTS, i));
          store(out[0], c.lookUp(TO, TABLE, 0), 0);
          store(out[1], c.lookUp(TO, TABLE, 1), 0);
          c.advance(STRIDE, -2L * c.width());
          c.advance(TABLE, 2 * Integer.BYTES);
          advance(1);
        });
  }

  private void advance(int weights) {
    c.advance(FROM, 2L * c.width());
    c.advance(WEIGHTS, (long) weights * WEIGHT_FLOATS * Float.BYTES);
  }

  private Point weighted(Point x, int weight) {
    return algebra.weighted(x, i -> c.weight(WEIGHTS, WEIGHT_FLOATS * weight + i));
  }

  private Point load(int address, long displacement) {
    return new Point(c.load(address, displacement), c.load(address, displacement + c.width()));
  }

  private void store(Point x, int address, long displacement) {
    c.store(x.re(), address, displacement);
    c.store(x.im(), address, displacement + c.width());
  }
}
