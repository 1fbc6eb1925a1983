package org.stoneley.compute.internal.fft;

import static org.stoneley.compute.internal.cpu.code.LaneCode.COUNT;
import static org.stoneley.compute.internal.cpu.code.LaneCode.FROM;
import static org.stoneley.compute.internal.cpu.code.LaneCode.REPEATS;
import static org.stoneley.compute.internal.cpu.code.LaneCode.STRIDE;
import static org.stoneley.compute.internal.cpu.code.LaneCode.TABLE;
import static org.stoneley.compute.internal.cpu.code.LaneCode.TO;
import static org.stoneley.compute.internal.cpu.code.LaneCode.WEIGHTS;
import static org.stoneley.compute.internal.fft.Algebra.WEIGHT_FLOATS;

import org.stoneley.compute.internal.cpu.code.Codelet;
import org.stoneley.compute.internal.cpu.code.LaneCode;
import org.stoneley.compute.internal.fft.Algebra.Point;

/**
 * Generates the vector code of an FFT's butterfly passes. They work on points, each a SIMD vector
 * of real parts followed by a vector of imaginary parts.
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
   * Does {@code count} groups of {@code repeats} adjacent butterflies at {@code from} in place,
   * whose legs are {@code stride} bytes apart. Each leg but the first is multiplied by the next of
   * the {@code weights}, which start again with each group.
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
    int otherLegs = c.times(STRIDE, c.number(radix - 1));
    c.loop(
        COUNT,
        () -> {
          int weights = c.copy(WEIGHTS);
          c.loop(
              REPEATS,
              () -> {
                int[] legs = c.series(FROM, STRIDE, radix);
                Point[] y =
                    algebra.butterfly(radix, j -> load(legs[j], 0), i -> c.weight(weights, i));
                for (int j = 0; j < radix; j++) {
                  store(y[j], legs[j], 0);
                }
                c.advance(FROM, 2L * c.width());
                c.advance(weights, (radix - 1L) * WEIGHT_FLOATS * Float.BYTES);
              });
          c.advanceBy(FROM, otherLegs);
        });
  }

  private void product() {
    c.loop(
        COUNT,
        () -> {
          store(
              algebra.weighted(load(FROM, 0), i -> c.weight(WEIGHTS, i)),
              c.lookUp(TO, TABLE, 0),
              0);
          c.advance(TABLE, 2 * Integer.BYTES);
          next();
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
          next();
        });
  }

  private void next() {
    c.advance(FROM, 2L * c.width());
    c.advance(WEIGHTS, WEIGHT_FLOATS * Float.BYTES);
  }

  private Point load(int address, long displacement) {
    return new Point(c.load(address, displacement), c.load(address, displacement + c.width()));
  }

  private void store(Point x, int address, long displacement) {
    c.store(x.re(), address, displacement);
    c.store(x.im(), address, displacement + c.width());
  }
}
