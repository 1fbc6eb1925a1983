package org.stoneley.tomography.internal.relocate;

import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import org.stoneley.tomography.internal.locate.Hampel;

/**
 * The error of one kind of differential time, as its residuals show it. The rays of two events part
 * as the events do, and then the model's errors no longer cancel. So at a separation s and a weight
 * w it is
 *
 * <pre>σ = σ₀ √(1 + (s / L)²) / w</pre>
 *
 * @param least σ₀
 * @param length L, in km
 */
record PairError(double least, double length) {
  /** The lengths that are tried, in km. The longest is as good as none. */
  private static final double[] LENGTHS = {
    0.05, 0.07, 0.1, 0.14, 0.2, 0.3, 0.4, 0.6, 0.8, 1.2, 1.6, 2.4, 3.2, 5, 8, 15, 1000
  };

  /** Separations are cut into at most so many bins, each of at least so many residuals. */
  private static final int MOST_BINS = 8;

  private static final int FULL_BIN = 100;

  /** A residual times its weight, with its events' separation. */
  record Sample(double separation, double residual) {}

  /**
   * Fits the robust spread of the residuals in bins of separation.
   *
   * @param inflation by which residuals understate errors, since the events were fitted to them
   * @param floor the least σ₀
   */
  static PairError of(List<Sample> samples, double inflation, double floor) {
    samples.sort(Comparator.comparingDouble(Sample::separation));
    int bins = Math.clamp(samples.size() / FULL_BIN, 1, MOST_BINS);
    double[] separations = new double[bins];
    double[] spreads = new double[bins];
    for (int bin = 0; bin < bins; bin++) {
      List<Sample> own =
          samples.subList(bin * samples.size() / bins, (bin + 1) * samples.size() / bins);
      double[] residuals = new double[own.size()];
      Arrays.setAll(residuals, k -> own.get(k).residual);
      separations[bin] = own.isEmpty() ? 0 : own.get(own.size() / 2).separation;
      spreads[bin] = Math.max(floor, inflation * Hampel.spread(residuals));
    }
    PairError best = new PairError(spreads[0], LENGTHS[LENGTHS.length - 1]);
    double leastMisfit = Double.POSITIVE_INFINITY;
    for (int n = LENGTHS.length - 1; n >= 0 && bins > 1; n--) {
      PairError shape = new PairError(1, LENGTHS[n]);
      double sum = 0;
      double squares = 0;
      for (int bin = 0; bin < bins; bin++) {
        double log = Math.log(spreads[bin] / shape.at(separations[bin]));
        sum += log;
        squares += log * log;
      }
      if (squares - sum * sum / bins < leastMisfit) {
        leastMisfit = squares - sum * sum / bins;
        best = new PairError(Math.exp(sum / bins), LENGTHS[n]);
      }
    }
    return best;
  }

  /** The error at a weight of 1. */
  double at(double separation) {
    return least * Math.sqrt(growth(separation));
  }

  /** The variance over that of two events at one place. */
  double growth(double separation) {
    return 1 + separation * separation / (length * length);
  }
}
