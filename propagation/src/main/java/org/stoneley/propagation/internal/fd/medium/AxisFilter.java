package org.stoneley.propagation.internal.fd.medium;

import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.UnaryOperator;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.stoneley.propagation.internal.averaging.FilterWeights;
import org.stoneley.propagation.internal.averaging.LineFilter;
import org.stoneley.propagation.internal.averaging.SmoothStep;
import org.stoneley.propagation.internal.fd.grid.FdAxis;
import org.stoneley.propagation.internal.fd.grid.Mapping;
import org.stoneley.propagation.internal.fd.grid.Slab;
import org.stoneley.propagation.internal.signal.Series;

/**
 * Averages a gridded model along one axis: Gauss nodes in the model's cells, and the weights that
 * take values at the nodes to the faces or centres of a grid.
 *
 * <p>Each point gets a low-pass value and a plain cell average. The first is only as sharp as the
 * model's contrast allows, for the reason that {@link SmoothStep} gives, and is held near the
 * second. No point sees across a break.
 */
final class AxisFilter {
  private static final double GAUSS = 0.5 / Math.sqrt(3);

  /** The width in cells of the Gaussian under which the direction of a jump is found. */
  private static final double SMOOTHING = 0.7;

  /** How many pairs of nodes a cell needs along an axis that jumps cross at a slant. */
  private static final int KNOTS_A_CELL = 6;

  /** The kinds of weights that a point has. */
  enum Weights {
    SHARP,
    AVERAGED,
    SMOOTH,
    /** The slope in 1/m under the smooth weights. */
    SLOPE
  }

  /** The weights of one point, for the nodes from {@code first} on. */
  record Row(int first, Map<Weights, float[]> weights) {
    float[] of(Weights kind) {
      return Objects.requireNonNull(weights.get(kind));
    }

    int end() {
      return first + of(Weights.SHARP).length;
    }
  }

  /** Each node's place, in the model's samples. */
  private final double[] nodes;

  private final Row[] faces;
  private final Row[] centres;

  /** A filter for an axis that the model does not vary on. */
  AxisFilter() {
    nodes = new double[1];
    float[] one = {1};
    faces = new Row[] {new Row(0, kinds(one, one, one, new float[1]))};
    centres = faces;
  }

  /**
   * A filter for a model whose values outside {@code low} and {@code high} are those at them.
   *
   * @param seabeds the level places, each halfway between two samples, where the change is sudden
   * @param thinned whether samples that lie far closer than the cells may be passed over
   */
  AxisFilter(
      FdAxis axis,
      Mapping mapping,
      double origin,
      double step,
      double low,
      double high,
      double sharpness,
      List<Double> seabeds,
      boolean thinned) {
    double reach =
        (SmoothStep.FILTER.radius() + 1)
            * axis.slabs().stream().mapToDouble(Slab::spacing).max().orElseThrow();
    DoubleStream.Builder knots = DoubleStream.builder();
    knots.add(axis.position(true, 0) - reach).add(mapping.coordinate(low));
    double finest = axis.slabs().stream().mapToDouble(Slab::spacing).min().orElseThrow();
    double last = Double.NEGATIVE_INFINITY;
    for (long i = (long) Math.floor((low - origin) / step) + 1; origin + i * step < high; i++) {
      double knot = mapping.coordinate(origin + i * step);
      if (!thinned || knot - last > finest / KNOTS_A_CELL) {
        knots.add(knot);
        last = knot;
      }
    }
    axis.slabs().stream().skip(1).forEach(slab -> knots.add(slab.start()));
    knots.add(mapping.coordinate(high)).add(axis.position(true, axis.cells()) + reach);
    double[] edges = subdivide(knots.build().sorted().toArray(), axis);
    double[] places = new double[2 * (edges.length - 1)];
    Arrays.setAll(
        places,
        n -> edges[n / 2] + (edges[n / 2 + 1] - edges[n / 2]) * (0.5 + (n % 2 * 2 - 1) * GAUSS));
    nodes =
        Arrays.stream(places)
            .map(mapping::place)
            .map(x -> {
              double index = (Math.clamp(x, low, high) - origin) / step;
              return seabeds.stream().anyMatch(z -> Math.abs(x - z) < step / 2)
                  ? Math.rint(index)
                  : index;
            })
            .toArray();
    faces = new Row[axis.cells()];
    centres = new Row[axis.cells()];
    Arrays.setAll(faces, i -> row(axis, mapping.width(true, i), true, i, edges, places, sharpness));
    Arrays.setAll(
        centres, i -> row(axis, mapping.width(false, i), false, i, edges, places, sharpness));
  }

  private AxisFilter(double[] nodes, Row[] faces, Row[] centres) {
    this.nodes = nodes;
    this.faces = faces;
    this.centres = centres;
  }

  /**
   * The filter of some points, counted from the first of them, with only the nodes that they use.
   */
  AxisFilter within(int low, int high) {
    List<Row> used =
        Stream.of(faces, centres).flatMap(rows -> Arrays.stream(rows, low, high)).toList();
    int first = used.stream().mapToInt(Row::first).min().orElseThrow();
    int end = used.stream().mapToInt(Row::end).max().orElseThrow();
    UnaryOperator<Row[]> part =
        rows ->
            Arrays.stream(rows, low, high)
                .map(row -> new Row(row.first - first, row.weights))
                .toArray(Row[]::new);
    return new AxisFilter(
        Arrays.copyOfRange(nodes, first, end), part.apply(faces), part.apply(centres));
  }

  /** The first of the model's samples that a node lies beside. */
  int firstSample() {
    return (int) Math.floor(nodes[0]);
  }

  int lastSample() {
    return (int) Math.floor(nodes[nodes.length - 1]) + 1;
  }

  private static double[] subdivide(double[] knots, FdAxis axis) {
    DoubleStream.Builder edges = DoubleStream.builder().add(knots[0]);
    for (int i = 1; i < knots.length; i++) {
      double length = knots[i] - knots[i - 1];
      double longest =
          axis.slabs().get(axis.slabAt(knots[i - 1])).spacing() / (axis.isEven() ? 1 : 2);
      int pieces = (int) Math.ceil(length / longest - 1e-6);
      for (int p = 1; p <= pieces; p++) {
        edges.add(knots[i - 1] + length * p / pieces);
      }
    }
    return edges.build().toArray();
  }

  private static Row row(
      FdAxis axis,
      double width,
      boolean face,
      int index,
      double[] edges,
      double[] places,
      double sharpness) {
    double place = axis.position(face, index);
    int slab = axis.slabAt(place);
    boolean shared = face && axis.isSlabEnd(index);
    double spacing = axis.slabs().get(slab).spacing();
    boolean crowded = axis.isNearClosedEnd(place, SmoothStep.FILTER.radius());
    double start = crowded ? axis.cellStart(face, index) : place - spacing / 2;
    double end = start + (crowded ? axis.weight(face, index) : spacing);
    double reach = (crowded ? 2 : SmoothStep.FILTER.radius()) * spacing;
    int first = insertion(places, Math.min(place - reach, start - spacing));
    int count = insertion(places, place + reach) - first;
    double[] sharp = new double[count];
    double[] averaged = new double[count];
    double[] smooth = new double[count];
    for (int t = 0; t < count; t++) {
      int n = first + t;
      if (shared || axis.slabAt(places[n]) == slab) {
        double half = (edges[n / 2 + 1] - edges[n / 2]) / 2;
        double from = edges[n / 2] + n % 2 * half;
        double overlap = Math.min(end, from + half) - Math.max(start, from);
        double away = (places[n] - place) / spacing;
        averaged[t] = overlap > 1e-6 * spacing ? overlap : 0;
        sharp[t] = crowded ? averaged[t] : half * SmoothStep.FILTER.at(away);
        smooth[t] =
            Math.abs(away) > 3.5 * SMOOTHING
                ? 0
                : half * StrictMath.exp(-away * away / (2 * SMOOTHING * SMOOTHING));
      }
    }
    float[] plain = FilterWeights.normalised(averaged);
    float[] blend = FilterWeights.normalised(sharp);
    for (int t = 0; t < count; t++) {
      blend[t] = (float) (plain[t] + sharpness * (blend[t] - plain[t]));
    }
    float[] gaussian = FilterWeights.normalised(smooth);
    return new Row(
        first,
        kinds(
            blend,
            plain,
            gaussian,
            slope(gaussian, Arrays.copyOfRange(places, first, first + count), width)));
  }

  private static Map<Weights, float[]> kinds(
      float[] sharp, float[] averaged, float[] smooth, float[] slope) {
    return Map.of(
        Weights.SHARP,
        sharp,
        Weights.AVERAGED,
        averaged,
        Weights.SMOOTH,
        smooth,
        Weights.SLOPE,
        slope);
  }

  /** The weights that give the slope of the best line under some weights. */
  private static float[] slope(float[] weights, double[] places, double width) {
    double middle =
        IntStream.range(0, places.length)
                .mapToDouble(t -> weights[t] * (places[t] - places[0]))
                .sum()
            + places[0];
    double[] moments = new double[places.length];
    Arrays.setAll(moments, t -> weights[t] * (places[t] - middle));
    return Series.floats(
        moments,
        1
            / width
            / IntStream.range(0, places.length)
                .mapToDouble(t -> moments[t] * (places[t] - middle))
                .sum());
  }

  private static int insertion(double[] sorted, double value) {
    int at = Arrays.binarySearch(sorted, value);
    return at >= 0 ? at : -at - 1;
  }

  double[] nodes() {
    return nodes;
  }

  Row[] rows(boolean face) {
    return face ? faces : centres;
  }

  /** The filter that takes the nodes to the faces or the centres, by one kind of weights. */
  LineFilter to(boolean face, Weights kind) {
    Row[] rows = rows(face);
    return lines -> {
      float[][] out = new float[rows.length][];
      for (int i = 0; i < rows.length; i++) {
        Row row = rows[i];
        out[i] = LineFilter.sum(row.of(kind), lines, row.first);
        if (kind == Weights.SHARP) {
          FilterWeights.limit(out[i], LineFilter.sum(row.of(Weights.AVERAGED), lines, row.first));
        }
      }
      return out;
    };
  }
}
