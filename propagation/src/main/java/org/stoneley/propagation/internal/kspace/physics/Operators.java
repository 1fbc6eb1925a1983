package org.stoneley.propagation.internal.kspace.physics;

import java.util.HashMap;
import java.util.Map;
import java.util.function.DoubleUnaryOperator;
import org.stoneley.compute.internal.kernel.Axis;
import org.stoneley.compute.internal.kernel.Box;
import org.stoneley.compute.internal.kernel.Field;
import org.stoneley.compute.internal.kernel.Filter;
import org.stoneley.propagation.internal.kspace.basis.GridPartition;

/**
 * The spectral operators of the k-space method, as gains in the wavenumber domain for transforms of
 * some lengths: staggered derivatives, the k-space correction and fractional Laplacians. A
 * wavenumber is in radians over the distance that the reference speed covers in a step. The factors
 * scale the transforms.
 */
final class Operators {
  /**
   * sinc(k/2), which makes leapfrog steps exact at the reference speed (Tabei, Mast and Waag 2002).
   */
  final Filter.Magnitude correction = radial(k -> k == 0 ? 1 : StrictMath.sin(k / 2) / (k / 2));

  /** The like for a source (Cox and Treeby 2018). */
  final Filter.Magnitude sourceCorrection = radial(k -> StrictMath.cos(k / 2));

  final Filter.Magnitude one = (_, _, _) -> 1;

  private final KSpaceGrid grid;
  private final Box period;
  private final double[] fundamentals;
  private final Map<Double, Filter.Magnitude> powers = new HashMap<>();

  Operators(KSpaceGrid grid, Box period) {
    this.grid = grid;
    this.period = period;
    fundamentals =
        GridPartition.AXES.stream()
            .mapToDouble(a -> 2 * Math.PI * grid.courant(a) / period.size(a))
            .toArray();
  }

  /** A fractional Laplacian, which leaves out the mean. */
  Filter.Magnitude power(double exponent) {
    return powers.computeIfAbsent(
        exponent, _ -> radial(k -> k == 0 ? 0 : StrictMath.pow(k, exponent)));
  }

  /** The derivative at a place so many cells further along an axis. */
  Filter.Output derivative(Field target, Axis axis, double shift) {
    return output(target, axis, k -> k * grid.courant(axis), k -> Math.PI / 2 + k * shift);
  }

  Filter.Output shifted(Field target, Axis axis, double shift) {
    return output(target, axis, _ -> 1, k -> k * shift);
  }

  Filter.Output plain(Field target) {
    return shifted(target, Axis.Y, 0);
  }

  private Filter.Output output(
      Field target, Axis axis, DoubleUnaryOperator size, DoubleUnaryOperator angle) {
    int n = period.size(axis);
    float[] factor = new float[2 * n];
    for (int i = 0; i < n; i++) {
      double k = 2 * Math.PI * (2 * i < n ? i : i - n) / n;
      double scale = size.applyAsDouble(k) / period.points();
      factor[2 * i] = (float) (scale * StrictMath.cos(angle.applyAsDouble(k)));
      // Nyquist stands for both signs, so its factor is real.
      factor[2 * i + 1] = 2 * i == n ? 0 : (float) (scale * StrictMath.sin(angle.applyAsDouble(k)));
    }
    return new Filter.Output(target, axis, factor);
  }

  private Filter.Magnitude radial(DoubleUnaryOperator gain) {
    return (i, j, k) -> {
      double x = i * fundamentals[0];
      double y = j * fundamentals[1];
      double z = k * fundamentals[2];
      return (float) gain.applyAsDouble(Math.sqrt(x * x + y * y + z * z));
    };
  }
}
