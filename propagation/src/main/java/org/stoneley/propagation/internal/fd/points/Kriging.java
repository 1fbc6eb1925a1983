package org.stoneley.propagation.internal.fd.points;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.function.ToDoubleBiFunction;
import java.util.stream.IntStream;
import org.apache.commons.math3.linear.Array2DRowRealMatrix;
import org.apache.commons.math3.linear.ArrayRealVector;
import org.apache.commons.math3.linear.CholeskyDecomposition;
import org.apache.commons.math3.linear.RealVector;
import org.stoneley.base.Bounds;
import org.stoneley.base.Vec3;
import org.stoneley.compute.internal.kernel.Box;
import org.stoneley.compute.internal.kernel.Gather.Taps;
import org.stoneley.propagation.internal.fd.grid.FdAxis;
import org.stoneley.propagation.internal.fd.grid.FdGrid;
import org.stoneley.propagation.internal.fd.grid.Stagger;
import org.stoneley.propagation.internal.fd.physics.FieldComponent;

/**
 * Finite-difference interpolation weights for a source or receiver beside an interface that cuts
 * cells, where a sinc would straddle a kink or a jump. They come from kriging: the best linear
 * estimate for a sum of random fields with the case's band, each times a known shape, and a little
 * noise.
 *
 * @param axes those along which the model varies. The others keep their sinc
 */
record Kriging(FdGrid grid, List<Integer> axes) {
  /** The cells around a position whose points count. */
  static final int RADIUS = 3;

  /** The variance of the field's mean, which is large so that a uniform field is read exactly. */
  private static final double MEAN = 100;

  /** Weights whose squares sum to more than this lean on too few points. */
  private static final double LOUDEST = 30;

  /**
   * How a point counts.
   *
   * @param factor what multiplies its weight
   * @param shapes the value there of each shape
   * @param noise its error, as a share of the field
   */
  record Sample(double factor, List<Double> shapes, double noise) {}

  /**
   * What is known of a field.
   *
   * @param shapes those at the position
   * @param samples each point by its indices, unless it is not to be used
   * @param odd whether it is odd about the top, as a fluid's pressure is at a free one
   */
  record Prior(List<Double> shapes, Function<int[], Optional<Sample>> samples, boolean odd) {}

  @SuppressWarnings("ArrayRecordComponent") // Never compared.
  private record Point(int[] index, Vec3 place, Sample sample) {}

  /** The band's edge, in radians a cell. Longer waves would leave the weights ill-conditioned. */
  double wavenumber() {
    return Math.max(0.2, grid.wavenumber());
  }

  /** The points that a fit at a position may use. They lie in its slab. */
  Box around(Vec3 at) {
    Box box = grid.box();
    for (int axis = 0; axis < 3; axis++) {
      FdAxis points = grid.axis(axis);
      int slab = points.slabAt(at.get(axis));
      int cell = points.cellAt(at.get(axis));
      int reach = axes.contains(axis) ? RADIUS : 0;
      box =
          box.with(
              FdGrid.AXES.get(axis),
              Math.max(points.firstCell(slab), cell - reach),
              Math.min(points.firstCell(slab + 1), cell + reach + 1));
    }
    return box;
  }

  /** A term for each row of points, or nothing if there are too few. */
  Optional<List<PointStencil>> terms(FieldComponent component, Vec3 at, double scale, Prior prior) {
    List<Point> points = points(component.stagger(), at, prior);
    double top = 2 * (grid.axis(2).position(true, 0) - at.z()) / grid.spacing();
    boolean odd = prior.odd && top > -4 * RADIUS;
    ToDoubleBiFunction<Point, Point> covariance =
        (a, b) -> {
          double shared = 0;
          for (int s = 0; s < prior.shapes.size(); s++) {
            shared += a.sample.shapes.get(s) * b.sample.shapes.get(s);
          }
          return shared * bell(a.place.minus(b.place))
              + (odd ? -bell(a.place.minus(Bounds.with(b.place, 2, top - b.place.z()))) : MEAN);
        };
    var wanted = new Point(new int[0], new Vec3(0, 0, 0), new Sample(1, prior.shapes, 0));
    int count = points.size();
    double[][] matrix = new double[count][count];
    double[] right = new double[count];
    for (int m = 0; m < count; m++) {
      for (int n = 0; n <= m; n++) {
        matrix[m][n] = covariance.applyAsDouble(points.get(m), points.get(n));
        matrix[n][m] = matrix[m][n];
      }
      matrix[m][m] += points.get(m).sample.noise * points.get(m).sample.noise;
      right[m] = covariance.applyAsDouble(points.get(m), wanted);
    }
    if (count <= axes.size()) {
      return Optional.empty();
    }
    RealVector weights =
        new CholeskyDecomposition(new Array2DRowRealMatrix(matrix, false), 0, 0)
            .getSolver()
            .solve(new ArrayRealVector(right, false));
    return weights.dotProduct(weights) > LOUDEST
        ? Optional.empty()
        : Optional.of(rows(component, at, scale, points, weights));
  }

  private List<Point> points(Stagger stagger, Vec3 at, Prior prior) {
    Box box = around(at);
    List<Point> points = new ArrayList<>();
    for (int k = box.z0(); k < box.z1(); k++) {
      for (int j = box.y0(); j < box.y1(); j++) {
        for (int i = box.x0(); i < box.x1(); i++) {
          int[] index = {i, j, k};
          double[] away = new double[3];
          axes.forEach(
              a -> away[a] = (grid.position(stagger, a, index[a]) - at.get(a)) / grid.spacing());
          if (Vec3.of(away).length() <= RADIUS + 0.3) {
            prior
                .samples
                .apply(index)
                .ifPresent(sample -> points.add(new Point(index, Vec3.of(away), sample)));
          }
        }
      }
    }
    return points;
  }

  private List<PointStencil> rows(
      FieldComponent component, Vec3 at, double scale, List<Point> points, RealVector weights) {
    int run = axes.getFirst();
    Box box = around(at);
    int first = box.low(FdGrid.AXES.get(run));
    Map<List<Integer>, float[]> rows = new LinkedHashMap<>();
    for (int n = 0; n < points.size(); n++) {
      int[] index = points.get(n).index;
      List<Integer> row = IntStream.range(0, 3).mapToObj(a -> a == run ? first : index[a]).toList();
      rows.computeIfAbsent(row, _ -> new float[box.size(FdGrid.AXES.get(run))])[
              index[run] - first] =
          (float) (weights.getEntry(n) * points.get(n).sample.factor);
    }
    List<PointStencil> terms = new ArrayList<>();
    rows.forEach((row, values) -> {
      IntFunction<Taps> taps =
          a ->
              axes.contains(a)
                  ? new Taps(row.get(a), a == run ? values : new float[] {1})
                  : grid.interpolator(a).at(component.stagger().onFace(a), at.get(a));
      terms.add(
          new PointStencil(component, taps.apply(0), taps.apply(1), taps.apply(2), scale, false));
    });
    return terms;
  }

  /**
   * The covariance of a field whose wavenumbers along each axis have half the edge as deviation.
   */
  private double bell(Vec3 apart) {
    double wavenumber = wavenumber();
    return StrictMath.exp(-apart.dot(apart) * wavenumber * wavenumber / 8);
  }
}
