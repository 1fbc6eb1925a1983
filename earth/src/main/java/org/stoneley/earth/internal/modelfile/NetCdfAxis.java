package org.stoneley.earth.internal.modelfile;

import java.util.Arrays;
import java.util.TreeMap;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;

/**
 * One axis of a gridded Earth model, from a NetCDF file or CRUST1.0, which gives the weights for
 * linear interpolation along it. The coordinates may be stored in any order, and longitudes wrap.
 * Past each end the weights fall to zero over one step.
 */
final class NetCdfAxis {
  private final double[] values;
  private final int[] offsets;
  private final boolean longitude;

  /** Two neighbouring samples: where they lie in the file, and their weights. */
  record Pair(int low, int high, double lowWeight, double highWeight) {
    int offset(int which) {
      return which == 0 ? low : high;
    }

    double weight(int which) {
      return which == 0 ? lowWeight : highWeight;
    }
  }

  /**
   * @param stride how far apart neighbours on this axis lie in the file
   * @throws IllegalArgumentException unless there are two distinct finite values or more
   */
  NetCdfAxis(double[] stored, int stride, boolean longitude) {
    this.longitude = longitude;
    double[] unwrapped = stored.clone();
    for (int i = 1; longitude && i < stored.length; i++) {
      unwrapped[i] = unwrapped[i - 1] + Math.IEEEremainder(stored[i] - stored[i - 1], 360);
    }
    TreeMap<Double, Integer> order = new TreeMap<>();
    IntStream.range(0, stored.length).forEach(i -> order.put(unwrapped[i], i * stride));
    if (order.size() < 2 || !Double.isFinite(order.firstKey() + order.lastKey())) {
      throw new IllegalArgumentException("an axis needs two different values or more");
    }
    double span = order.lastKey() - order.firstKey();
    if (longitude && span + 1.5 * span / (order.size() - 1) > 360) {
      order.putIfAbsent(order.firstKey() + 360, order.firstEntry().getValue());
    }
    values = order.keySet().stream().mapToDouble(Double::doubleValue).toArray();
    offsets = order.values().stream().mapToInt(Integer::intValue).toArray();
  }

  double first() {
    return values[0];
  }

  double last() {
    return values[values.length - 1];
  }

  double step() {
    return (last() - first()) / (values.length - 1);
  }

  /** The coordinates, and the two at which weights have faded. */
  DoubleStream knots() {
    return DoubleStream.concat(
        Arrays.stream(values),
        DoubleStream.of(2 * first() - values[1], 2 * last() - values[values.length - 2]));
  }

  /** How far a coordinate lies outside the axis, or 0. */
  double outside(double coordinate) {
    double at = near(coordinate);
    return Math.abs(at - Math.clamp(at, first(), last()));
  }

  Pair at(double coordinate) {
    double at = near(coordinate);
    int found = Arrays.binarySearch(values, at);
    int i = Math.clamp(found < 0 ? -found - 2 : found, 0, values.length - 2);
    double f = (at - values[i]) / (values[i + 1] - values[i]);
    return new Pair(
        offsets[i], offsets[i + 1], Math.max(0, 1 - Math.abs(f)), Math.max(0, 1 - Math.abs(1 - f)));
  }

  private double near(double coordinate) {
    double middle = (first() + last()) / 2;
    return longitude ? middle + Math.IEEEremainder(coordinate - middle, 360) : coordinate;
  }
}
