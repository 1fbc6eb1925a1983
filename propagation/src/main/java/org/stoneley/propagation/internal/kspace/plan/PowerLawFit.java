package org.stoneley.propagation.internal.kspace.plan;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.apache.commons.math3.complex.Complex;
import org.stoneley.propagation.internal.kspace.physics.GridValues;
import org.stoneley.propagation.internal.kspace.physics.RelaxationLoss;
import org.stoneley.propagation.internal.signal.LeastSquares;

/**
 * A power law of absorption as a few relaxation mechanisms.
 *
 * <p>With x the frequency over the reference frequency, the law's wavenumber is {@code (ω/c) (1 + ε
 * h)}, where {@code h = tan(πy/2) (x^(y-1) - 1) + i x^(y-1)}. Its real part is the dispersion that
 * causality asks for, and tends to {@code -(2/π) ln x} at y = 1. So c is the phase speed at the
 * reference frequency, where the loss tangent ε is the absorption over the wavenumber.
 *
 * <p>The modulus {@code (1 + ε h)^-2} is fitted at the model's largest ε and in the limit of a
 * small one, and the weights over ε are linear in between. Some weights are negative for y of 2 or
 * more, so each fit is held to lose energy at every frequency, which makes it stable.
 *
 * @param weak in that limit: the relaxed modulus less 1, then each mechanism's weight, scaled to
 *     the largest loss
 * @param strong the same at the largest loss
 * @param error the misfit that the fit is expected to cost
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared.
public record PowerLawFit(double[] rates, double[] weak, double[] strong, double error) {
  private static final int MOST_MECHANISMS = 8;
  private static final double BINS_AN_E_FOLD = 6;

  /** A wave that has kept less than this of its amplitude no longer counts in a misfit. */
  private static final double FAINTEST = 0.01;

  /** Fits are sought on the frequencies whose weights are over this share of the largest. */
  private static final double RELEVANT = 0.05;

  /** The slowest and the fastest rates that are tried, over the ends of those frequencies. */
  private static final double[] SLOWEST = {2, 1, 0.4, 0.1, 0.02};

  private static final double[] FASTEST = {0.5, 1, 2, 4, 8, 16, 64};

  /** The least that the mechanisms' losses may add up to, over the sum of their sizes. */
  private static final double LEAST_NET_LOSS = 0.002;

  static final PowerLawFit LOSSLESS =
      new PowerLawFit(new double[0], new double[1], new double[1], 0);

  /** The fewest and slowest mechanisms that cost no more than a misfit, or else the best. */
  static PowerLawFit of(KSpaceSpectrum spectrum, double misfit) {
    if (spectrum.fluids.lossRate() == 0) {
      return LOSSLESS;
    }
    Search search = new Search(spectrum);
    PowerLawFit best = new PowerLawFit(LOSSLESS.rates, LOSSLESS.weak, LOSSLESS.strong, 1);
    for (int count = 1; count <= MOST_MECHANISMS && best.error > misfit; count++) {
      for (int f = 0; f < FASTEST.length && best.error > misfit; f++) {
        for (double slowest : SLOWEST) {
          double least = best.error;
          best =
              search.fit(count, slowest, FASTEST[f]).filter(fit -> fit.error < least).orElse(best);
        }
      }
    }
    return best;
  }

  public int mechanisms() {
    return rates.length;
  }

  /** The modulus at infinite frequency over {@code ρc²}, which sets the CFL limit. */
  double stiffening() {
    return 1 + Math.max(0, Math.max(Arrays.stream(weak).sum(), Arrays.stream(strong).sum()));
  }

  RelaxationLoss loss(GridValues share) {
    IntFunction<RelaxationLoss.Weight> weight =
        n -> new RelaxationLoss.Weight(weak[n], strong[n] - weak[n]);
    return new RelaxationLoss(
        share,
        weight.apply(0),
        IntStream.range(0, rates.length)
            .mapToObj(l -> new RelaxationLoss.Mechanism(rates[l], weight.apply(l + 1)))
            .toList());
  }

  /** The law at the frequencies that matter, and the fits to it. */
  private static final class Search {
    /** An angular frequency, the law's ε h there, and the misfit of a unit error in the modulus. */
    private record Bin(double frequency, Complex law, double weight) {}

    private final List<Bin> bins = new ArrayList<>();
    private final boolean uniform;
    private final double heaviest;
    private final double low;
    private final double high;

    Search(KSpaceSpectrum spectrum) {
      uniform = spectrum.fluids.isUniform() && spectrum.fluids.absorption().ratio() == 1;
      double first = spectrum.scales.band().frequency(0);
      double top =
          spectrum.scales.band().frequency(spectrum.scales.band().size() - 1)
              + spectrum.highestOvertone();
      double[] frequencies = new double[1 + (int) (BINS_AN_E_FOLD * StrictMath.log(top / first))];
      Arrays.setAll(frequencies, i -> first * StrictMath.exp((i + 0.5) / BINS_AN_E_FOLD));
      double[] weights = weights(spectrum, frequencies);
      heaviest = Arrays.stream(weights).max().orElseThrow();
      for (int i = 0; i < weights.length; i++) {
        if (weights[i] > 1e-4 * heaviest) {
          double x = frequencies[i] / (2 * Math.PI * spectrum.problem.referenceFrequency());
          Complex law =
              shape(x, spectrum.problem.absorptionPower()).multiply(spectrum.lossTangent());
          bins.add(new Bin(frequencies[i], law, weights[i]));
        }
      }
      List<Bin> relevant = bins.stream().filter(bin -> bin.weight >= RELEVANT * heaviest).toList();
      low = relevant.getFirst().frequency;
      high = relevant.getLast().frequency;
    }

    /** h, in a form that stays finite and smooth through a power of 1. */
    private static Complex shape(double x, double power) {
      double log = StrictMath.log(x);
      double excess = power - 1;
      double dispersion =
          excess == 0
              ? -2 / Math.PI * log
              : -StrictMath.expm1(excess * log) / StrictMath.tan(Math.PI * excess / 2);
      return new Complex(dispersion, StrictMath.exp(excess * log));
    }

    /** Each frequency's weight, on the path where it is largest. Loss shifts the band downwards. */
    private static double[] weights(KSpaceSpectrum spectrum, double[] frequencies) {
      double half = StrictMath.exp(0.5 / BINS_AN_E_FOLD);
      double[] amplitudes =
          Arrays.stream(frequencies)
              .map(centre -> spectrum.misfit(w -> w >= centre / half && w < centre * half ? 1 : 0))
              .toArray();
      double[] weights = new double[frequencies.length];
      for (int halvings = 0, heard = 0; heard < 4 && halvings < 60; halvings++) {
        double time = Math.scalb(spectrum.scales.travelTime(), -halvings);
        double left =
            spectrum.scales.band().rms(w -> StrictMath.exp(-spectrum.decayRate(w) * time));
        if (left > FAINTEST) {
          heard++;
          for (int i = 0; i < weights.length; i++) {
            double kept = StrictMath.exp(-spectrum.decayRate(frequencies[i]) * time) / left;
            weights[i] =
                Math.max(weights[i], amplitudes[i] * kept * (1 + frequencies[i] * time) / 2);
          }
        }
      }
      return weights;
    }

    Optional<PowerLawFit> fit(int count, double slowest, double fastest) {
      double from = slowest * low;
      double span = fastest * high / from;
      double[] rates = new double[count];
      Arrays.setAll(rates, l -> from * StrictMath.pow(span, count == 1 ? 0.5 : l / (count - 1.0)));
      return passive(rates, 1)
          .flatMap(strong ->
              (uniform ? Optional.of(strong) : passive(rates, 0))
                  .map(weak -> {
                    double[] halfway = new double[weak.length];
                    Arrays.setAll(halfway, n -> (weak[n] + strong[n]) / 2);
                    double between = uniform ? 0 : error(rates, halfway, 0.5) / 2;
                    return new PowerLawFit(
                        rates, weak, strong, Math.max(error(rates, strong, 1), between));
                  }));
    }

    /** The modulus less 1 at a share of the largest loss, over that share. */
    private static Complex target(Bin bin, double share) {
      Complex root = bin.law.multiply(share).add(1);
      return bin.law.multiply(root.add(1)).divide(root.multiply(root)).negate();
    }

    private static double[] stiffness(double[] rates, double w) {
      double[] row = new double[rates.length + 1];
      Arrays.setAll(row, n -> n == 0 ? 1 : w * w / (w * w + rates[n - 1] * rates[n - 1]));
      return row;
    }

    private static double[] loss(double[] rates, double w) {
      double[] row = new double[rates.length + 1];
      Arrays.setAll(
          row, n -> n == 0 ? 0 : w * rates[n - 1] / (w * w + rates[n - 1] * rates[n - 1]));
      return row;
    }

    /**
     * Least squares, where each frequency that is found to gain energy is then held to a small
     * loss.
     */
    private Optional<double[]> passive(double[] rates, double share) {
      LeastSquares system = new LeastSquares(rates.length + 1, 1e-5 * heaviest);
      for (Bin bin : bins) {
        Complex target = target(bin, share);
        system.add(stiffness(rates, bin.frequency), target.getReal(), bin.weight);
        system.add(loss(rates, bin.frequency), -target.getImaginary(), bin.weight);
      }
      for (int held = 0; held <= rates.length; held++) {
        double[] weights = system.solve();
        double[] sizes = Arrays.stream(weights).map(Math::abs).toArray();
        double[] worst = loss(rates, leastLossy(rates, weights, sizes));
        double size = dot(worst, sizes);
        if (dot(worst, weights) >= LEAST_NET_LOSS * size) {
          return weights[0] > -1 ? Optional.of(weights) : Optional.empty();
        }
        system.add(worst, 3 * LEAST_NET_LOSS * size, 100 * heaviest / Arrays.stream(worst).sum());
      }
      return Optional.empty();
    }

    /** Far from the rates, the losses keep their proportions. */
    private static double leastLossy(double[] rates, double[] weights, double[] sizes) {
      double from = Arrays.stream(rates).min().orElseThrow() / 50;
      double to = Arrays.stream(rates).max().orElseThrow() * 50;
      double worst = from;
      double least = 1;
      for (double w = from; w < to; w *= 1.1) {
        double[] row = loss(rates, w);
        double net = dot(row, weights) / dot(row, sizes);
        worst = net < least ? w : worst;
        least = Math.min(least, net);
      }
      return worst;
    }

    private double error(double[] rates, double[] weights, double share) {
      double sum = 0;
      for (Bin bin : bins) {
        Complex fitted =
            new Complex(
                dot(stiffness(rates, bin.frequency), weights),
                -dot(loss(rates, bin.frequency), weights));
        // Where the law's speed would be negative, nothing stands for it.
        double miss =
            share * bin.law.getReal() <= -1
                ? 1
                : fitted.subtract(target(bin, share)).abs()
                    * StrictMath.pow(bin.law.multiply(share).add(1).abs(), 3);
        sum += bin.weight * bin.weight * miss * miss;
      }
      return Math.sqrt(sum);
    }

    private static double dot(double[] a, double[] b) {
      double sum = 0;
      for (int n = 0; n < a.length; n++) {
        sum += a[n] * b[n];
      }
      return sum;
    }
  }
}
