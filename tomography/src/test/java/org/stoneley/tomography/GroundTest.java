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
import org.stoneley.earth.internal.globe.ReferenceEllipsoid;
import org.stoneley.parallel.task.Tasks;
import org.stoneley.tomography.RandomEvents.Scene;
import org.stoneley.tomography.internal.locate.EventLocator;
import org.stoneley.tomography.internal.locate.Solution;
import org.stoneley.tomography.internal.locate.Solution.Outcome;
import org.stoneley.tomography.internal.picks.Position;

/** Events in mountains, under the sea floor and among boreholes. */
class GroundTest {
  private static final Model UNIFORM = Model.read(fault("locate-mirror-depth/uni.nd").toString());
  private static final EventLocator LOCATOR = new EventLocator(UNIFORM.predictor);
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
              ReferenceEllipsoid.WGS84
                  .point(at.latitude(), at.longitude(), at.depthKm())
                  .minus(ReferenceEllipsoid.WGS84.point(latitude, longitude, depth))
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
          LOCATOR.locate(
              scene.picks(UNIFORM, BOTH, 0.05, 0.05, random), EventLocator.Request.ANYWHERE);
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
            new EventLocator.Request(new Position(10, 20, 2), Double.NaN));
    assertThat(scene.miss(found, ReferenceEllipsoid.WGS84)).isLessThan(0.01);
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
        LOCATOR.locate(scene.picks(UNIFORM, BOTH, 0.02, 0, random), EventLocator.Request.ANYWHERE);
    assertThat(found.outcome()).isEqualTo(outcome);
    assertThat(found.position().depth()).isCloseTo(given, within(0.01));
  }

  /** The cone's top is 1.6 km over its highest station. It stands on land, or under the sea. */
  @ParameterizedTest
  @CsvSource({"-5.9", "1"})
  void eventsInASummitAreNotPinnedAtTheHighestStation(double top) {
    double[] km = {4, 6, 9, 5, 12, 7, 10, 4.5, 6.3};
    List<Position> flanks =
        IntStream.range(0, km.length)
            .mapToObj(i ->
                new Position(
                    10 + km[i] / 111 * Math.cos(0.8 * i),
                    20 + km[i] / 109 * Math.sin(0.8 * i),
                    top + 2.7 * (1 - Math.exp(-km[i] / 4.5))))
            .toList();
    Scene scene = new Scene(new Position(10, 20, top + 0.6), flanks);
    List<Solution> found = noisy(scene, 0.02, 20);
    assertThat(found).noneMatch(each -> each.outcome() == Outcome.DEPTH_AT_BOUND);
    // The rest have a mirror image that fits nearly as well.
    assertThat(found)
        .filteredOn(each -> each.outcome() == Outcome.ABOVE_STATIONS)
        .hasSizeGreaterThanOrEqualTo(15)
        .allMatch(each -> scene.miss(each, ReferenceEllipsoid.WGS84) < 0.6);
  }

  /** From so far, the picks say next to nothing of the depth. */
  @ParameterizedTest
  @CsvSource({"20.65", "22.2"})
  void anEventFarFromASeabedNetworkIsNotOkInTheWater(double longitude) {
    assertThat(noisy(new Scene(new Position(10.2, longitude, 5), ring(3, 0.25)), 0.05, 12))
        .allMatch(each -> each.position().depth() > 2.999 || each.outcome() != Outcome.OK)
        .filteredOn(each -> each.position().depth() < 2.999)
        .hasSizeLessThan(2);
  }

  @Test
  void anOriginThatThePicksPutInTheSeaSaysSo() {
    Scene scene = new Scene(new Position(10, 20, 2), ring(4, 0.5));
    Solution found =
        LOCATOR.locate(scene.picks(UNIFORM, BOTH, 0.02, 0, random), EventLocator.Request.ANYWHERE);
    assertThat(found.outcome()).isEqualTo(Outcome.ABOVE_STATIONS);
    assertThat(scene.miss(found, ReferenceEllipsoid.WGS84)).isLessThan(0.01);
  }

  private List<Solution> noisy(Scene scene, double seconds, int count) {
    return IntStream.range(0, count)
        .mapToObj(_ ->
            LOCATOR.locate(
                scene.picks(UNIFORM, BOTH, seconds, seconds, random),
                EventLocator.Request.ANYWHERE))
        .toList();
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
