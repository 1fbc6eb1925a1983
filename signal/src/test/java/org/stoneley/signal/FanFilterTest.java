package org.stoneley.signal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntBinaryOperator;
import java.util.function.ToDoubleFunction;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.stoneley.parallel.Communicator;
import org.stoneley.parallel.Decomposition;
import org.stoneley.parallel.DistributedArray;
import org.stoneley.parallel.MultiArray;

class FanFilterTest {
  private static final FanFilter FAST = FanFilter.between(2000, Double.POSITIVE_INFINITY);

  @TempDir Path dir;

  /** A 30 Hz packet that crosses the middle of the volume at a velocity and an azimuth. */
  @Test
  void refusesCrosslinesThatTurnBackUntilTheyAreSorted() {
    Path snake = withHeader("crossline", (frame, trace) -> frame % 2 == 0 ? trace + 1 : 4 - trace);
    assertThatThrownBy(() -> filtered(snake, FAST.spacing(10, 20), 2))
        .hasMessageContainingAll("XLINE_NO", "`by = inline,crossline");
    Path sorted = dir.resolve("sorted.js");
    TraceSort.by(List.of("inline", "crossline"))
        .run(Communicator.alone(), snake, Destination.of(sorted));
    assertThat(Sets.traces(filtered(sorted, FAST.spacing(10, 20), 2))).hasSize(12);
  }

  @Test
  void refusesABinWithTwoTraces() {
    Path input = withHeader("crossline", (frame, trace) -> frame == 1 ? trace / 2 : trace);
    assertThatThrownBy(() -> filtered(input, FAST.spacing(10, 20), 3))
        .hasMessageContaining("one trace in each bin");
  }

  @Test
  void refusesASecondSpacingWhereThereAreNoFrames() {
    Path input = withHeader("inline", (_, _) -> 0);
    assertThatThrownBy(() -> filtered(input, FAST.spacing(10, 20), 2))
        .hasMessageContainingAll("no frames", "sort `by");
  }

  @Test
  void refusesDelaysThatDifferInWhatIsFilteredTogether() {
    Path input = withHeader("delrt", (frame, _) -> 8 * frame);
    assertThatThrownBy(() -> filtered(input, FAST.spacing(10, 20), 3))
        .hasMessageContaining("DELRT");
    assertThat(Sets.traces(filtered(input, FAST.spacing(10), 2))).hasSize(12);
  }

  /** SEG-Y of 3 frames of 4 traces, with a header set from their indices. */
  private Path withHeader(String name, IntBinaryOperator value) {
    Path bare = dir.resolve("bare.segy");
    Path path = dir.resolve("in.segy");
    Sets.on(
        1,
        Sets.volume(dir.resolve("in.js"), 9, 4, 3, at -> at[1]),
        data -> data.copy(Destination.of(bare)));
    Sets.on(
        1,
        bare,
        data ->
            data.processFrames(
                Destination.of(path),
                frame -> {
                  for (int trace = 0; trace < frame.traces(); trace++) {
                    frame.setHeader(trace, name, value.applyAsInt(frame.index(), trace));
                  }
                }));
    return path;
  }

  private static double packet(long[] at, double velocity, double azimuth) {
    double t = (at[0] - 40) / 12.0;
    double x = (at[1] - 40) / 12.0;
    double y = (at[2] - 24) / 7.0;
    double delay = (10 * at[1] * Math.cos(azimuth) + 20 * at[2] * Math.sin(azimuth)) / velocity;
    return Math.exp(-(t * t + x * x + y * y) / 2)
        * Math.cos(2 * Math.PI * 30 * (0.004 * at[0] - delay));
  }

  @ParameterizedTest
  @CsvSource({"0, false", "0.9, false", "2.3, true"})
  void partsAFastWaveFromASlowOneInAmplitude(double azimuth, boolean reject) {
    ToDoubleFunction<long[]> fast = at -> packet(at, 8000, 1);
    ToDoubleFunction<long[]> slow = at -> 2 * packet(at, 1100, azimuth);
    Path input =
        Sets.volume(
            dir.resolve("in.js"),
            81,
            81,
            49,
            at -> fast.applyAsDouble(at) + slow.applyAsDouble(at));
    assertIs(filtered(input, FAST.reject(reject), 3), reject ? slow : fast);
  }

  @Test
  void oneSpacingFiltersEachFrameAlone() {
    // Along a frame, a slow wave that runs across the frames looks infinitely fast.
    ToDoubleFunction<long[]> across = at -> packet(at, 1100, Math.PI / 2);
    Path input =
        Sets.volume(
            dir.resolve("in.js"), 81, 81, 49, at -> across.applyAsDouble(at) + packet(at, 1100, 0));
    assertIs(filtered(input, FAST.spacing(10), 2), across);
  }

  @Test
  void givesTheSameBitsOnAnyRanks() {
    Path input = Sets.volume(dir.resolve("in.js"), 23, 6, 5, at -> Math.sin(Arrays.hashCode(at)));
    List<Sets.Plain> serial = Sets.traces(filtered(input, FAST, 1));
    assertThat(serial).isNotEqualTo(Sets.traces(input));
    for (int size : new int[] {2, 3, 4, 7}) {
      assertThat(Sets.traces(filtered(input, FAST, size))).isEqualTo(serial);
    }
  }

  @Test
  void refusesANaNAndAnUnknownSpacing() {
    Path input =
        Sets.volume(dir.resolve("in.js"), 9, 4, 3, at -> at[2] == 2 && at[1] == 1 ? Double.NaN : 1);
    assertThatThrownBy(() -> filtered(input, FAST, 2))
        .hasMessageContainingAll("frame 3", "not finite");
    Sets.on(1, input, data -> data.copy(Destination.of(dir.resolve("in.segy"))));
    assertThatThrownBy(() -> filtered(dir.resolve("in.segy"), FAST, 1))
        .hasMessageContainingAll("CROSSLINE", "`spacing");
  }

  private Path filtered(Path input, FanFilter filter, int size) {
    Path output = dir.resolve("out" + size + ".js");
    Sets.on(size, input, data -> filter.run(data, Destination.of(output)));
    return output;
  }

  private static void assertIs(Path set, ToDoubleFunction<long[]> expected) {
    double[] sums = new double[2];
    try (DataSet data = DataSet.open(Communicator.alone(), set);
        DistributedArray volume = data.volume(0, Decomposition.BLOCK)) {
      MultiArray all = volume.local();
      all.forEach(at -> {
        double wanted = expected.applyAsDouble(at);
        sums[0] += Math.pow(all.getDouble(at) - wanted, 2);
        sums[1] += wanted * wanted;
      });
    }
    assertThat(Math.sqrt(sums[0] / sums[1])).isLessThan(0.03);
  }
}
