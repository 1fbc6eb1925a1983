package org.stoneley.propagation.internal.fd.medium;

import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.stoneley.earth.RegularGrid;
import org.stoneley.propagation.Domain;
import org.stoneley.propagation.internal.fd.grid.FdGrid;
import org.stoneley.propagation.internal.fd.grid.Stagger;
import org.stoneley.propagation.internal.signal.Series;

/**
 * The linear map from a model's samples to the points of a grid, and its transpose. Each point
 * takes the plain average over its cell of the trilinear values, and none sees across a break. No
 * weight is negative, so the averages stay within the samples' range.
 *
 * <p>Samples have z fastest, and points x fastest.
 */
public final class CellAverages {
  /** The samples along one axis that a point averages. */
  @SuppressWarnings("ArrayRecordComponent") // Never compared.
  private record Row(int[] samples, float[] weights) {}

  private final RegularGrid samples;

  /** By axis: the rows of its centres, and then of its faces. */
  private final Row[][][] rows = new Row[3][2][];

  public CellAverages(RegularGrid samples, FdGrid grid, Domain domain, Layering layering) {
    this.samples = samples;
    for (int axis = 0; axis < 3; axis++) {
      AxisFilter filter =
          domain.axes().contains(axis)
              ? new AxisFilter(
                  grid.axis(axis),
                  grid.mapping(axis),
                  samples.origin().get(axis),
                  samples.spacing().get(axis),
                  domain.low().get(axis),
                  domain.high().get(axis),
                  0,
                  axis == 2 ? GridAverager.seabeds(layering) : List.of(),
                  false)
              : new AxisFilter();
      int count = samples.count(axis);
      for (int face = 0; face < 2; face++) {
        rows[axis][face] =
            Stream.of(filter.rows(face == 1))
                .map(row -> row(row, filter.nodes(), count))
                .toArray(Row[]::new);
      }
    }
  }

  private static Row row(AxisFilter.Row atNodes, double[] nodes, int count) {
    SortedMap<Integer, Double> sums = new TreeMap<>();
    float[] weights = atNodes.of(AxisFilter.Weights.AVERAGED);
    for (int n = 0; n < weights.length; n++) {
      double at = Math.clamp(nodes[atNodes.first() + n], 0, count - 1);
      int before = (int) at;
      sums.merge(before, weights[n] * (1 - (at - before)), Double::sum);
      sums.merge(before + 1, weights[n] * (at - before), Double::sum);
    }
    // A fluid's shear compliance is infinite, and must not meet a weight of 0.
    sums.values().removeIf(weight -> weight < 1e-12);
    return new Row(
        sums.keySet().stream().mapToInt(Integer::intValue).toArray(),
        Series.floats(sums.values().stream().mapToDouble(Double::doubleValue).toArray(), 1));
  }

  public float[] toPoints(float[] values, Stagger stagger) {
    float[] result = values;
    int[] counts = {samples.nx(), samples.ny(), samples.nz()};
    for (int axis = 0; axis < 3; axis++) {
      result = along(axis, stagger, result, counts, false);
    }
    return reversedAxes(result, counts[0], counts[1], counts[2]);
  }

  /** The transpose of {@link #toPoints}. */
  public float[] toSamples(float[] values, Stagger stagger) {
    int[] counts = {rows[0][0].length, rows[1][0].length, rows[2][0].length};
    float[] result = reversedAxes(values, counts[2], counts[1], counts[0]);
    for (int axis = 2; axis >= 0; axis--) {
      result = along(axis, stagger, result, counts, true);
    }
    return result;
  }

  /** Maps one axis of an array with z fastest, and updates its counts. */
  private float[] along(int axis, Stagger stagger, float[] in, int[] counts, boolean transposed) {
    Row[] own = rows[axis][stagger.onFace(axis) ? 1 : 0];
    int from = counts[axis];
    int to = transposed ? samples.count(axis) : own.length;
    counts[axis] = to;
    int inner = axis == 0 ? counts[1] * counts[2] : axis == 1 ? counts[2] : 1;
    int outer = in.length / from / inner;
    float[] out = new float[outer * to * inner];
    for (int o = 0; o < outer; o++) {
      for (int point = 0; point < own.length; point++) {
        Row row = own[point];
        for (int t = 0; t < row.samples.length; t++) {
          int source = (o * from + (transposed ? point : row.samples[t])) * inner;
          int target = (o * to + (transposed ? row.samples[t] : point)) * inner;
          float weight = row.weights[t];
          for (int n = 0; n < inner; n++) {
            out[target + n] += weight * in[source + n];
          }
        }
      }
    }
    return out;
  }

  /** Swaps the slowest axis of an array with its fastest. */
  private static float[] reversedAxes(float[] in, int slow, int middle, int fast) {
    float[] out = new float[in.length];
    for (int j = 0; j < middle; j++) {
      for (int i = 0; i < slow; i++) {
        for (int k = 0; k < fast; k++) {
          out[(k * middle + j) * slow + i] = in[(i * middle + j) * fast + k];
        }
      }
    }
    return out;
  }
}
