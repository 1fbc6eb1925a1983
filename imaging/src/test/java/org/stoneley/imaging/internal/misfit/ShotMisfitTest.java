package org.stoneley.imaging.internal.misfit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.stoneley.base.Vec3;
import org.stoneley.imaging.internal.data.BandShot;
import org.stoneley.imaging.internal.model.GridArrays;
import org.stoneley.propagation.Receiver;
import org.stoneley.propagation.Shot;
import org.stoneley.propagation.Source;
import org.stoneley.propagation.Wavelet;

class ShotMisfitTest {
  private static final int TRACES = 5;
  private static final int SAMPLES = 128;
  private static final double PERIOD = 10;

  /** Ricker pulses that move out from trace to trace. */
  private static float[][] pulses(double delay, double gain) {
    float[][] traces = new float[TRACES][];
    Arrays.setAll(
        traces,
        t ->
            GridArrays.of(
                SAMPLES,
                n -> gain / (1 + t) * new Wavelet.Ricker(1 / PERIOD, 30 + 7 * t + delay).at(n)));
    return traces;
  }

  private static ShotMisfit misfit(float[][] data, TraceMisfit kind, boolean estimated) {
    double[] times = IntStream.range(0, SAMPLES).mapToDouble(n -> 1 + n / 100.0).toArray();
    double[] weights = new double[TRACES];
    Arrays.setAll(
        weights,
        t ->
            1
                / Math.sqrt(
                    TRACES
                        * IntStream.range(0, SAMPLES)
                            .mapToDouble(n -> Math.pow(times[n] * data[t][n], 2))
                            .sum()));
    Vec3 at = new Vec3(0, 0, 0);
    Shot shot =
        Shot.of(
            Source.pressure(at, Wavelet.ricker(1)),
            List.of(new Receiver("R", at, Receiver.Recording.PRESSURE)));
    return new ShotMisfit(
        new BandShot(
            1,
            shot,
            IntStream.range(0, TRACES).toArray(),
            new double[] {1, 2, 3, 4, 5},
            data,
            weights,
            times,
            PERIOD,
            estimated ? new BandShot.Lags(-4, 14) : BandShot.Lags.NONE),
        kind,
        1);
  }

  @ParameterizedTest
  @EnumSource
  void theDerivativeCountsTheFitOfTheSource(TraceMisfit kind) {
    for (boolean estimated : List.of(false, true)) {
      Random random = new Random(3);
      Function<Double, float[][]> noise =
          size ->
              Stream.generate(() -> GridArrays.of(SAMPLES, _ -> size * random.nextGaussian()))
                  .limit(TRACES)
                  .toArray(float[][]::new);
      ShotMisfit misfit = misfit(sum(pulses(2, 7), 1, noise.apply(0.3)), kind, estimated);
      float[][] traces = sum(pulses(0, 1), 1, noise.apply(0.02));
      float[][] change = noise.apply(0.02);
      float[][] derivative = new float[TRACES][SAMPLES];
      assertThat(misfit.evaluate(traces, derivative)).isEqualTo(misfit.value(traces));
      double slope =
          IntStream.range(0, TRACES)
              .mapToDouble(t -> GridArrays.dot(derivative[t], change[t]))
              .sum();
      double h = 0.01;
      double difference =
          (misfit.value(sum(traces, h, change)) - misfit.value(sum(traces, -h, change))) / (2 * h);
      assertThat(slope).isCloseTo(difference, within(1e-3 * Math.abs(difference)));
    }
  }

  @Test
  void onlyTheAdaptiveMisfitRisesSteadilyOverThreePeriodsOfDelay() {
    Function<TraceMisfit, double[]> byDelay =
        kind ->
            IntStream.rangeClosed(0, 30)
                .mapToDouble(lag -> misfit(pulses(0, 1), kind, false).value(pulses(lag, 1)))
                .toArray();
    assertThat(byDelay.apply(TraceMisfit.ADAPTIVE)).isSorted();
    double[] squares = byDelay.apply(TraceMisfit.LEAST_SQUARES);
    assertThat(squares[0]).isLessThan(1e-10);
    assertThat(squares[10]).isLessThan(squares[4]);
  }

  @Test
  void theRobustMisfitIgnoresATracesGain() {
    float[][] uneven = pulses(0, 1);
    uneven[2] = pulses(0, 6)[2];
    assertThat(misfit(uneven, TraceMisfit.ROBUST, false).value(pulses(0, 1))).isLessThan(1e-4);
    assertThat(misfit(uneven, TraceMisfit.LEAST_SQUARES, false).value(pulses(0, 1)))
        .isGreaterThan(0.1);
  }

  @Test
  void anEstimateTakesAnyDelaySignAndScale() {
    assertThat(misfit(pulses(3.4, -1e6), TraceMisfit.LEAST_SQUARES, true).value(pulses(0, 1)))
        .isLessThan(1e-4);
  }

  @Test
  void tracesOverHalfAPeriodOffAreCounted() {
    ShotMisfit misfit = misfit(pulses(0, 1), TraceMisfit.LEAST_SQUARES, false);
    assertThat(misfit.timing(pulses(4, 1)).skipped()).isZero();
    assertThat(misfit.timing(pulses(7, 1)).skipped()).isEqualTo(TRACES);
    assertThat(misfit.timing(pulses(0, -1)).nearCorrelation()).isCloseTo(-1, within(1e-6));
    assertThat(misfit.timing(pulses(5, 1)).nearCorrelation()).isGreaterThan(0.9);
  }

  private static float[][] sum(float[][] a, double factor, float[][] b) {
    return IntStream.range(0, a.length)
        .mapToObj(t -> GridArrays.plus(a[t], factor, b[t]))
        .toArray(float[][]::new);
  }
}
