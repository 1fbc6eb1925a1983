package org.stoneley.plot.internal;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.stoneley.tomography.internal.picks.Position;

class MapWindowTest {
  /** The network is a degree wide, and the cluster of events a hundredth of that. */
  @ParameterizedTest
  @CsvSource({"20, 20, true", "20, 22.5, true", "179.9, -179.8, true", "20, 80, false"})
  void everyStationAndEveryLocalEventIsOnTheMap(double network, double cluster, boolean local) {
    List<Position> stations = disc(200, network, 0.5);
    List<Position> events = disc(50, cluster, 0.005);
    MapWindow window = MapWindow.around(stations, events);
    assertThat(stations).allMatch(window::contains);
    assertThat(events).allMatch(event -> window.contains(event) == local);
    assertThat(window.size()).isLessThan(4);
  }

  private static List<Position> disc(int count, double longitude, double radius) {
    return IntStream.range(0, count)
        .mapToObj(i ->
            new Position(
                37 + radius * i / count * Math.cos(2.4 * i),
                Math.IEEEremainder(longitude + radius * i / count * Math.sin(2.4 * i), 360),
                0))
        .toList();
  }
}
