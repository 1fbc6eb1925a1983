package org.stoneley.imaging.internal.misfit;

import static org.stoneley.imaging.internal.misfit.TraceAlgebra.dot;
import static org.stoneley.imaging.internal.misfit.TraceAlgebra.plus;

import java.util.function.Function;
import java.util.function.UnaryOperator;
import org.apache.commons.math3.linear.Array2DRowRealMatrix;
import org.apache.commons.math3.linear.ArrayRealVector;
import org.apache.commons.math3.linear.CholeskyDecomposition;
import org.apache.commons.math3.linear.DecompositionSolver;
import org.stoneley.imaging.internal.data.BandShot;
import org.stoneley.imaging.internal.data.Spectra;

/**
 * The source of a shot, as fitted to its data for one simulation of it. A misfit then depends on
 * the simulated traces both directly and through this fit, and its derivative counts both.
 *
 * @param pullBack turns a derivative by the filtered traces into that by the simulated ones
 */
public record SourceFit(SourceFilter filter, UnaryOperator<double[][]> pullBack) {
  /** What is added to the diagonal of an estimate's normal equations, as a share of it. */
  private static final double DAMPING = 1e-3;

  /**
   * Scales a known wavelet, or estimates an unknown one.
   *
   * @param polarity 1, or -1 if the data have the opposite sign to the known wavelet's
   */
  public static SourceFit of(BandShot shot, double[][] simulated, int polarity) {
    double[][] weighted = shot.weighted(simulated);
    double energy = dot(weighted, weighted);
    if (energy == 0) {
      return new SourceFit(
          new SourceFilter(0, new double[1]), slope -> new double[slope.length][slope[0].length]);
    }
    return shot.lags().equals(BandShot.Lags.NONE)
        ? scale(shot, simulated, energy, polarity)
        : wavelet(shot, simulated, energy);
  }

  /**
   * Gives the prediction the energy of the data. A fit by least squares would shrink it, or turn it
   * over, wherever it arrives at the wrong time.
   */
  private static SourceFit scale(BandShot shot, double[][] simulated, double energy, int polarity) {
    var filter = new SourceFilter(0, new double[] {polarity / Math.sqrt(energy)});
    return new SourceFit(
        filter,
        slope ->
            filter.transposed(
                plus(
                    slope,
                    -dot(slope, simulated) / energy,
                    shot.weighted(shot.weighted(simulated)))));
  }

  /** Solves {@code (UᵀW²U + εI) s = UᵀW²d}, where U holds the simulated traces at each lag. */
  private static SourceFit wavelet(BandShot shot, double[][] simulated, double energy) {
    DecompositionSolver normal =
        new CholeskyDecomposition(
                new Array2DRowRealMatrix(normalMatrix(shot, simulated, energy), false), 1e-10, 0)
            .getSolver();
    Function<double[][], SourceFilter> solve =
        right ->
            new SourceFilter(
                shot.lags().first(),
                normal
                    .solve(new ArrayRealVector(correlated(shot, simulated, right), false))
                    .toArray());
    UnaryOperator<double[][]> twice = traces -> shot.weighted(shot.weighted(traces));
    SourceFilter filter = solve.apply(twice.apply(shot.recorded()));
    return new SourceFit(
        filter,
        slope -> {
          SourceFilter multiplier = solve.apply(slope);
          double[][] residual = twice.apply(plus(shot.recorded(), -1, filter.apply(simulated)));
          double[][] direct =
              filter.transposed(plus(slope, -1, twice.apply(multiplier.apply(simulated))));
          return plus(
              plus(direct, 1, multiplier.transposed(residual)),
              -2 * DAMPING * Spectra.dot(multiplier.taps(), filter.taps()),
              twice.apply(simulated));
        });
  }

  private static double[][] normalMatrix(BandShot shot, double[][] simulated, double energy) {
    int count = shot.lags().count();
    int samples = shot.samples();
    double[][] matrix = new double[count][count];
    for (int apart = 0; apart < count; apart++) {
      // The times' weights are the same in every trace, so the traces are summed first.
      double[] products = new double[samples];
      for (int t = 0; t < simulated.length; t++) {
        double weight = shot.traceWeights()[t] * shot.traceWeights()[t];
        for (int n = apart; n < samples; n++) {
          products[n] += weight * simulated[t][n] * simulated[t][n - apart];
        }
      }
      for (int tap = 0; tap + apart < count; tap++) {
        int lag = shot.lags().first() + tap;
        double sum = apart == 0 ? DAMPING * energy : 0;
        for (int n = Math.max(0, lag); n < Math.min(samples, samples + lag); n++) {
          sum += shot.timeWeights()[n] * shot.timeWeights()[n] * products[n - lag];
        }
        matrix[tap][tap + apart] = sum;
        matrix[tap + apart][tap] = sum;
      }
    }
    return matrix;
  }

  /** {@code Uᵀ} times some traces. */
  private static double[] correlated(BandShot shot, double[][] simulated, double[][] traces) {
    int samples = shot.samples();
    double[] sums = new double[shot.lags().count()];
    for (int tap = 0; tap < sums.length; tap++) {
      int lag = shot.lags().first() + tap;
      for (int t = 0; t < traces.length; t++) {
        for (int n = Math.max(0, lag); n < Math.min(samples, samples + lag); n++) {
          sums[tap] += traces[t][n] * simulated[t][n - lag];
        }
      }
    }
    return sums;
  }
}
