package org.stoneley.propagation.internal.sem.supergrid;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.apache.commons.math3.linear.Array2DRowRealMatrix;
import org.apache.commons.math3.linear.ArrayRealVector;
import org.apache.commons.math3.linear.CholeskyDecomposition;
import org.stoneley.propagation.internal.sem.mesh.GllBasis;
import org.stoneley.propagation.internal.sem.mesh.SupergridLayer;

/**
 * Finds the stretch and the damping of a layer that return least of some plane waves, by the method
 * of Levenberg and Marquardt. Time is in radians of the band's centre, and the slowest speed is 1.
 */
final class SupergridTuner {
  /** The damping relaxes in this time, so it is a bounded stiffness at the highest frequencies. */
  static final double RELAXATION_TIME = 0.25;

  /** The most iterations, times the root of the aim. */
  private static final double ITERATIONS = 3;

  /** The search stops at this share of the aim's square. */
  private static final double ENOUGH = 0.1;

  /** The search stops once {@link #PATIENCE} steps in turn each leave this share of the squares. */
  private static final double STALLED = 0.99;

  private static final int PATIENCE = 3;

  /**
   * The reflection, over the aim, that is worth an e-fold rise of a ring's eigenvalue over a plain
   * element's.
   */
  private static final double STIFFNESS_PRICE = 10;

  /**
   * The reflection that is worth a unit change of a parameter. It keeps the fit from the samples'
   * accidents.
   */
  private static final double CHANGE_PRICE = 3e-6;

  private final GllBasis basis;
  private final int count;
  private final int each;
  private final double[] start;
  private double[] parameters;
  private double price;

  /** A first guess, for wavenumbers across the layer from 1 down to {@code 1 / range}. */
  SupergridTuner(GllBasis basis, int count, double range) {
    this.basis = basis;
    this.count = count;
    each = RingModel.parameters(basis);
    start = new double[count * each];
    double rise = StrictMath.log(4 * range);
    for (int e = 0; e < count; e++) {
      double growth = rise * (e + 0.5) / count;
      start[e * each] = StrictMath.log(0.4 * basis.degree()) + growth;
      start[e * each + 1] = rise / count / 2;
      for (int m = 0; m < basis.degree(); m++) {
        start[e * each + RingModel.STRETCHES + m * (m + 3) / 2] =
            (m + 1.0) / basis.degree() * StrictMath.exp(0.3 * growth - 0.3);
      }
    }
    parameters = start;
  }

  /** Tunes the layer. It should not ring faster than a plain element of a size. */
  void tune(List<PlaneWave> waves, double size, double aim) {
    price = Math.clamp(STIFFNESS_PRICE * aim, 0.002, 0.05);
    int iterations = (int) Math.clamp(ITERATIONS / Math.sqrt(aim), 30, 200);
    double[] plain = new double[each];
    plain[0] = StrictMath.log(size / 2);
    double limit = new RingModel(basis, plain, 0).logEigenvalue(0, new double[each], 0);
    Fit fit = new Fit(parameters, waves, limit);
    double restraint = 1e-3;
    for (int n = 0, slow = 0;
        n < iterations && fit.squares > ENOUGH * aim * aim && slow < PATIENCE;
        n++) {
      Fit next = new Fit(fit.step(restraint), waves, limit);
      if (next.squares < fit.squares) {
        // A short step is slow for its restraint, and not for want of a better layer.
        slow = next.squares > STALLED * fit.squares && restraint < 10 * fit.squares ? slow + 1 : 0;
        fit = next;
        restraint /= 3;
      } else {
        restraint *= 5;
      }
    }
    parameters = fit.at;
  }

  /** The root of the summed squares of the waves' weighted reflections. */
  double reflection(List<PlaneWave> waves) {
    RingModel[] rings = rings(parameters);
    return Math.sqrt(
        waves.stream()
            .flatMapToDouble(wave -> Arrays.stream(new Reflection(basis, rings, wave).residuals()))
            .map(r -> r * r)
            .sum());
  }

  /** The layer, where the unit of length is so many metres. */
  SupergridLayer layer(double metres) {
    RingModel[] rings = rings(parameters);
    int n = basis.size();
    double[][] distances = new double[count][n];
    double[][][] damping = new double[count][n][n];
    for (int e = 0; e < count; e++) {
      for (int i = 0; i < n; i++) {
        distances[e][i] = (e == 0 ? 0 : distances[e - 1][n - 1]) + metres * rings[e].distance(i);
        for (int l = 0; l < n; l++) {
          damping[e][i][l] = rings[e].damping[i][l] / (RELAXATION_TIME * metres);
        }
      }
    }
    return new SupergridLayer(basis, distances, damping);
  }

  private RingModel[] rings(double[] at) {
    RingModel[] rings = new RingModel[count];
    Arrays.setAll(rings, e -> new RingModel(basis, at, e * each));
    return rings;
  }

  /** The residuals at one choice of the parameters, and their normal equations once needed. */
  private final class Fit {
    private final double[] at;
    private final List<Reflection> reflections = new ArrayList<>();
    private final double[][] normal = new double[start.length][start.length];
    private final double[] descent = new double[start.length];
    private double squares;

    Fit(double[] at, List<PlaneWave> waves, double limit) {
      this.at = at;
      RingModel[] rings = rings(at);
      for (PlaneWave wave : waves) {
        Reflection reflection = new Reflection(basis, rings, wave);
        reflections.add(reflection);
        for (double residual : reflection.residuals()) {
          squares += residual * residual;
        }
      }
      for (int e = 0; e < count; e++) {
        double[] row = new double[at.length];
        double excess = rings[e].logEigenvalue(1 / RELAXATION_TIME, row, e * each) - limit;
        if (excess > 0) {
          Arrays.setAll(row, p -> price * row[p]);
          add(row, price * excess);
          squares += price * price * excess * excess;
        }
      }
      for (int p = 0; p < at.length; p++) {
        double change = at[p] - start[p];
        squares += CHANGE_PRICE * CHANGE_PRICE * change * change;
        normal[p][p] += CHANGE_PRICE * CHANGE_PRICE;
        descent[p] -= CHANGE_PRICE * CHANGE_PRICE * change;
      }
    }

    /** The next parameters, none of which moves by more than 1. */
    double[] step(double restraint) {
      for (Reflection reflection : reflections) {
        double[] residuals = reflection.residuals();
        double[][] rows = reflection.gradients();
        for (int r = 0; r < rows.length; r++) {
          add(rows[r], residuals[r]);
        }
      }
      reflections.clear();
      double[][] matrix = new double[at.length][at.length];
      for (int p = 0; p < at.length; p++) {
        for (int q = 0; q <= p; q++) {
          matrix[p][q] = normal[p][q] + (p == q ? restraint : 0);
          matrix[q][p] = matrix[p][q];
        }
      }
      var move =
          new CholeskyDecomposition(new Array2DRowRealMatrix(matrix, false), 0, 0)
              .getSolver()
              .solve(new ArrayRealVector(descent));
      return move.mapDivide(Math.max(1, move.getLInfNorm())).add(new ArrayRealVector(at)).toArray();
    }

    private void add(double[] row, double residual) {
      for (int p = 0; p < row.length; p++) {
        descent[p] -= row[p] * residual;
        double[] sums = normal[p];
        for (int q = 0; q <= p; q++) {
          sums[q] += row[p] * row[q];
        }
      }
    }
  }
}
