package org.stoneley.waves.internal.run;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.stoneley.formats.BadInputException;
import org.stoneley.formats.internal.trace.TraceHeader;
import org.stoneley.formats.internal.trace.TracePosition;
import org.stoneley.formats.internal.tracefile.TraceFormat;
import org.stoneley.parallel.Communicator;
import org.stoneley.propagation.internal.method.Scheme;
import org.stoneley.waves.internal.input.CaseFile;
import org.stoneley.waves.internal.input.Cases;
import org.stoneley.waves.internal.input.GlobeReaderTest;
import org.stoneley.waves.internal.output.Section;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** What a run on a globe writes, whatever its solver. */
class GlobeRunTest {
  @TempDir Path directory;
  private final List<Section> maps = new ArrayList<>();

  private void run(String toml, Scheme scheme) {
    CaseFile file = Cases.parse(toml);
    try (Job job = ToyScheme.job(file, "sem", scheme, Communicator.alone())) {
      job.run(
          new RunDestination(directory, false, false),
          new RunObserver() {
            @Override
            public void snapshot(Section section) {
              maps.add(section);
            }
          });
    }
  }

  @Test
  void resultsCarryPlacesTimesAndArrivals() {
    run(
        Cases.edit(
                GlobeReaderTest.GLOBE,
                "duration = 1",
                "duration = 1\norigin = \"1994-06-09T00:33:45Z\"")
            + "[solver]\nformat = [\"sac\", \"mseed\"]\n[snapshots]\ntimes = [0.5]\nquantity = \"pressure\"",
        new ToyScheme(-1, 1000, 3e5));
    TraceHeader sac = TraceFormat.SAC.read(directory.resolve("sac")).getFirst().header();
    assertThat(sac.receiver()).isEqualTo(new TracePosition(45, 90, 0, true));
    assertThat(sac.source()).isEqualTo(new TracePosition(0, 90, 1e5, true));
    assertThat(sac.instant(0)).isEqualTo("1994-06-09T00:33:45Z");
    JsonNode station =
        JsonMapper.shared()
            .readTree(directory.resolve("run.json"))
            .at("/record_section/receivers/0");
    assertThat(station.path("distance_deg").asDouble()).isCloseTo(45, within(1e-9));
    assertThat(station.path("back_azimuth_deg").asDouble()).isCloseTo(180, within(1e-9));
    assertThat(station.at("/arrivals_s/P").asDouble()).isCloseTo(486, within(2.0));
    assertThat(station.at("/arrivals_s/SKS").isNull()).isTrue();
    assertThat(maps)
        .singleElement()
        .satisfies(map -> {
          assertThat(map.coordinates(map.columnAxis())).startsWith(-180).endsWith(180);
          assertThat(map.receivers().getFirst())
              .containsExactly(new double[] {90, 45}, within(1e-9));
        });
    assertThat(directory.resolve("snapshots/wavefield-0001.vtu")).isNotEmptyFile();
  }

  @Test
  void aPeriodTooShortIsRefusedWithTheRanksThatItNeeds() {
    assertThatThrownBy(() -> run(GlobeReaderTest.GLOBE, new ToyScheme(-1, 1L << 50, 3e5)))
        .isInstanceOf(BadInputException.class)
        .hasMessageContaining("a longer period")
        .hasMessageFindingMatch("it would take \\d{3,} ranks");
  }
}
