package org.stoneley.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.stoneley.cli.Ran.stoneley;

import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.stoneley.base.Vec3;
import org.stoneley.formats.Outside;
import org.stoneley.formats.internal.bulletin.Times;
import org.stoneley.formats.internal.table.Row;
import org.stoneley.formats.internal.table.Table;

/** The chain from continuous data to a sharp catalogue, on the example's swarm. */
class LocalEarthquakesTest {
  private static final Path SWARM =
      Path.of(System.getProperty("stoneley.root"), "examples", "swarm");

  @TempDir Path folder;

  private static List<Row> rows(Path file) {
    return Table.open(file).rows();
  }

  private static Vec3 metres(Row row) {
    return new Vec3(
        111_151 * row.number("event_lat"),
        77_463 * row.number("event_lon"),
        1000 * row.number("event_depth_km"));
  }

  private static Row truthOf(Row event) {
    Instant time = Times.inCell(event, "origin_time");
    return Collections.min(
        rows(SWARM.resolve("truth.csv")),
        Comparator.comparing(
            row -> Duration.between(time, Times.inCell(row, "origin_time")).abs()));
  }

  @Test
  void detectAndRelocateRecoverTheSwarm() throws IOException {
    Path found = folder.resolve("found.csv");
    Path picks = folder.resolve("picks.csv");
    Path delays = folder.resolve("delays.csv");
    Path events = folder.resolve("events.csv");
    Path data = SWARM.resolve("swarm.mseed");
    stoneley(
            "detect",
            "--picks",
            SWARM.resolve("catalogue.csv"),
            "--band",
            "3,20",
            "--out",
            found,
            "--picks-out",
            picks,
            "--delays-out",
            delays,
            "--lags",
            folder.resolve("lags.csv"),
            data)
        .done();
    stoneley(
            "relocate",
            picks,
            "--model",
            SWARM.resolve("crust.nd"),
            "--delays",
            delays,
            "--out",
            events,
            "--plot",
            folder.resolve("events.png"))
        .done();
    List<Row> sharp = rows(events);
    assertThat(sharp.stream().map(row -> truthOf(row).line()))
        .hasSizeGreaterThan(27)
        .doesNotHaveDuplicates();
    List<Vec3> errors = sharp.stream().map(row -> metres(row).minus(metres(truthOf(row)))).toList();
    Vec3 shift = errors.stream().reduce(Vec3::plus).orElseThrow().times(1.0 / errors.size());
    assertThat(errors).allMatch(error -> error.minus(shift).length() < 20);

    Map<String, Double> magnitudes = new HashMap<>();
    sharp.forEach(row -> magnitudes.put(row.text("event"), truthOf(row).number("magnitude")));
    for (Row row : rows(found)) {
      assertThat(row.number("mad")).isGreaterThanOrEqualTo(9);
      assertThat(row.number("relative_magnitude"))
          .isCloseTo(
              magnitudes.get(row.text("event")) - magnitudes.get(row.text("template")),
              within(0.1));
    }
    assertThat(rows(folder.resolve("lags.csv"))).hasSizeGreaterThan(14 * sharp.size());

    // The same picks give the same delays, but for the pairs that only the templates suggested.
    Path again = folder.resolve("again.csv");
    stoneley("correlate", picks, data, "--band", "3,20", "--out", again).done();
    assertThat(rows(again)).hasSizeGreaterThan(rows(delays).size() / 2);
    Map<List<String>, Double> first = delaysIn(delays);
    delaysIn(again)
        .forEach((key, delay) ->
            assertThat(first.getOrDefault(key, delay)).isCloseTo(delay, within(1e-3)));
    stoneley("correlate", picks, data, "--out", picks, "--force").refused("picks.csv");
  }

  private static Map<List<String>, Double> delaysIn(Path file) {
    return rows(file).stream()
        .collect(
            Collectors.toMap(
                row ->
                    List.of(
                        row.text("event_1"),
                        row.text("event_2"),
                        row.text("station"),
                        row.text("phase")),
                row ->
                    Times.seconds(
                        Times.inCell(row, "arrival_time_2"), Times.inCell(row, "arrival_time_1"))));
  }

  @Test
  void unterhachingGivesItsFourEventsOnceEach() {
    Path data = Outside.data("unterhaching");
    Path found = folder.resolve("found.csv");
    stoneley(
            "detect",
            "--template",
            data.resolve("A_raw.mseed"),
            "--template",
            data.resolve("B_raw.mseed"),
            "--band",
            "5,20",
            "--threshold",
            0.3,
            "--out",
            found,
            data.resolve("raw.mseed"))
        .done();
    assertThat(
            rows(found).stream()
                .map(row -> row.text("time").substring(11, 19) + " " + row.text("templates")))
        .containsExactly("16:24:32 2", "16:25:26 2", "16:27:01 2", "16:27:30 2");
  }
}
