package org.stoneley.propagation.internal.kspace.plan;

import java.util.Arrays;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.stoneley.compute.internal.kernel.Axis;
import org.stoneley.compute.internal.kernel.Box;
import org.stoneley.earth.internal.GriddedModel;
import org.stoneley.earth.internal.Samples;
import org.stoneley.propagation.Domain;
import org.stoneley.propagation.internal.averaging.FilterWeights;
import org.stoneley.propagation.internal.averaging.LineFilter;
import org.stoneley.propagation.internal.averaging.SmoothStep;
import org.stoneley.propagation.internal.kspace.basis.GridPartition;
import org.stoneley.propagation.internal.kspace.physics.GridValues;

/**
 * Averages a gridded model onto the k-space grid. It filters along each axis in turn, from a few
 * samples in each cell, a plane at a time.
 */
final class GridAveraging extends KSpaceAveraging {
  private static final int RADIUS = SmoothStep.FILTER.radius();

  /** The most places in a cell at which the model is sampled. */
  private static final int MOST_NODES = 512;

  private final GriddedModel whole;
  private final Box own;
  private final int[] nodes = new int[3];
  private @Nullable GriddedModel near;

  /** A property at a place, in samples of a model. */
  private interface Property {
    double at(GriddedModel model, double u, double v, double w);
  }

  GridAveraging(KSpaceMaterialRange fluids, GridExtent frame, GriddedModel model, Box own) {
    super(fluids, frame);
    whole = model;
    this.own = own;
    // Two for each of the model's samples, or as near to that as the three axes can afford.
    for (int most = MOST_NODES;
        most == MOST_NODES || nodes[0] * nodes[1] * nodes[2] > MOST_NODES;
        most--) {
      for (int a = 0; a < 3; a++) {
        long wanted = (long) Math.ceil(2 * frame.spacing() / whole.spacing().get(a));
        nodes[a] = whole.count(a) == 1 ? 1 : Math.clamp(wanted, 2, most);
      }
    }
  }

  @Override
  GridValues compressibility() {
    Property compressibility =
        (model, u, v, w) -> {
          double speed = model.vp().at(u, v, w);
          return 1 / (model.density().at(u, v, w) * speed * speed);
        };
    return new Filtered(compressibility, null, whole.vp(), whole.density());
  }

  @Override
  GridValues density(@Nullable Axis velocity) {
    return new Filtered((model, u, v, w) -> model.density().at(u, v, w), velocity, whole.density());
  }

  @Override
  GridValues nonlinearity() {
    return new Filtered(
        (model, u, v, w) -> model.nonlinearity().at(u, v, w), null, whole.nonlinearity());
  }

  @Override
  GridValues lossyCompressibility() {
    Property loss =
        (model, u, v, w) ->
            model.absorption().at(u, v, w) / (model.density().at(u, v, w) * model.vp().at(u, v, w));
    return new Filtered(loss, null, whole.absorption(), whole.density(), whole.vp());
  }

  /**
   * The place in the model's samples of an index of the grid. Outside the box, that of the nearest
   * point.
   */
  private double sample(int axis, double index) {
    double position = frame.position(axis, index);
    Domain domain = frame.domain();
    double inside =
        Math.clamp(
            axis == 2 ? frame.folded(position) : position,
            domain.low().get(axis),
            domain.high().get(axis));
    return (inside - whole.origin().get(axis)) / whole.spacing().get(axis);
  }

  /** Under MPI a model stays in its file, but for the samples that this rank needs. */
  private GriddedModel model() {
    if (near == null) {
      int[] first = new int[3];
      int[] last = new int[3];
      for (int a = 0; a < 3; a++) {
        int axis = a;
        DoubleSummaryStatistics used =
            IntStream.rangeClosed(
                    2 * (own.low(GridPartition.AXES.get(a)) - RADIUS),
                    2 * (own.high(GridPartition.AXES.get(a)) + RADIUS))
                .mapToDouble(half -> sample(axis, half / 2.0))
                .summaryStatistics();
        first[a] = (int) Math.floor(used.getMin());
        last[a] = (int) Math.floor(used.getMax()) + 1;
      }
      near = whole.near(first, last);
    }
    return near;
  }

  /** The nodes along one axis, and the weights that take them to a point. */
  private final class Line {
    final int axis;
    final int perCell;
    final double shift;
    final boolean inverts;
    final float[] weights;

    Line(int axis, boolean varies, @Nullable Axis velocity) {
      this.axis = axis;
      perCell = varies ? nodes[axis] : 0;
      shift = velocity == GridPartition.AXES.get(axis) ? 0.5 : 0;
      inverts = velocity != null && shift == 0;
      weights =
          FilterWeights.normalised(
              IntStream.range(0, Math.max(1, 2 * RADIUS * perCell))
                  .mapToDouble(n -> varies ? SmoothStep.FILTER.at(offset(n)) : 1)
                  .toArray());
    }

    /** The index of a node. Point i takes those from i times the nodes in a cell. */
    private double offset(int node) {
      return (node + 0.5) / Math.max(1, perCell) - RADIUS;
    }

    /** The places in samples of the nodes of some points. */
    double[] nodes(int first, int count) {
      return IntStream.range(first * perCell, (first + count - 1) * perCell + weights.length)
          .mapToDouble(node -> perCell == 0 ? 0 : sample(axis, offset(node) + shift))
          .toArray();
    }

    /** Takes the lines at the {@link #nodes} of so many points to those points. */
    LineFilter to(int count) {
      return lines -> {
        float[][] averaged =
            inverts ? Stream.of(lines).map(FilterWeights::inverse).toArray(float[][]::new) : lines;
        float[][] out = new float[count][];
        Arrays.setAll(out, point -> across(averaged, point * perCell));
        return out;
      };
    }

    /** One point's line. A value stays near the least that it is made from. */
    private float[] across(float[][] lines, int first) {
      float[] sum = LineFilter.sum(weights, lines, first);
      float[] least = lines[first].clone();
      for (int n = 1; n < weights.length; n++) {
        float[] line = lines[first + n];
        for (int i = 0; i < least.length; i++) {
          least[i] = Math.min(least[i], line[i]);
        }
      }
      FilterWeights.limitDip(sum, least);
      return inverts ? FilterWeights.inverse(sum) : sum;
    }
  }

  private final class Filtered implements GridValues {
    private final Property property;
    private final Set<Axis> varies;
    private final List<Line> lines;

    /**
     * Planes of nodes that are filtered along x and y, by their node along z, for one rectangle.
     */
    private final TreeMap<Integer, float[]> planes = new TreeMap<>();

    private Box rectangle = Box.of(0, 0, 0);

    Filtered(Property property, @Nullable Axis velocity, Samples... from) {
      this.property = property;
      varies =
          GridPartition.AXES.stream()
              .filter(a -> Stream.of(from).anyMatch(s -> s.count(GridPartition.index(a)) > 1))
              .collect(Collectors.toSet());
      lines =
          GridPartition.AXES.stream()
              .map(axis -> new Line(GridPartition.index(axis), varies.contains(axis), velocity))
              .toList();
    }

    @Override
    public Set<Axis> varies() {
      return varies;
    }

    @Override
    public void read(Box part, float[] values) {
      if (!part.with(Axis.Z, 0, 0).equals(rectangle)) {
        rectangle = part.with(Axis.Z, 0, 0);
        planes.clear();
      }
      Line down = lines.get(2);
      for (int z = part.z0(); z < part.z1(); z++) {
        int first = z * down.perCell;
        double[] depths = down.nodes(z, 1);
        planes.headMap(first).clear();
        float[][] atNodes = new float[depths.length][];
        Arrays.setAll(atNodes, n -> planes.computeIfAbsent(first + n, _ -> plane(depths[n])));
        float[] plane = down.to(1).apply(atNodes)[0];
        System.arraycopy(plane, 0, values, (z - part.z0()) * plane.length, plane.length);
      }
    }

    private float[] plane(double depth) {
      int nx = rectangle.size(Axis.X);
      int ny = rectangle.size(Axis.Y);
      Line alongX = lines.get(0);
      Line alongY = lines.get(1);
      double[] xs = alongX.nodes(rectangle.x0(), nx);
      double[] ys = alongY.nodes(rectangle.y0(), ny);
      GriddedModel model = model();
      float[][] columns = new float[xs.length][ys.length];
      for (int i = 0; i < xs.length; i++) {
        for (int j = 0; j < ys.length; j++) {
          columns[i][j] = (float) property.at(model, xs[i], ys[j], depth);
        }
      }
      return alongY.to(ny).alongY(alongX.to(nx).alongX(columns));
    }
  }
}
