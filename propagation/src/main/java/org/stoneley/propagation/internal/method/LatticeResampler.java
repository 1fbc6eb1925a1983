package org.stoneley.propagation.internal.method;

import java.util.Arrays;
import java.util.List;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.stoneley.compute.internal.kernel.Axis;
import org.stoneley.compute.internal.kernel.Box;
import org.stoneley.compute.internal.kernel.Field;
import org.stoneley.compute.internal.kernel.Gather.Taps;

/**
 * Interpolates a grid's fields to a lattice: along z, then y, then x. It reads each plane once, and
 * holds only those that a level of the lattice needs.
 */
public final class LatticeResampler {
  /** The weights for a coordinate along an axis, which must lie within the field. */
  public interface Rule {
    Taps at(int axis, double coordinate);
  }

  private final List<List<Taps>> taps;

  public LatticeResampler(Lattice lattice, Rule rule) {
    taps =
        IntStream.range(0, 3)
            .mapToObj(axis ->
                IntStream.range(0, lattice.count(axis))
                    .mapToObj(i -> rule.at(axis, lattice.coordinate(axis, i)))
                    .toList())
            .toList();
  }

  /**
   * Adds a multiple of a field to the lattice's values. A rank that only takes part in the reading
   * passes none.
   */
  public void add(Field field, double scale, float[] values) {
    Box area = span(span(field.shape().box(), Axis.X, taps.get(0)), Axis.Y, taps.get(1));
    int width = area.size(Axis.X);
    float[] level = new float[width * area.size(Axis.Y)];
    float[] row = new float[width];
    TreeMap<Integer, float[]> planes = new TreeMap<>();
    int n = 0;
    for (Taps z : taps.get(2)) {
      planes.headMap(z.first()).clear();
      Arrays.fill(level, 0);
      for (int t = 0; t < z.weights().length; t++) {
        accumulate(
            level,
            z.weights()[t],
            planes.computeIfAbsent(z.first() + t, k -> plane(field, area, k)),
            0);
      }
      for (Taps y : values.length == 0 ? List.<Taps>of() : taps.get(1)) {
        Arrays.fill(row, 0);
        for (int t = 0; t < y.weights().length; t++) {
          accumulate(row, y.weights()[t], level, (y.first() - area.y0() + t) * width);
        }
        for (Taps x : taps.get(0)) {
          float sum = 0;
          for (int t = 0; t < x.weights().length; t++) {
            sum += x.weights()[t] * row[x.first() - area.x0() + t];
          }
          values[n++] += (float) (scale * sum);
        }
      }
    }
  }

  private static float[] plane(Field field, Box area, int z) {
    float[] plane = new float[area.size(Axis.X) * area.size(Axis.Y)];
    field.read(area.with(Axis.Z, z, z + 1), plane);
    return plane;
  }

  private static void accumulate(float[] sum, float weight, float[] values, int from) {
    for (int n = 0; n < sum.length; n++) {
      sum[n] += weight * values[from + n];
    }
  }

  private static Box span(Box box, Axis axis, List<Taps> taps) {
    return box.with(
        axis,
        taps.stream().mapToInt(Taps::first).min().orElseThrow(),
        taps.stream().mapToInt(t -> t.first() + t.weights().length).max().orElseThrow());
  }
}
