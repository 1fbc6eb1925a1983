package org.stoneley.imaging.internal.misfit;

import java.util.Arrays;
import java.util.Locale;
import org.stoneley.imaging.internal.data.Spectra;
import org.stoneley.propagation.internal.signal.Series;

/**
 * The misfits of one predicted trace to a recorded one, both weighted. Each gives its derivative
 * too.
 */
public enum TraceMisfit {
  /**
   * The sum of the squared differences. Over a shot, that is its residual's share of its energy.
   */
  LEAST_SQUARES {
    @Override
    double of(double[] predicted, double[] recorded, double period, double[] slope) {
      double sum = 0;
      for (int n = 0; n < slope.length; n++) {
        slope[n] = 2 * (predicted[n] - recorded[n]);
        sum += slope[n] * slope[n] / 4;
      }
      return sum;
    }
  },

  /**
   * The prediction is scaled to the recorded trace's size, so no gain or coupling counts. A
   * difference counts by its square up to that trace's root mean square, and by its size beyond.
   */
  ROBUST {
    @Override
    double of(double[] predicted, double[] recorded, double period, double[] slope) {
      double energy = Spectra.dot(recorded, recorded);
      // A prediction of next to nothing, as before any wave arrives, is not blown up.
      double own = Spectra.dot(predicted, predicted) + FAINT * energy;
      double scale = Math.sqrt(energy / own);
      double knee = energy / slope.length;
      double sum = 0;
      for (int n = 0; n < slope.length; n++) {
        double miss = scale * predicted[n] - recorded[n];
        double root = Math.sqrt(1 + miss * miss / knee);
        sum += 2 * knee * (root - 1);
        slope[n] = 2 * miss / root;
      }
      double along = Spectra.dot(slope, predicted) / own;
      Arrays.setAll(slope, n -> scale * (slope[n] - along * predicted[n]));
      return sum;
    }
  },

  /**
   * That of adaptive waveform inversion. It finds the filter that turns the recorded trace into the
   * predicted one, and takes the share of that filter's energy which lies away from lag 0. So it
   * rises steadily with a delay of several periods, and skips no cycle.
   */
  ADAPTIVE {
    @Override
    double of(double[] predicted, double[] recorded, double period, double[] slope) {
      int length = Spectra.padded(slope.length);
      double[][] inverse = Spectra.of(recorded, length);
      double[] power = Spectra.power(inverse);
      double level = WATER_LEVEL * Series.peak(power);
      for (int k = 0; k < length; k++) {
        inverse[0][k] /= power[k] + level;
        inverse[1][k] /= power[k] + level;
      }
      double[] filter = Spectra.product(Spectra.of(predicted, length), inverse, true);
      double total = Spectra.dot(filter, filter) + FAINT * FAINT;
      double[] penalised = new double[length];
      for (int n = 0; n < length; n++) {
        double lag = Math.min(n, length - n) / (WIDEST_LAG * period);
        penalised[n] = filter[n] * lag * lag / (1 + lag * lag);
      }
      double share = Spectra.dot(penalised, filter) / total;
      double energy = Spectra.dot(recorded, recorded);
      Arrays.setAll(penalised, n -> 2 * energy * (penalised[n] - share * filter[n]) / total);
      System.arraycopy(
          Spectra.product(Spectra.of(penalised, length), inverse, false),
          0,
          slope,
          0,
          slope.length);
      return energy * share;
    }
  };

  private static final double FAINT = 1e-4;

  /** What is added to a recorded trace's power before dividing by it, as a share of its peak. */
  private static final double WATER_LEVEL = 0.01;

  /** In periods: the lag at which the adaptive misfit's penalty is half of its greatest. */
  private static final double WIDEST_LAG = 2;

  /** The name in case files. */
  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }

  /**
   * @param recorded not all zero
   * @param period that of the middle of the band, in samples
   * @param slope gets the derivative by each predicted sample
   */
  abstract double of(double[] predicted, double[] recorded, double period, double[] slope);
}
