package org.stoneley.tomography.internal.relocate;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/**
 * The error of one kind of differential time, as its residuals show it. The rays of two events part
 * as the events do, and then the model's errors no longer cancel. So at a separation s and a weight
 * w it is
 *
 * <pre>σ = σ₀ √(1 + (s / L)ⁿ) / w</pre>
 *
 * @param least σ₀
 * @param length L, in km
 * @param power n: 2 if what the model lacks is smooth, and 1 if it is as rough as a random walk
 */
record PairError(double least, double length, double power) {
  /** The lengths that are tried, in km. The longest is as good as none. */
  private static final double SHORTEST = 0.05;

  private static final double LONGEST = 1000;
  private static final double LENGTH_RATIO = 1.1;
  private static final double[] POWERS = {2, 1.5, 1};

  /** The robust spread of so many residuals, at their mean separation. */
  private record Bin(double separation, double spread, int count) {}

  /** Gathers the residuals of one kind in octaves of separation, and fits their spreads. */
  static final class Scatter {
    /** The first holds separations under 2⁻⁷ km, and the last those over 16 km. */
    private static final int OCTAVES = 13;

    private static final int FIRST_OCTAVE = -8;

    /** An octave with fewer residuals joins its neighbour. */
    private static final int FULL = 100;

    private final ResidualSizes sizes = new ResidualSizes(OCTAVES);
    private final double[] separations = new double[OCTAVES];
    private final double floor;

    /** Takes the least σ₀. */
    Scatter(double floor) {
      this.floor = floor;
    }

    /** Takes a residual times its weight. */
    void add(double separation, double residual) {
      int octave = Math.clamp(Math.getExponent(separation) - FIRST_OCTAVE, 0, OCTAVES - 1);
      sizes.add(octave, (float) (residual / floor));
      separations[octave] += separation;
    }

    /** Takes the factor by which residuals understate errors, since the events were fitted. */
    PairError fitted(double inflation) {
      List<Bin> bins = new ArrayList<>();
      int later = IntStream.range(0, OCTAVES).map(sizes::count).sum();
      for (int octave = 0; octave < OCTAVES; octave++) {
        int count = sizes.count(octave);
        if (octave == OCTAVES - 1 || (count >= FULL && later - count >= FULL)) {
          double spread = floor * Math.max(1, inflation * sizes.spread(octave));
          bins.add(new Bin(separations[octave] / count, spread, count));
          later -= count;
        } else {
          sizes.merge(octave, octave + 1);
          separations[octave + 1] += separations[octave];
        }
      }
      return fit(bins);
    }
  }

  /** By least squares in the logarithm of the spread. */
  private static PairError fit(List<Bin> bins) {
    PairError best = new PairError(bins.getFirst().spread, LONGEST, 2);
    double all = bins.stream().mapToDouble(Bin::count).sum();
    double leastMisfit = Double.POSITIVE_INFINITY;
    for (double length = LONGEST; length > SHORTEST && bins.size() > 1; length /= LENGTH_RATIO) {
      for (double power : POWERS) {
        PairError shape = new PairError(1, length, power);
        double sum = 0;
        double squares = 0;
        for (Bin bin : bins) {
          double log = Math.log(bin.spread / shape.at(bin.separation));
          sum += bin.count * log;
          squares += bin.count * log * log;
        }
        if (squares - sum * sum / all < leastMisfit) {
          leastMisfit = squares - sum * sum / all;
          best = new PairError(Math.exp(sum / all), length, power);
        }
      }
    }
    return best;
  }

  /** The error at a weight of 1. */
  private double at(double separation) {
    return least * Math.sqrt(growth(separation));
  }

  /** The variance over that of two events at one place. */
  double growth(double separation) {
    return 1 + Math.pow(separation / length, power);
  }
}
