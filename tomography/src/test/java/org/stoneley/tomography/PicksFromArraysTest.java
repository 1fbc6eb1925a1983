package org.stoneley.tomography;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.nio.file.Path;
import java.time.Instant;
import java.util.Arrays;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.stoneley.formats.BadInputException;
import org.stoneley.formats.internal.bulletin.Times;
import org.stoneley.parallel.task.Tasks;

class PicksFromArraysTest {
  private static final Model AK135 = Model.read("ak135");
  private static final double[] NORTH = {38.3, 37.7, 38.0, 38.05, 38.2};
  private static final double[] EAST = {15.0, 15.1, 15.4, 14.6, 15.3};
  private static final Picks STATIONS =
      Picks.ofColumns()
          .column("event", "A", "A", "A", "A", "A")
          .column("phase", "P", "P", "P", "P", "P")
          .column("station_lat", NORTH)
          .column("station_lon", EAST);
  private static final Picks RAYS =
      STATIONS
          .column("event_lat", five(38))
          .column("event_lon", five(15))
          .column("event_depth_km", five(8));

  @TempDir Path folder;

  private static double[] five(double value) {
    return new double[] {value, value, value, value, value};
  }

  @Test
  void arraysGiveTheTimesOfTheSameTableInAFile() {
    Path table = folder.resolve("times.csv");
    TravelTimes times = TravelTimes.of(RAYS, AK135).output(table);
    TravelTimes.Result result = times.run(Tasks.sequential());
    assertThat(result.statuses()).containsOnly("ok");
    assertThat(result.uncertainties()).isEmpty();
    assertThat(result.seconds()[0])
        .isCloseTo(
            AK135.trace("P", new Place(38, 15, 8), new Place(38.3, 15, 0)).orElseThrow().seconds(),
            within(1e-9));
    assertThat(Picks.in(table).predict(AK135, Tasks.sequential()))
        .containsExactly(result.seconds());
    assertThatThrownBy(() -> times.run(Tasks.sequential())).hasMessageContaining("`force`");
  }

  @Test
  void anEventIsFoundFromItsOwnTimes() {
    Instant origin = Instant.parse("2030-01-01T00:00:00Z");
    Instant[] arrivals =
        Arrays.stream(RAYS.predict(AK135, Tasks.sequential()))
            .mapToObj(seconds -> Times.after(origin, seconds))
            .toArray(Instant[]::new);
    Locator.Result found =
        Locator.of(STATIONS.column("arrival_time", arrivals), AK135)
            .depth(8)
            .run(Tasks.sequential());
    Place at = found.events().getFirst().hypocentre().orElseThrow();
    assertThat(at.latitude()).isCloseTo(38, within(1e-3));
    assertThat(at.longitude()).isCloseTo(15, within(1e-3));
    assertThat(found.residuals()).containsExactly(new double[5], within(0.01));
  }

  @Test
  void aRefusalNamesTheColumnOrTheIndex() {
    assertThatThrownBy(() -> RAYS.column("sigma_s", 0.1))
        .hasMessageContainingAll("sigma_s has 1", "has 5");
    assertThatThrownBy(() -> STATIONS.predict(AK135, Tasks.sequential()))
        .hasMessageContaining("no column event_lat");
    assertThatThrownBy(
            () -> RAYS.column("station_lat", 1, 2, 3, 99, 5).predict(AK135, Tasks.sequential()))
        .hasMessageContainingAll("index 3", "latitude is 99");
    assertThatThrownBy(() ->
            RAYS.column("event_depth_km", five(Double.POSITIVE_INFINITY))
                .predict(AK135, Tasks.sequential()))
        .isInstanceOf(BadInputException.class)
        .hasMessageContaining("event_depth_km");
  }

  @Test
  void aSetterLeavesItsInversionAsItWas() {
    Inversion sound = Inversion.of(RAYS, AK135);
    Inversion unsound = sound.iterations(0);
    assertThatThrownBy(() -> unsound.run(folder, Tasks.sequential()))
        .hasMessageStartingWith("`iterations` must");
    assertThatThrownBy(() -> sound.run(folder, Tasks.sequential()))
        .hasMessageContaining("has no times");
  }
}
