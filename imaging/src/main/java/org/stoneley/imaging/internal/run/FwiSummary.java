package org.stoneley.imaging.internal.run;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.stoneley.earth.VelocityModel;
import org.stoneley.imaging.internal.data.BandShot;
import org.stoneley.imaging.internal.misfit.ShotMisfit;
import org.stoneley.imaging.internal.misfit.TraceMisfit;
import org.stoneley.imaging.internal.model.GridArrays;
import org.stoneley.imaging.internal.shots.ShotExecutor;
import org.stoneley.imaging.internal.shots.ShotTask;
import org.stoneley.propagation.Wavelet;
import org.stoneley.propagation.internal.signal.Series;

/** Compares an inversion's starting and final models in its last band, on all the shots. */
final class FwiSummary {
  /**
   * A shot's misfit, its weighted traces end to end, and its wavelet. The last two may be empty.
   */
  @SuppressWarnings("ArrayRecordComponent") // Never compared.
  private record Fitted(double misfit, float[] predicted, float[] wavelet)
      implements Serializable {}

  private FwiSummary() {}

  /**
   * @param models the two
   * @param heldBack the indices of those records
   * @param arrays gets those of the summary
   */
  static FwiRecord.Summary of(
      ShotExecutor executor,
      BandPlan plan,
      List<VelocityModel> models,
      Set<Integer> heldBack,
      int polarity,
      Map<String, float[]> arrays) {
    List<Integer> indices = List.copyOf(plan.shots().keySet());
    List<BandShot> shots = List.copyOf(plan.shots().values());
    List<Integer> held =
        IntStream.range(0, shots.size())
            .filter(n -> heldBack.contains(indices.get(n)))
            .boxed()
            .toList();
    List<Integer> used =
        IntStream.range(0, shots.size()).filter(n -> !held.contains(n)).boxed().toList();
    int shown = held.isEmpty() ? shots.size() / 2 : held.getFirst();
    BandShot example = shots.get(shown);
    boolean estimated = !example.lags().equals(BandShot.Lags.NONE);
    double interval = plan.band().time().interval();
    Wavelet trial = plan.band().trialWavelet();
    int reach = estimated ? (int) Math.ceil(-trial.onset() / interval) : 0;
    List<ShotTask<Fitted>> tasks = new ArrayList<>();
    for (BandShot shot : shots) {
      tasks.add(
          fit(
              new ShotMisfit(shot, TraceMisfit.LEAST_SQUARES, polarity),
              tasks.size() == shown,
              trial,
              reach,
              interval));
    }
    List<List<Fitted>> fits = new ArrayList<>();
    for (VelocityModel model : models) {
      fits.add(new ArrayList<>());
      executor.run(model, tasks, (fitted, _) -> fits.getLast().add(fitted));
    }
    Function<List<Integer>, List<Double>> means =
        some ->
            fits.stream()
                .flatMap(all ->
                    some.stream().mapToDouble(n -> all.get(n).misfit).average().stream().boxed())
                .toList();
    arrays.put("recorded", flat(example.weighted(example.recorded())));
    arrays.put("predicted", fits.getLast().get(shown).predicted);
    arrays.put(
        "wavelets",
        flat(
            fits.getLast().stream()
                .map(fitted -> Series.doubles(fitted.wavelet, 1))
                .toArray(double[][]::new)));
    return new FwiRecord.Summary(
        means.apply(used),
        means.apply(held),
        held.stream().map(n -> shots.get(n).number()).toList(),
        example.number(),
        Arrays.stream(example.offsets()).boxed().toList(),
        interval,
        estimated ? shots.stream().map(BandShot::number).toList() : List.of(),
        (example.lags().first() - reach) * interval);
  }

  /**
   * The trial wavelet reaches so many samples to each side of time 0, or none if it is not in use.
   */
  private static ShotTask<Fitted> fit(
      ShotMisfit misfit, boolean shown, Wavelet trial, int reach, double interval) {
    return waves -> {
      float[][] traces = waves.forward(misfit.shot().shot()).toArray();
      double[] taps = misfit.filter(traces).taps();
      float[] wavelet =
          GridArrays.of(
              reach == 0 ? 0 : taps.length + 2 * reach,
              n ->
                  IntStream.range(0, taps.length)
                      .mapToDouble(t -> taps[t] * trial.at((n - reach - t) * interval))
                      .sum());
      return new Fitted(
          misfit.value(traces),
          shown ? flat(misfit.shot().weighted(misfit.predicted(traces))) : new float[0],
          wavelet);
    };
  }

  private static float[] flat(double[][] rows) {
    return Series.floats(Stream.of(rows).flatMapToDouble(Arrays::stream).toArray(), 1);
  }
}
