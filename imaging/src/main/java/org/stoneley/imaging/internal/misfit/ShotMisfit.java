package org.stoneley.imaging.internal.misfit;

import java.io.Serializable;
import java.util.DoubleSummaryStatistics;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import org.stoneley.imaging.internal.data.BandShot;
import org.stoneley.imaging.internal.data.Spectra;
import org.stoneley.waves.Objective;

/**
 * The misfit of one shot's simulated traces: it fits their source, weighs them and the data, and
 * sums a misfit over the traces.
 *
 * @param polarity 1, or -1 if the data have the opposite sign to the known wavelet's
 */
public record ShotMisfit(BandShot shot, TraceMisfit kind, int polarity)
    implements Objective, Serializable {
  /** A trace says how late it is only if its correlation with the data reaches this at some lag. */
  private static final double COHERENT = 0.5;

  /** In periods: how far such a lag is sought. */
  private static final double LONGEST_LAG = 3;

  /** The share of the traces that are near enough to tell the data's polarity. */
  private static final double NEAR = 0.1;

  /**
   * How the predicted waves' times compare with the recorded ones.
   *
   * @param coherent the traces that resemble the data at some lag
   * @param skipped those of them that are over half a period off
   * @param nearCorrelation the mean correlation of the nearest traces, from -1 to 1. Each counts at
   *     the lag where it is strongest, so that half a period's delay is no change of sign
   * @param predicted the energy of the weighted prediction
   * @param recorded that of the weighted data
   */
  public record Timing(
      int coherent, int skipped, double nearCorrelation, double predicted, double recorded)
      implements Serializable {}

  @Override
  public double evaluate(float[][] traces, float[][] derivative) {
    double[][] simulated = shot.select(traces);
    SourceFit fit = SourceFit.of(shot, simulated, polarity);
    double[][] slopes = new double[simulated.length][shot.samples()];
    double value = sum(fit.filter().apply(simulated), slopes);
    shot.spread(fit.pullBack().apply(shot.weighted(slopes)), derivative);
    return value;
  }

  public double value(float[][] traces) {
    return sum(predicted(traces), new double[shot.rows().length][shot.samples()]);
  }

  public SourceFilter filter(float[][] traces) {
    return SourceFit.of(shot, shot.select(traces), polarity).filter();
  }

  /** The traces of the fitted source, not weighted. */
  public double[][] predicted(float[][] traces) {
    return filter(traces).apply(shot.select(traces));
  }

  private double sum(double[][] predicted, double[][] slopes) {
    double[][] ours = shot.weighted(predicted);
    double[][] theirs = shot.weighted(shot.recorded());
    return IntStream.range(0, ours.length)
        .filter(t -> shot.traceWeights()[t] > 0)
        .mapToDouble(t -> kind.of(ours[t], theirs[t], shot.period(), slopes[t]))
        .sum();
  }

  public Timing timing(float[][] traces) {
    return timing(traces, _ -> true);
  }

  /** Of those among a propagator's rows that count. The source is fitted to all. */
  public Timing timing(float[][] traces, IntPredicate counts) {
    int[] counted =
        IntStream.range(0, shot.rows().length).filter(t -> counts.test(shot.rows()[t])).toArray();
    double[][] ours = shot.weighted(predicted(traces));
    double[][] theirs = shot.weighted(shot.recorded());
    int length = Spectra.padded(shot.samples());
    int reach = (int) Math.min(LONGEST_LAG * shot.period(), shot.samples() - 1);
    double near =
        IntStream.of(counted)
            .mapToDouble(t -> Math.abs(shot.offsets()[t]))
            .sorted()
            .skip((long) (NEAR * counted.length))
            .findFirst()
            .orElse(0);
    int coherent = 0;
    int skipped = 0;
    var nearest = new DoubleSummaryStatistics();
    double predicted = 0;
    double recorded = 0;
    for (int t : counted) {
      double ourEnergy = Spectra.dot(ours[t], ours[t]);
      double theirEnergy = Spectra.dot(theirs[t], theirs[t]);
      predicted += ourEnergy;
      recorded += theirEnergy;
      double size = Math.sqrt(ourEnergy * theirEnergy);
      double[] correlation =
          Spectra.product(Spectra.of(ours[t], length), Spectra.of(theirs[t], length), true);
      int best = 0;
      double strongest = 0;
      for (int lag = -reach; lag <= reach; lag++) {
        double value = correlation[lag & (length - 1)];
        strongest = Math.abs(value) > Math.abs(strongest) ? value : strongest;
        best = value > correlation[best & (length - 1)] ? lag : best;
      }
      if (correlation[best & (length - 1)] > COHERENT * size) {
        coherent++;
        skipped += Math.abs(best) > shot.period() / 2 ? 1 : 0;
      }
      if (size > 0 && Math.abs(shot.offsets()[t]) <= near) {
        nearest.accept(strongest / size);
      }
    }
    return new Timing(coherent, skipped, nearest.getAverage(), predicted, recorded);
  }
}
