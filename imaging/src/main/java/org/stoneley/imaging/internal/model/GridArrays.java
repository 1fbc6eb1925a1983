package org.stoneley.imaging.internal.model;

import java.util.function.IntToDoubleFunction;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.stoneley.earth.Property;
import org.stoneley.earth.RegularGrid;
import org.stoneley.earth.VelocityModel;
import org.stoneley.propagation.internal.signal.Series;

/** Arithmetic on arrays that lie on a grid, with z fastest. */
public final class GridArrays {
  private GridArrays() {}

  public static float[] of(RegularGrid grid, IntToDoubleFunction value) {
    return of(grid.size(), value);
  }

  public static float[] of(int count, IntToDoubleFunction value) {
    float[] values = new float[count];
    for (int n = 0; n < count; n++) {
      values[n] = (float) value.applyAsDouble(n);
    }
    return values;
  }

  /** A property at every sample. One that the model lacks is 0. */
  public static float[] of(VelocityModel model, Property property) {
    RegularGrid grid = model.grid().orElseThrow();
    float[] values = model.properties().contains(property) ? model.samples(property) : new float[1];
    return values.length == grid.size() ? values : of(grid, _ -> values[0]);
  }

  /** 1 where a model may change, and 0 in water over rock. */
  public static float[] changeable(VelocityModel model) {
    float[] vs = of(model, Property.VS);
    boolean solid = Series.peak(vs) > 0;
    return of(vs.length, n -> !solid || vs[n] > 0 ? 1 : 0);
  }

  /** The values whose mask is not 0. */
  public static DoubleStream masked(float[] values, float[] mask) {
    return IntStream.range(0, values.length).filter(n -> mask[n] != 0).mapToDouble(n -> values[n]);
  }

  /** The median of those, or 0 if there are none. */
  public static double median(float[] values, float[] mask) {
    double[] sorted = masked(values, mask).sorted().toArray();
    return sorted.length == 0 ? 0 : sorted[sorted.length / 2];
  }

  /** How far apart the neighbours along an axis lie in an array. */
  public static int stride(RegularGrid grid, int axis) {
    return axis == 0 ? grid.ny() * grid.nz() : axis == 1 ? grid.nz() : 1;
  }

  /** A sample's index along an axis. */
  public static int index(RegularGrid grid, int sample, int axis) {
    return sample / stride(grid, axis) % grid.count(axis);
  }

  public static double dot(float[] a, float[] b) {
    double sum = 0;
    for (int n = 0; n < a.length; n++) {
      sum += (double) a[n] * b[n];
    }
    return sum;
  }

  /** {@code a + factor b}. */
  public static float[] plus(float[] a, double factor, float[] b) {
    float[] sum = new float[a.length];
    for (int n = 0; n < sum.length; n++) {
      sum[n] = (float) (a[n] + factor * b[n]);
    }
    return sum;
  }

  public static float[] times(float[] a, float[] b) {
    return of(a.length, n -> a[n] * b[n]);
  }
}
