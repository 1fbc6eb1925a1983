package org.stoneley.signal.internal.detect;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.stoneley.base.PhaseArrival;
import org.stoneley.formats.internal.table.Table;

class DetectionFilesTest {
  @TempDir Path folder;

  @Test
  void anEventWithoutAnOriginCostsNoOtherItsOwn() {
    Instant time = Instant.parse("2024-03-01T12:00:00Z");
    PhaseArrival.Hypocentre at = new PhaseArrival.Hypocentre(46, 8, 5, time);
    PhaseArrival.Site site = new PhaseArrival.Site(46.1, 8, 500);
    Path file = folder.resolve("picks.csv");
    DetectionFiles.writePicks(
        file,
        List.of(
            new PhaseArrival("A", "S1", "P", time, 0.02, at, site),
            new PhaseArrival("B", "S1", "P", time, 0.02, null, site)));
    assertThat(Table.open(file).rows())
        .map(row -> row.text("event_depth_km") + "/" + row.text("station_elevation_m"))
        .containsExactly("5.0000/500.0", "/500.0");
  }
}
