package org.stoneley.imaging.internal.run;

import static org.stoneley.base.internal.Numbers.show;

import java.util.ArrayList;
import java.util.List;
import java.util.function.IntPredicate;
import java.util.function.ToDoubleFunction;
import org.stoneley.base.Listener;
import org.stoneley.earth.VelocityModel;
import org.stoneley.formats.BadInputException;
import org.stoneley.imaging.internal.data.BandShot;
import org.stoneley.imaging.internal.misfit.ShotMisfit;
import org.stoneley.imaging.internal.misfit.TraceMisfit;
import org.stoneley.imaging.internal.shots.ShotExecutor;
import org.stoneley.imaging.internal.shots.ShotTask;
import org.stoneley.waves.Seismograms;

/**
 * How a model's waves compare in time with the data.
 *
 * @param polarity 1, or -1 if the data have the opposite sign to the known wavelet's
 * @param skipped the share of the traces that are over half a period off, among those that resemble
 *     the data
 * @param nearCorrelation that of the nearest traces with the data, at that polarity
 */
record StartingFit(int polarity, double skipped, double nearCorrelation) {
  /** The most shots that are run to tell. */
  private static final int SAMPLE = 8;

  /** The nearest traces show a reversed sign if their mean correlation is under this. */
  private static final double REVERSED = -0.3;

  /** No error of a starting model changes the ratio of pressure to motion so many times. */
  private static final double OTHER_GAIN = 10;

  /** The places of a shot's timings: at each polarity, and of each kind of sensor. */
  private static final int PLAIN = 0;

  private static final int TURNED = 1;
  private static final int PRESSURE = 2;
  private static final int MOTION = 3;

  static StartingFit of(
      ShotExecutor executor, VelocityModel model, BandPlan plan, Listener listener) {
    List<BandShot> all = List.copyOf(plan.shots().values());
    int count = Math.min(SAMPLE, all.size());
    List<ShotTask<List<ShotMisfit.Timing>>> tasks = new ArrayList<>();
    for (int n = 0; n < count; n++) {
      BandShot shot = all.get((2 * n + 1) * all.size() / (2 * count));
      tasks.add(waves -> {
        Seismograms simulated = waves.forward(shot.shot());
        float[][] traces = simulated.toArray();
        List<String> names = simulated.names();
        IntPredicate pressure = row -> names.get(row).endsWith(".p");
        var plain = new ShotMisfit(shot, TraceMisfit.LEAST_SQUARES, 1);
        return List.of(
            plain.timing(traces),
            new ShotMisfit(shot, TraceMisfit.LEAST_SQUARES, -1).timing(traces),
            plain.timing(traces, pressure),
            plain.timing(traces, pressure.negate()));
      });
    }
    List<List<ShotMisfit.Timing>> timings = new ArrayList<>();
    executor.run(model, tasks, (ofShot, _) -> timings.add(ofShot));
    requireOneGain(timings);
    double near = mean(timings, PLAIN, ShotMisfit.Timing::nearCorrelation);
    boolean reversed = near < REVERSED;
    if (reversed) {
      listener.warning(
          "The nearest traces have the opposite sign to the wavelet's, so the wavelet is turned over.");
    }
    List<ShotMisfit.Timing> kept =
        timings.stream().map(ofShot -> ofShot.get(reversed ? TURNED : PLAIN)).toList();
    int coherent = kept.stream().mapToInt(ShotMisfit.Timing::coherent).sum();
    int skipped = kept.stream().mapToInt(ShotMisfit.Timing::skipped).sum();
    return new StartingFit(
        reversed ? -1 : 1,
        coherent == 0 ? 0 : (double) skipped / coherent,
        reversed ? -near : near);
  }

  /** One source serves all of a shot's traces, so it could fit only one kind of sensor. */
  private static void requireOneGain(List<List<ShotMisfit.Timing>> timings) {
    List<List<ShotMisfit.Timing>> mixed =
        timings.stream()
            .filter(shot -> shot.get(PRESSURE).recorded() > 0 && shot.get(MOTION).recorded() > 0)
            .toList();
    if (mixed.isEmpty()) {
      return;
    }
    ToDoubleFunction<ShotMisfit.Timing> gain = t -> Math.log(t.recorded() / t.predicted()) / 2;
    double ratio = Math.exp(mean(mixed, MOTION, gain) - mean(mixed, PRESSURE, gain));
    if (ratio > OTHER_GAIN || ratio < 1 / OTHER_GAIN) {
      throw new BadInputException(
          "Against the pressure, the motion in the data is %s times what the model predicts. Bring both to SI units, or take one kind of sensor."
              .formatted(show(ratio, 2)));
    }
    double ofPressure = mean(mixed, PRESSURE, ShotMisfit.Timing::nearCorrelation);
    double ofMotion = mean(mixed, MOTION, ShotMisfit.Timing::nearCorrelation);
    if (Math.min(ofPressure, ofMotion) < REVERSED && Math.max(ofPressure, ofMotion) > -REVERSED) {
      throw new BadInputException(
          "The pressure and the motion in the data have opposite signs. Make compression and downward motion positive, or take one kind of sensor.");
    }
  }

  private static double mean(
      List<List<ShotMisfit.Timing>> shots, int place, ToDoubleFunction<ShotMisfit.Timing> figure) {
    return shots.stream().map(shot -> shot.get(place)).mapToDouble(figure).average().orElseThrow();
  }
}
