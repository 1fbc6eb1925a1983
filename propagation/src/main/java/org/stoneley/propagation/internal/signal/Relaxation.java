package org.stoneley.propagation.internal.signal;

import java.util.Arrays;
import org.apache.commons.math3.complex.Complex;

/**
 * Constant Q as a few relaxation mechanisms (Emmerich and Korn 1987).
 *
 * <p>The modulus over {@code ρc²} is {@code u - Σ y ω_l / (ω_l + iω)}. It is fitted, in real and
 * imaginary part, to the constant-Q law of Kjartansson (1979), where c is the phase speed at the
 * reference frequency. Frequencies count by how much they would move a seismogram.
 */
public final class Relaxation {
  /** No mechanism at all. */
  public static final Relaxation NONE = new Relaxation(new double[0], 1, 1, 0);

  private static final int MOST_MECHANISMS = 6;
  private static final int ROWS = 32;

  /**
   * The result of a fit, as plain values.
   *
   * @param rates the mechanisms' angular frequencies
   * @param reference the reference frequency, in radians a second
   * @param table for evenly spaced values of 1/Q up to {@code mostLoss}: u - 1, then each y
   */
  @SuppressWarnings("ArrayRecordComponent") // Never compared.
  public record Fit(
      double[] rates,
      double reference,
      double mostLoss,
      double step,
      double[][] table,
      double error) {}

  private final double[] rates;
  private final double reference;
  private final double mostLoss;
  private final double step;

  /** For evenly spaced values of 1/Q: u - 1, then each y. */
  private final double[][] table;

  private double error;

  private Relaxation(double[] rates, double reference, double mostLoss, double step) {
    this(new Fit(rates, reference, mostLoss, step, new double[ROWS + 1][rates.length + 1], 0));
  }

  public Relaxation(Fit fit) {
    rates = fit.rates;
    reference = fit.reference;
    mostLoss = fit.mostLoss;
    step = fit.step;
    table = fit.table;
    error = fit.error;
  }

  public Fit values() {
    return new Fit(rates, reference, mostLoss, step, table, error);
  }

  /**
   * The fewest mechanisms that cost no more than a misfit, or else the best that were found.
   *
   * @param referenceFrequency in Hz
   * @param travelTime the longest that a wave spends at the lowest Q
   * @param step the leapfrog step of a solver that advances the mechanisms by the trapezoid rule,
   *     which shifts the frequency that they feel; 0 for exact time
   */
  public static Relaxation fit(
      Band band,
      double referenceFrequency,
      double lowestQ,
      double travelTime,
      double step,
      double misfit) {
    double[] weights = sensitivity(band, 1 / lowestQ, travelTime);
    double total = 0;
    double logCentre = 0;
    for (int i = 0; i < weights.length; i++) {
      total += weights[i] * weights[i];
      logCentre += weights[i] * weights[i] * StrictMath.log(band.frequency(i));
    }
    Relaxation best = NONE;
    for (int count = 1; count <= MOST_MECHANISMS; count++) {
      for (double shift = -0.9; shift < 0.7; shift += 0.15) {
        for (double gap = 1; gap < (count == 1 ? 1.1 : 2.7); gap += 0.2) {
          double[] rates = new double[count];
          for (int l = 0; l < count; l++) {
            rates[l] = StrictMath.exp(logCentre / total + shift + gap * (l - (count - 1) / 2.0));
          }
          var trial = new Relaxation(rates, 2 * Math.PI * referenceFrequency, 1 / lowestQ, step);
          if (trial.fitRow(ROWS, band, weights)
              && (best.mechanisms() == 0 || trial.error < best.error)) {
            best = trial;
          }
        }
      }
      if (best.mechanisms() > 0 && best.error <= misfit) {
        break;
      }
    }
    for (int row = 1; row < ROWS; row++) {
      best.fitRow(row, band, weights);
    }
    return best;
  }

  /** The misfit, bin by bin, of a unit error in the modulus, on the path where that is worst. */
  private static double[] sensitivity(Band band, double loss, double longest) {
    double[] weights = new double[band.size()];
    for (double part = 1; part > 0.01; part /= 2) {
      double time = part * longest;
      double left = band.rms(w -> StrictMath.exp(-w * time * loss / 2));
      // A wave that has all but died no longer counts in a misfit.
      for (int i = 0; i < weights.length && (left > 0.02 || part < 0.02); i++) {
        double w = band.frequency(i);
        double amplitude = Math.sqrt(band.share(i)) * StrictMath.exp(-w * time * loss / 2);
        weights[i] = Math.max(weights[i], amplitude / Math.max(left, 1e-30) * (1 + w * time / 2));
      }
    }
    return weights;
  }

  /** Fills a row of the table, and says whether every mechanism in it absorbs energy. */
  private boolean fitRow(int row, Band band, double[] weights) {
    double loss = mostLoss * row / ROWS;
    double largest = Arrays.stream(weights).max().orElseThrow();
    var system = new LeastSquares(rates.length + 1, 1e-4 * largest);
    for (int i = 0; i < weights.length; i++) {
      if (weights[i] > 1e-4 * largest) {
        double w = band.frequency(i);
        double[] real = new double[rates.length + 1];
        double[] imaginary = new double[rates.length + 1];
        real[0] = 1;
        for (int l = 0; l < rates.length; l++) {
          real[l + 1] = -relaxedShare(l, w);
          imaginary[l + 1] = relaxedShare(l, w) * felt(w) / rates[l];
        }
        Complex target = constantQ(loss, w, reference);
        system.add(real, target.getReal() - 1, weights[i]);
        system.add(imaginary, target.getImaginary(), weights[i]);
      }
    }
    double[] fit = system.solve();
    boolean absorbs = 2 * fit[0] + 1 > Arrays.stream(fit).sum();
    for (int l = 1; l < fit.length; l++) {
      absorbs &= fit[l] > 0;
      fit[l] = Math.max(0, fit[l]);
    }
    table[row] = fit;
    double squares = 0;
    for (int i = 0; i < weights.length; i++) {
      if (weights[i] > 1e-4 * largest) {
        double w = band.frequency(i);
        double miss = weights[i] * modulus(loss, w).subtract(constantQ(loss, w, reference)).abs();
        squares += miss * miss;
      }
    }
    error = Math.max(error, Math.sqrt(squares));
    return absorbs;
  }

  /** Kjartansson's modulus over {@code ρc²}, for {@code loss = 1/Q} and angular frequencies. */
  public static Complex constantQ(double loss, double w, double reference) {
    double angle = StrictMath.atan(loss);
    double cos = StrictMath.cos(angle / 2);
    double size = cos * cos * StrictMath.pow(w / reference, 2 * angle / Math.PI);
    return new Complex(size * StrictMath.cos(angle), size * StrictMath.sin(angle));
  }

  /** The fitted modulus over {@code ρc²} at an angular frequency. */
  private Complex modulus(double loss, double w) {
    double real = 1 + stiffening(loss);
    double imaginary = 0;
    for (int l = 0; l < rates.length; l++) {
      real -= defect(l, loss) * relaxedShare(l, w);
      imaginary += defect(l, loss) * relaxedShare(l, w) * felt(w) / rates[l];
    }
    return new Complex(real, imaginary);
  }

  public int mechanisms() {
    return rates.length;
  }

  /** A mechanism's angular frequency. */
  public double rate(int mechanism) {
    return rates[mechanism];
  }

  /** The misfit that the fit is expected to cost. */
  public double error() {
    return error;
  }

  /** {@code u - 1}: how much stiffer the material is at infinite frequency. */
  public double stiffening(double loss) {
    return lookUp(0, loss);
  }

  /** {@code y}: how much of the modulus a mechanism relaxes. */
  public double defect(int mechanism, double loss) {
    return lookUp(mechanism + 1, loss);
  }

  /** The share of a mechanism's defect that is missing at the reference frequency. */
  public double relaxedAtReference(int mechanism) {
    return relaxedShare(mechanism, reference);
  }

  private double relaxedShare(int mechanism, double w) {
    double ratio = felt(w) / rates[mechanism];
    return 1 / (1 + ratio * ratio);
  }

  private double felt(double w) {
    return w / Math.sqrt(Math.max(0.1, 1 - w * w * step * step / 4));
  }

  private double lookUp(int column, double loss) {
    int rows = table.length - 1;
    double at = Math.clamp(loss / mostLoss, 0, 1) * rows;
    int row = Math.min((int) at, rows - 1);
    return table[row][column] + (at - row) * (table[row + 1][column] - table[row][column]);
  }
}
