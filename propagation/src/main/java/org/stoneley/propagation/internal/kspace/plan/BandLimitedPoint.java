package org.stoneley.propagation.internal.kspace.plan;

import java.util.Arrays;
import java.util.function.DoubleUnaryOperator;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;
import org.stoneley.base.Vec3;
import org.stoneley.compute.internal.kernel.Axis;
import org.stoneley.compute.internal.kernel.Box;
import org.stoneley.compute.internal.kernel.Gather;
import org.stoneley.propagation.internal.kspace.basis.GridPartition;
import org.stoneley.propagation.internal.signal.Kaiser;

/**
 * A point source or receiver on the k-space grid, as a windowed sinc.
 *
 * @param cutoff as a share of Nyquist
 */
public record BandLimitedPoint(Kaiser window, double cutoff) {
  /** For pictures, where speed counts for more. */
  public static final BandLimitedPoint SHORT = new BandLimitedPoint(new Kaiser(4, 4), 1);

  /**
   * The room that a source's cutoff leaves below Nyquist for the window's transition band, over
   * beta / radius.
   */
  private static final double TRANSITION = 0.75;

  static BandLimitedPoint forReceivers(double tolerance) {
    double beta = 1.5 - StrictMath.log(Math.min(tolerance, 0.05));
    return new BandLimitedPoint(new Kaiser((int) Math.ceil(2 + beta), beta), 1);
  }

  /**
   * A source must hold next to nothing at Nyquist. The spectral derivative has a kink there, which
   * would carry a ripple along the grid's lines to any distance.
   */
  static BandLimitedPoint forSources(double tolerance) {
    Kaiser window = forReceivers(tolerance).window;
    return new BandLimitedPoint(
        window, Math.PI / (Math.PI + TRANSITION * window.beta() / window.radius()));
  }

  /** The cells that it reaches to each side. */
  double reach() {
    return window.radius() / cutoff;
  }

  /** The weights of the points about a place, in cells. */
  public Gather.Taps taps(double place) {
    int first = (int) Math.floor(place - reach()) + 1;
    float[] weights = new float[(int) Math.ceil(place + reach()) - first];
    for (int i = 0; i < weights.length; i++) {
      weights[i] = (float) (cutoff * window.at(cutoff * (first + i - place)));
    }
    return new Gather.Taps(first, weights);
  }

  /**
   * The same for a coordinate along one of a grid's axes. In 2D the one point along y takes all.
   */
  public Gather.Taps taps(GridExtent frame, int axis, double position, @Nullable Axis velocity) {
    return frame.domain().axes().contains(axis)
        ? taps(frame.index(axis, position, velocity))
        : new Gather.Taps(0, new float[] {1});
  }

  /** Those of some taps that lie in a box. They may be none. */
  public static Gather.Taps within(Gather.Taps all, Box box, Axis axis) {
    int length = all.weights().length;
    int from = Math.clamp(box.low(axis) - (long) all.first(), 0, length);
    int to = Math.clamp(box.high(axis) - (long) all.first(), from, length);
    return new Gather.Taps(all.first() + from, Arrays.copyOfRange(all.weights(), from, to));
  }

  /**
   * The part of a point's weights that lies in a box, among the pressures or else a velocity's
   * points.
   */
  public Gather.Patch patch(
      int channel, GridExtent frame, Vec3 at, @Nullable Axis velocity, Box box) {
    IntFunction<Gather.Taps> along =
        a -> within(taps(frame, a, at.get(a), velocity), box, GridPartition.AXES.get(a));
    return new Gather.Patch(channel, along.apply(0), along.apply(1), along.apply(2));
  }

  /** The relative error at a wavenumber in radians a cell, for a place midway between points. */
  DoubleUnaryOperator error() {
    Gather.Taps taps = taps(0.5);
    return k -> {
      double sum = 0;
      for (int i = 0; k < Math.PI && i < taps.weights().length; i++) {
        sum += taps.weights()[i] * StrictMath.cos(k * (taps.first() + i - 0.5));
      }
      return Math.abs(1 - sum);
    };
  }
}
