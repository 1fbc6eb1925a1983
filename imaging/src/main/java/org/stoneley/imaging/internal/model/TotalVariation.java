package org.stoneley.imaging.internal.model;

import org.stoneley.earth.RegularGrid;

/**
 * A penalty that prefers blocks to ripples: the mean size of the slope of a parameter's logarithm,
 * over the samples that may change. It is rounded off near a slope of zero, so that it has a
 * derivative.
 *
 * @param length the slope is the change over so many metres
 * @param free 1 at the samples that count
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared.
public record TotalVariation(RegularGrid grid, double length, double weight, float[] free) {
  /** Slopes well under this count by their square. */
  private static final double ROUNDING = 0.01;

  /** Gives the penalty, and adds its derivative by the logarithm of each value to a gradient. */
  public double of(float[] values, float[] gradient) {
    if (weight == 0) {
      return 0;
    }
    double each = weight / GridArrays.masked(free, free).count();
    double total = 0;
    double[] slopes = new double[3];
    for (int n = 0; n < values.length; n++) {
      if (free[n] == 0) {
        continue;
      }
      double squares = ROUNDING * ROUNDING;
      for (int axis = 0; axis < 3; axis++) {
        int next = n + GridArrays.stride(grid, axis);
        boolean paired = GridArrays.index(grid, n, axis) + 1 < grid.count(axis) && free[next] != 0;
        slopes[axis] =
            paired ? perSample(axis) * StrictMath.log((double) values[next] / values[n]) : 0;
        squares += slopes[axis] * slopes[axis];
      }
      double size = Math.sqrt(squares);
      total += each * (size - ROUNDING);
      for (int axis = 0; axis < 3; axis++) {
        if (slopes[axis] != 0) {
          float pull = (float) (each * perSample(axis) * slopes[axis] / size);
          gradient[n] -= pull;
          gradient[n + GridArrays.stride(grid, axis)] += pull;
        }
      }
    }
    return total;
  }

  private double perSample(int axis) {
    return length / grid.spacing().get(axis);
  }
}
