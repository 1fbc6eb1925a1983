package org.stoneley.imaging.internal.run;

import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.stoneley.earth.Property;
import org.stoneley.imaging.internal.data.BandShot;
import org.stoneley.imaging.internal.data.LowPass;
import org.stoneley.imaging.internal.misfit.SourceFilter;
import org.stoneley.imaging.internal.misfit.SourceFit;
import org.stoneley.imaging.internal.misfit.TraceAlgebra;
import org.stoneley.imaging.internal.shots.ShotTask;
import org.stoneley.propagation.internal.signal.Series;
import org.stoneley.waves.DifferentiablePropagator;
import org.stoneley.waves.Objective;

/**
 * Migrates one shot's reflections, or else the waves that a change of vp would scatter.
 *
 * <p>The direct wave is removed in three ways. What the smooth model predicts is subtracted, which
 * takes the surface waves too. And each trace is muted until after its predicted first arrival,
 * which takes the diving waves and the widest reflections. What is left of a later predicted wave
 * is mostly the prediction's error, so a trace is also faded wherever the prediction outweighs the
 * rest.
 *
 * @param change of vp at each sample, or empty to migrate the data
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared.
record ShotMigration(BandShot shot, int polarity, float[] change) implements ShotTask<ShotSums> {
  /** A first arrival is where a predicted trace reaches this share of its peak. */
  private static final double FIRST_BREAK = 0.03;

  /**
   * The mute ends so many times later than that, and so many periods more. It rises over one
   * period.
   */
  private static final double STRETCH = 1.1;

  private static final double PERIODS = 1.5;

  /** A trace is faded to a half where the rest has this share of the prediction's energy. */
  private static final double ERROR = 0.25;

  @Override
  public ShotSums run(DifferentiablePropagator waves) {
    float[][] scattered =
        change.length == 0
            ? new float[0][]
            : waves.born(shot.shot(), Map.of(Property.VP, change)).toArray();
    Objective migrated =
        (traces, derivative) -> {
          double[][] simulated = shot.select(traces);
          SourceFilter source = SourceFit.of(shot, simulated, polarity).filter();
          double[][] predicted = source.apply(simulated);
          double[][] residual = TraceAlgebra.plus(shot.recorded(), -1, predicted);
          double[][] mute = new double[predicted.length][];
          Arrays.setAll(mute, t -> muteOf(predicted[t], residual[t]));
          double[][] kept =
              muted(
                  shot.weighted(
                      change.length == 0 ? residual : source.apply(shot.select(scattered))),
                  mute);
          shot.spread(source.transposed(shot.weighted(muted(kept, mute))), derivative);
          return TraceAlgebra.dot(kept, kept);
        };
    return ShotSums.of(
        waves.gradient(shot.shot(), migrated), List.of(Property.VP), change.length == 0);
  }

  private double[] muteOf(double[] predicted, double[] residual) {
    double threshold = FIRST_BREAK * Series.peak(predicted);
    int first = 0;
    while (first < predicted.length && Math.abs(predicted[first]) <= threshold) {
      first++;
    }
    double start = STRETCH * first + PERIODS * shot.period();
    double[] explained = localEnergy(predicted);
    double[] left = localEnergy(residual);
    double[] mute = new double[predicted.length];
    Arrays.setAll(
        mute,
        n ->
            left[n] == 0
                ? 0
                : LowPass.ramp((n - start) / shot.period())
                    * left[n]
                    / (left[n] + ERROR * explained[n]));
    return mute;
  }

  /** Under a triangle that reaches a period each way. */
  private double[] localEnergy(double[] trace) {
    int reach = (int) Math.ceil(shot.period());
    double[] energy = new double[trace.length];
    for (int n = 0; n < trace.length; n++) {
      for (int m = Math.max(0, n - reach); m < Math.min(trace.length, n + reach + 1); m++) {
        energy[n] += (reach + 1 - Math.abs(m - n)) * trace[m] * trace[m];
      }
    }
    return energy;
  }

  private static double[][] muted(double[][] traces, double[][] mute) {
    double[][] kept = new double[traces.length][mute[0].length];
    for (int t = 0; t < traces.length; t++) {
      for (int n = 0; n < kept[t].length; n++) {
        kept[t][n] = traces[t][n] * mute[t][n];
      }
    }
    return kept;
  }
}
