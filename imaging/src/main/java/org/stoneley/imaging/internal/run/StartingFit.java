package org.stoneley.imaging.internal.run;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.stoneley.base.Listener;
import org.stoneley.earth.VelocityModel;
import org.stoneley.imaging.internal.data.BandShot;
import org.stoneley.imaging.internal.misfit.ShotMisfit;
import org.stoneley.imaging.internal.misfit.TraceMisfit;
import org.stoneley.imaging.internal.shots.ShotExecutor;
import org.stoneley.imaging.internal.shots.ShotTask;

/**
 * How a model's waves compare in time with the data.
 *
 * @param polarity 1, or -1 if the data have the opposite sign to the known wavelet's
 * @param skipped the share of the traces that are over half a period off, among those that resemble
 *     the data
 */
record StartingFit(int polarity, double skipped) {
  /** The most shots that are run to tell. */
  private static final int SAMPLE = 8;

  /** The nearest traces show a reversed sign if their mean correlation is under this. */
  private static final double REVERSED = -0.3;

  static StartingFit of(
      ShotExecutor executor, VelocityModel model, BandPlan plan, Listener listener) {
    List<BandShot> all = List.copyOf(plan.shots().values());
    int count = Math.min(SAMPLE, all.size());
    List<ShotTask<List<ShotMisfit.Timing>>> tasks = new ArrayList<>();
    for (int n = 0; n < count; n++) {
      BandShot shot = all.get((2 * n + 1) * all.size() / (2 * count));
      tasks.add(waves -> {
        float[][] traces = waves.forward(shot.shot()).toArray();
        return Stream.of(1, -1)
            .map(sign -> new ShotMisfit(shot, TraceMisfit.LEAST_SQUARES, sign).timing(traces))
            .toList();
      });
    }
    List<List<ShotMisfit.Timing>> timings = new ArrayList<>();
    executor.run(model, tasks, (both, _) -> timings.add(both));
    boolean reversed =
        timings.stream()
                .mapToDouble(both -> both.getFirst().nearCorrelation())
                .average()
                .orElseThrow()
            < REVERSED;
    if (reversed) {
      listener.warning(
          "The nearest traces have the opposite sign to the wavelet's, so the wavelet is turned over.");
    }
    List<ShotMisfit.Timing> kept =
        timings.stream().map(both -> both.get(reversed ? 1 : 0)).toList();
    int coherent = kept.stream().mapToInt(ShotMisfit.Timing::coherent).sum();
    int skipped = kept.stream().mapToInt(ShotMisfit.Timing::skipped).sum();
    return new StartingFit(reversed ? -1 : 1, coherent == 0 ? 0 : (double) skipped / coherent);
  }
}
