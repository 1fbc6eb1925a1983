package org.stoneley.waves.internal.fd.points;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.IntFunction;
import java.util.function.ToDoubleBiFunction;
import java.util.stream.IntStream;
import org.apache.commons.math3.linear.Array2DRowRealMatrix;
import org.apache.commons.math3.linear.ArrayRealVector;
import org.apache.commons.math3.linear.CholeskyDecomposition;
import org.apache.commons.math3.linear.RealVector;
import org.stoneley.compute.internal.kernel.Box;
import org.stoneley.compute.internal.kernel.Gather.Taps;
import org.stoneley.earth.internal.Vec3;
import org.stoneley.waves.internal.fd.grid.Grid;
import org.stoneley.waves.internal.fd.grid.GridAxis;
import org.stoneley.waves.internal.fd.grid.Site;
import org.stoneley.waves.internal.fd.physics.Component;

/**
 * Weights that give a field at a position from the points on one side of an interface that cuts
 * cells, where a sinc would straddle a kink. They are the best for a random field with the case's
 * band and a little noise, as in kriging.
 *
 * @param axes those along which the model varies. The others keep their sinc
 */
record SidedFit(Grid grid, List<Integer> axes) {
  /** The cells around a position whose points count. */
  static final int RADIUS = 3;

  /** The noise, over the square of the band's radians a cell: the interface's own error. */
  private static final double NOISE = Double.parseDouble(System.getProperty("noise", "0.003"));

  /** The variance of the field's mean, which is large so that a uniform field is read exactly. */
  private static final double MEAN = 100;

  /** Weights whose squares sum to more than this lean on too few points. */
  private static final double LOUDEST = 30;

  /** What multiplies the weight of a point, by its indices. It is 0 for one on the other side. */
  interface Side {
    double factor(int[] index);
  }

  @SuppressWarnings("ArrayRecordComponent") // Never compared.
  private record Point(int[] index, Vec3 place, double factor) {}

  /** The points that a fit at a position may use. They lie in its slab. */
  Box around(Vec3 at) {
    Box box = grid.box();
    for (int axis = 0; axis < 3; axis++) {
      GridAxis points = grid.axis(axis);
      int slab = points.slabAt(at.get(axis));
      int cell = points.cellAt(at.get(axis));
      int reach = axes.contains(axis) ? RADIUS : 0;
      box =
          box.with(
              Grid.AXES.get(axis),
              Math.max(points.firstCell(slab), cell - reach),
              Math.min(points.firstCell(slab + 1), cell + reach + 1));
    }
    return box;
  }

  /**
   * A term for each row of points, or nothing if the side has too few.
   *
   * @param odd whether the field is odd about the top, as a fluid's pressure is at a free one
   */
  Optional<List<Term>> terms(Component component, Vec3 at, double scale, boolean odd, Side side) {
    List<Point> points = points(component.site(), at, side);
    double wavenumber = Math.max(0.2, grid.wavenumber());
    double noise = NOISE * wavenumber * wavenumber;
    double top = 2 * (grid.axis(2).position(true, 0) - at.z()) / grid.spacing();
    ToDoubleBiFunction<Vec3, Vec3> covariance =
        (a, b) ->
            bell(a.minus(b), wavenumber)
                + (odd && top > -4 * RADIUS
                    ? -bell(a.minus(new Vec3(b.x(), b.y(), top - b.z())), wavenumber)
                    : MEAN);
    int count = points.size();
    double[][] matrix = new double[count][count];
    double[] right = new double[count];
    for (int m = 0; m < count; m++) {
      for (int n = 0; n <= m; n++) {
        matrix[m][n] = covariance.applyAsDouble(points.get(m).place, points.get(n).place);
        matrix[n][m] = matrix[m][n];
      }
      matrix[m][m] += noise * noise;
      right[m] = covariance.applyAsDouble(points.get(m).place, new Vec3(0, 0, 0));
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

  private List<Point> points(Site site, Vec3 at, Side side) {
    Box box = around(at);
    List<Point> points = new ArrayList<>();
    for (int k = box.z0(); k < box.z1(); k++) {
      for (int j = box.y0(); j < box.y1(); j++) {
        for (int i = box.x0(); i < box.x1(); i++) {
          int[] index = {i, j, k};
          double[] away = new double[3];
          axes.forEach(
              a -> away[a] = (grid.position(site, a, index[a]) - at.get(a)) / grid.spacing());
          double factor = Vec3.of(away).length() > RADIUS + 0.3 ? 0 : side.factor(index);
          if (factor != 0) {
            points.add(new Point(index, Vec3.of(away), factor));
          }
        }
      }
    }
    return points;
  }

  private List<Term> rows(
      Component component, Vec3 at, double scale, List<Point> points, RealVector weights) {
    int run = axes.getFirst();
    Box box = around(at);
    int first = box.low(Grid.AXES.get(run));
    Map<List<Integer>, float[]> rows = new LinkedHashMap<>();
    for (int n = 0; n < points.size(); n++) {
      int[] index = points.get(n).index;
      List<Integer> row = IntStream.range(0, 3).mapToObj(a -> a == run ? first : index[a]).toList();
      rows.computeIfAbsent(row, _ -> new float[box.size(Grid.AXES.get(run))])[index[run] - first] =
          (float) (weights.getEntry(n) * points.get(n).factor);
    }
    List<Term> terms = new ArrayList<>();
    rows.forEach((row, values) -> {
      IntFunction<Taps> taps =
          a ->
              axes.contains(a)
                  ? new Taps(row.get(a), a == run ? values : new float[] {1})
                  : grid.interpolator(a).at(component.site().onFace(a), at.get(a));
      terms.add(new Term(component, taps.apply(0), taps.apply(1), taps.apply(2), scale, false));
    });
    return terms;
  }

  /** The covariance of a field whose wavenumbers along each axis have half this as deviation. */
  private static double bell(Vec3 apart, double wavenumber) {
    return StrictMath.exp(-apart.dot(apart) * wavenumber * wavenumber / 8);
  }
}
