package org.stoneley.imaging.internal.model;

import java.util.Arrays;
import org.stoneley.earth.RegularGrid;

/**
 * A Gaussian filter of arrays on a grid. Values beyond the grid count as zero, so it is its own
 * transpose.
 *
 * @param level its standard deviation along x and y, in metres
 * @param vertical that along z
 */
public record GridSmoothing(RegularGrid grid, double level, double vertical) {
  /** In standard deviations. */
  private static final double REACH = 3;

  public float[] apply(float[] values) {
    float[] result = values;
    for (int axis = 0; axis < 3; axis++) {
      double sigma = (axis == 2 ? vertical : level) / grid.spacing().get(axis);
      result = grid.count(axis) > 1 && sigma > 0 ? along(axis, sigma, result) : result.clone();
    }
    return result;
  }

  /** The weighted mean of the samples whose mask is 1. The others keep their values. */
  public float[] mean(float[] values, float[] mask) {
    float[] sums = apply(GridArrays.of(grid, n -> mask[n] == 0 ? 0 : values[n]));
    float[] weights = apply(mask);
    return GridArrays.of(grid, n -> mask[n] == 0 ? values[n] : sums[n] / weights[n]);
  }

  private float[] along(int axis, double sigma, float[] in) {
    int count = grid.count(axis);
    int radius = (int) Math.min(Math.ceil(REACH * sigma), count - 1);
    double[] taps = new double[2 * radius + 1];
    Arrays.setAll(taps, t -> StrictMath.exp(-Math.pow((t - radius) / sigma, 2) / 2));
    double total = Arrays.stream(taps).sum();
    int stride = GridArrays.stride(grid, axis);
    int block = count * stride;
    float[] out = new float[in.length];
    for (int first = 0; first < in.length; first += block) {
      for (int t = -radius; t <= radius; t++) {
        float weight = (float) (taps[t + radius] / total);
        int shift = t * stride;
        for (int n = first + Math.max(0, -shift); n < first + Math.min(block, block - shift); n++) {
          out[n] += weight * in[n + shift];
        }
      }
    }
    return out;
  }
}
