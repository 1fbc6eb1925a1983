package org.stoneley.tomography;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.stoneley.base.Listener;
import org.stoneley.formats.internal.table.Table;
import org.stoneley.parallel.task.Tasks;
import org.stoneley.tomography.internal.cluster.Clusters;
import org.stoneley.tomography.internal.cluster.RayOutline;
import org.stoneley.tomography.internal.grid.GridRequest;
import org.stoneley.tomography.internal.invert.Folder;
import org.stoneley.tomography.internal.invert.InversionSettings;
import org.stoneley.tomography.internal.invert.Inverter;
import org.stoneley.tomography.internal.invert.Result;
import org.stoneley.tomography.internal.picks.RequiredColumns;
import org.stoneley.tomography.internal.predict.Tracing;

class InvertTest {
  private static final Model AK135 = Model.read("ak135");

  @TempDir Path folder;

  /** A third of the example's events, which is enough to compare runs. */
  private Path picks() throws IOException {
    List<String> lines =
        Files.readAllLines(
            Path.of(System.getProperty("stoneley.root"), "examples/volcano-picks.csv"));
    return Files.write(folder.resolve("picks.csv"), lines.subList(0, lines.size() / 3));
  }

  private Result run(String name, Tasks tasks, Listener listener, double damping)
      throws IOException {
    InversionSettings settings =
        new InversionSettings(
            2, damping, 0.3, 0.25, 5, true, true, true, true, false, 0, null, GridRequest.NONE, "");
    Folder out = new Folder(folder.resolve(name));
    Result result =
        new Inverter(
                Picks.in(picks()).read(RequiredColumns.TRAVEL_TIMES, Listener.SILENT),
                AK135.predictor,
                settings,
                null,
                out,
                new Tracing(tasks, listener))
            .run(true);
    result.write(out);
    return result;
  }

  @Test
  void aRunThatCrashedAndOneThatTravelledEndAlike() throws IOException {
    Listener crash =
        new Listener() {
          @Override
          public void notice(String message) {
            if (message.startsWith("model 1")) {
              throw new IllegalStateException("the power failed");
            }
          }
        };
    try (Tasks tasks = Tasks.concurrent(2)) {
      assertThatThrownBy(() -> run("crashed", tasks, crash, 0.05)).hasMessage("the power failed");
      assertThatThrownBy(() -> Model.read(folder.resolve("crashed").toString()))
          .hasMessageContaining("`resume`");
      assertThatThrownBy(() -> run("crashed", tasks, Listener.SILENT, 0.06))
          .hasMessageContaining("other settings");
      assertThat(run("crashed", tasks, Listener.SILENT, 0.05).varianceReduction())
          .isGreaterThan(0.5);
    }
    Travelling travelling = new Travelling();
    run("travelled", travelling, Listener.SILENT, 0.05);
    assertThat(travelling.largest).as("no task carries the model").isLessThan(200_000);
    for (String file : List.of("model.geotess", "report.json", "events.csv", "stations.csv")) {
      assertThat(folder.resolve("crashed").resolve(file))
          .hasSameBinaryContentAs(folder.resolve("travelled").resolve(file));
    }
  }

  @Test
  void aStartingModelKeepsItsStationTerms() throws IOException {
    Path start = Files.createDirectory(folder.resolve("start"));
    AK135.writeGeoTess(start.resolve("model.geotess"));
    Files.writeString(start.resolve("stations.csv"), "station,wave,term_s\nV01,P,0.5\nFAR,P,-1\n");
    Inversion.of(Picks.in(picks()), Model.read(start.toString()))
        .stationTerms(false)
        .iterations(1)
        .spacing(0.25)
        .damping(1e5)
        .smoothing(0)
        .run(folder.resolve("next"), Tasks.sequential());
    assertThat(Files.readAllLines(folder.resolve("next/stations.csv")))
        .contains("V01,P,0.5000", "FAR,P,-1.0000");
    assertThat(
            Table.open(folder.resolve("next/residuals.csv"), "station").rows().stream()
                .filter(row -> row.text("station").equals("V01"))
                .mapToDouble(row -> row.number("misfit_s"))
                .average()
                .orElseThrow())
        .isBetween(-0.6, -0.35);
  }

  @Test
  void aMisplacedEventMovesBackAndABlunderLosesItsWeight() throws IOException {
    Path picks = picks();
    List<String> lines = new ArrayList<>(Files.readAllLines(picks));
    lines.replaceAll(line -> line.replaceFirst("^1,38.255,", "1,38.305,"));
    lines.set(2, lines.get(2).replace(":11.856Z", ":14.856Z"));
    Inversion.of(Picks.in(Files.write(picks, lines)), AK135)
        .relocate(true)
        .iterations(2)
        .spacing(0.25)
        .damping(0.05)
        .smoothing(0.3)
        .run(folder.resolve("out"), Tasks.sequential());
    assertThat(
            Table.open(folder.resolve("out/events.csv"), "event")
                .rows()
                .getFirst()
                .number("event_lat"))
        .isCloseTo(38.255, within(0.01));
    assertThat(
            Table.open(folder.resolve("out/events.csv"), "event").rows().getFirst().text("status"))
        .isEqualTo("ok");
    assertThat(Table.open(folder.resolve("out/residuals.csv"), "weight").rows().subList(0, 2))
        .extracting(row -> row.number("weight") > 0)
        .containsExactly(true, false);
  }

  /**
   * Every event's residuals have their own offset, and each station is 0.05 s later than the last.
   */
  @Test
  void relativeResidualsLoseTheirOffsets() throws IOException {
    List<String> lines = new ArrayList<>(Files.readAllLines(picks()));
    for (int i = 1; i < lines.size(); i++) {
      String[] cells = lines.get(i).split(",", -1);
      cells[10] =
          Double.toString(
              Integer.parseInt(cells[0]) + 0.05 * Integer.parseInt(cells[5].substring(1)));
      lines.set(i, String.join(",", cells));
    }
    lines.set(0, lines.getFirst().replace("arrival_time", "residual_s"));
    Inversion.of(Picks.in(Files.write(folder.resolve("relative.csv"), lines)), AK135)
        .iterations(2)
        .spacing(0.25)
        .damping(100)
        .smoothing(0)
        .run(folder.resolve("out"), Tasks.sequential());
    Map<String, Double> terms =
        Table.open(folder.resolve("out/stations.csv"), "station").rows().stream()
            .collect(Collectors.toMap(row -> row.text("station"), row -> row.number("term_s")));
    // A term is held back as by two more picks with no residual.
    double each = (lines.size() - 1.0) / terms.size();
    assertThat(terms.get("V11") - terms.get("V03"))
        .isCloseTo(0.4 * each / (each + 2), within(0.02));
  }

  @Test
  void nearRaysClusterWithoutChainingOrCrossingStations() {
    List<RayOutline> rays =
        IntStream.range(0, 2400)
            .mapToObj(i -> new RayOutline(new float[] {i % 1200, 0, 0}))
            .toList();
    List<int[]> clusters = Clusters.of(rays, i -> i / 1200, 2.5, new Travelling());
    assertThat(clusters.stream().flatMapToInt(Arrays::stream).sorted().toArray())
        .isEqualTo(IntStream.range(0, 2400).toArray());
    assertThat(clusters)
        .hasSizeBetween(480, 802)
        .allMatch(c ->
            Arrays.stream(c).allMatch(i -> Math.abs(i - c[0]) <= 2 && i / 1200 == c[0] / 1200));
  }

  /** A list of its pairs would take 40 GB. */
  @Test
  void aLargeSwarmIsOneCluster() {
    List<RayOutline> rays =
        IntStream.range(0, 100_000)
            .mapToObj(i -> new RayOutline(new float[] {i * 1e-5f - 0.5f, 0, 0}))
            .toList();
    assertThat(Clusters.of(rays, _ -> 0, 2.5, Tasks.sequential()))
        .singleElement()
        .satisfies(cluster -> assertThat(cluster).hasSize(rays.size()));
  }
}
