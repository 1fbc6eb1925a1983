package org.stoneley.tomography.internal.invert;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntConsumer;
import org.stoneley.tomography.internal.invert.Linearised.Datum;
import org.stoneley.tomography.internal.locate.Hampel;
import org.stoneley.tomography.internal.solve.Equation;
import org.stoneley.tomography.internal.solve.Lsqr;

/**
 * The weighted linear least-squares problem of one iteration of an inversion. The strength of its
 * regularisation is left open, so that several can be tried.
 *
 * @param weights of each pick in the sum of squares
 * @param start the unknowns from which the step is taken
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared.
record LeastSquaresProblem(Linearised system, double[] weights, Prior prior, double[] start)
    implements Serializable {
  /** A station's term starts at its picks' median if that is so many standard deviations. */
  private static final double CLOCK_ERROR = 4;

  /** Fewer picks cannot tell a station's delay from their own blunders. */
  private static final int FEWEST_PICKS = 3;

  /** Event and station terms trade off only weakly, so they settle in a few passes. */
  private static final int TERM_PASSES = 4;

  /**
   * @param scale by which the picks' errors are multiplied
   */
  static LeastSquaresProblem of(Fit fit, double scale) {
    Linearised system = fit.system;
    double error = scale * Hampel.median(system.data.stream().mapToDouble(Datum::error));
    double[] terms = fit.robust ? fit.x : new double[fit.x.length];
    return new LeastSquaresProblem(
        system, system.weights(fit.trust, scale), new Prior(system.unknowns, error, terms), fit.x);
  }

  /**
   * The fit once each station that is far off as a whole, as by a wrong clock, has that as its
   * term. Its picks would otherwise all be outliers, and never earn one.
   */
  static Fit withClockErrors(Fit fit) {
    Linearised system = fit.system;
    double spread = system.spread(fit.residuals);
    double[] x = fit.x.clone();
    system
        .byStation()
        .forEach((column, own) -> {
          double deviations =
              Hampel.median(
                  Arrays.stream(own)
                      .mapToDouble(i -> fit.residuals[i] / (spread * system.data.get(i).error())));
          if (fit.robust && own.length >= FEWEST_PICKS && Math.abs(deviations) > CLOCK_ERROR) {
            x[column] += Hampel.median(Arrays.stream(own).mapToDouble(i -> fit.residuals[i]));
          }
        });
    return new Fit(system, x, fit.robust);
  }

  LeastSquaresProblem weighted(double[] others) {
    return new LeastSquaresProblem(system, others, prior, start);
  }

  SummaryRays rays() {
    return new SummaryRays(system, weights, start);
  }

  Lsqr.Result solve(Regularisation strength, Lsqr lsqr, IntConsumer stepped) {
    return solve(strength, DelayEquations.NONE, lsqr, stepped);
  }

  Lsqr.Result solve(
      Regularisation strength, DelayEquations delays, Lsqr lsqr, IntConsumer stepped) {
    List<Equation> equations = new ArrayList<>(rays().equations());
    equations.addAll(delays.equations());
    equations.addAll(prior.equations(strength));
    Lsqr.Result result = lsqr.solve(equations, start, stepped);
    refitStationTerms(result.x());
    return result;
  }

  /**
   * Fits the stations' terms to what the model leaves, with every pick counted in full. The error
   * that a cluster's rays have in common is no reason to doubt a term: it is what the term is for.
   */
  private void refitStationTerms(double[] x) {
    double[] residuals = system.residuals(x);
    for (int pass = 0; pass < TERM_PASSES; pass++) {
      double[] left = system.demeaned(residuals, weights);
      system
          .byStation()
          .forEach((column, own) -> {
            double held = Math.pow(prior.termWeight(column), 2);
            double change =
                (Arrays.stream(own).mapToDouble(i -> weights[i] * left[i]).sum() - held * x[column])
                    / (Arrays.stream(own).mapToDouble(i -> weights[i]).sum() + held);
            x[column] += change;
            Arrays.stream(own).forEach(i -> residuals[i] -= change);
          });
    }
  }
}
