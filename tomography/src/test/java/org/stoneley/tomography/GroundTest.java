package org.stoneley.tomography;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.stoneley.tomography.FirstArrivalTest.fault;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.stoneley.earth.internal.globe.Figure;
import org.stoneley.parallel.task.Tasks;
import org.stoneley.tomography.RandomEvents.Scene;
import org.stoneley.tomography.internal.locate.Locator;
import org.stoneley.tomography.internal.locate.Solution;
import org.stoneley.tomography.internal.locate.Solution.Outcome;
import org.stoneley.tomography.internal.picks.Position;

/** Events in mountains, under the sea floor and among boreholes. */
class GroundTest {
  private static final Model UNIFORM = Model.read(fault("locate-mirror-depth/uni.nd").toString());
  private static final Locator LOCATOR = new Locator(UNIFORM.predictor);
  private static final List<String> BOTH = List.of("P", "S");

  private final Random random = new Random(1);

  @ParameterizedTest
  @CsvSource({"locate-above-sea-level, 37.75, 15, -1.5", "locate-mirror-depth, 9.8, -104.3, 5"})
  void anEventComesBackFromItsPicks(String name, double latitude, double longitude, double depth) {
    try (Tasks tasks = Tasks.sequential()) {
      Location found = Picks.in(fault(name + "/picks.csv")).locate(UNIFORM, tasks).getFirst();
      assertThat(found.status()).isEqualTo("ok");
      Place at = found.hypocentre().orElseThrow();
      assertThat(
              Figure.WGS84
                  .point(at.latitude(), at.longitude(), at.depthKm())
                  .minus(Figure.WGS84.point(latitude, longitude, depth))
                  .length())
          .isLessThan(0.02);
    }
  }

  @Test
  void randomEventsComeBack(@TempDir Path folder) throws IOException {
    RandomEvents.run(30, 2, folder);
  }

  /** On a level floor, the mirror image fits as well as the event does. */
  @ParameterizedTest
  @CsvSource({"0", "0.2"})
  void noiseDoesNotPutAnEventInTheSea(double relief) {
    Scene scene = new Scene(new Position(10, 20, 6), ring(4, relief));
    for (int i = 0; i < 25; i++) {
      Solution found =
          LOCATOR.locate(scene.picks(UNIFORM, BOTH, 0.05, 0.05, random), Locator.Request.ANYWHERE);
      assertThat(found.position().depth()).isCloseTo(6, within(0.7));
    }
  }

  /** As {@code invert --relocate} starts from a catalogue that has the mirror image. */
  @Test
  void aStartInTheSeaIsLeft() {
    Scene scene = new Scene(new Position(10, 20, 6), ring(4, 0.2));
    Solution found =
        LOCATOR.locate(
            scene.picks(UNIFORM, BOTH, 0.02, 0, random),
            new Locator.Request(new Position(10, 20, 2), Double.NaN));
    assertThat(scene.miss(found, Figure.WGS84)).isLessThan(0.01);
  }

  @ParameterizedTest
  @CsvSource({
    "-2.3, ABOVE_STATIONS, -2.3",
    "-2.53, DEPTH_AT_BOUND, -2.5",
    "800, DEPTH_AT_BOUND, 750"
  })
  void anOriginOutsideTheKnownGroundSaysSo(double depth, Outcome outcome, double given) {
    List<Position> sites =
        depth < 0
            ? ring(-2, 0.5)
            : IntStream.range(0, 8)
                .mapToObj(i -> new Position(10 + i * Math.cos(i), 20 + i * Math.sin(i), 0))
                .toList();
    Scene scene = new Scene(new Position(10, 20, depth), sites);
    Solution found =
        LOCATOR.locate(scene.picks(UNIFORM, BOTH, 0.02, 0, random), Locator.Request.ANYWHERE);
    assertThat(found.outcome()).isEqualTo(outcome);
    assertThat(found.position().depth()).isCloseTo(given, within(0.01));
  }

  /** Nine stations, 2 to 8 km from 10°N 20°E, from a depth down by a relief. */
  private static List<Position> ring(double depth, double relief) {
    return IntStream.range(0, 9)
        .mapToObj(i ->
            new Position(
                10 + (0.02 + 0.006 * i) * Math.cos(2.4 * i),
                20 + (0.02 + 0.006 * i) * Math.sin(2.4 * i),
                depth + relief * (i % 3) / 2))
        .toList();
  }
}
