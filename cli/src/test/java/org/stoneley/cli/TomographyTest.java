package org.stoneley.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.stoneley.formats.Outside;
import org.stoneley.formats.internal.table.Row;
import org.stoneley.formats.internal.table.Table;
import org.stoneley.tomography.Model;
import org.stoneley.tomography.Place;

class TomographyTest {
  private static final Path EXAMPLE =
      Path.of(System.getProperty("stoneley.root"), "examples/volcano-picks.csv");
  private static final String HEADER =
      "event,event_lat,event_lon,event_depth_km,origin_time,station,station_lat,station_lon,phase,arrival_time\n";
  private static final String ROW =
      "=a,10.5,20,10,2020-01-01T00:00:00Z,S1,11,20,P,2020-01-01T00:00:10Z\n";

  @TempDir Path folder;

  private Ran times(String table) throws IOException {
    return Ran.stoneley(
        "traveltime",
        Files.writeString(folder.resolve("in.csv"), table),
        "--model",
        "ak135",
        "--out",
        folder.resolve("out.csv"),
        "--force");
  }

  /**
   * The example's truth is ak135 with a body 10% slower, 9 km under 38N 15E, and noise of 0.03 s.
   */
  @Test
  void theExampleFindsItsSlowBodyWithHonestErrors() throws IOException {
    Path out = folder.resolve("model");
    Ran.stoneley(
            "invert",
            EXAMPLE,
            "--model",
            "ak135",
            "--out",
            out,
            "--covariance",
            "--checkerboard",
            "--iterations",
            2)
        .done();
    assertThat(Model.read(out.toString()).vp(new Place(38, 15, 9)))
        .isCloseTo(0.9 * 5.8, within(0.25));
    assertThat(Model.read(out.toString()).vp(new Place(38.3, 15.35, 9)))
        .isCloseTo(5.8, within(0.1));
    Stream.of(
            "slices",
            "sections",
            "coverage",
            "residuals",
            "l-curve",
            "checkerboard",
            "uncertainty",
            "resolution")
        .forEach(plot -> assertThat(out.resolve(plot + ".png")).isNotEmptyFile());
    List<Double> resolution =
        Table.open(out.resolve("nodes.csv"), "resolution").rows().stream()
            .map(row -> row.number("resolution"))
            .toList();
    assertThat(resolution).allMatch(r -> r > -0.1 && r < 1.1).anyMatch(r -> r > 0.3);
    List<Row> squares =
        Table.open(out.resolve("nodes.csv"), "resolution").rows().stream()
            .filter(row ->
                row.number("resolution") > 0.2 && Math.abs(row.number("checker_in_percent")) > 1.5)
            .toList();
    assertThat(squares)
        .as("squares that come back with their sign")
        .filteredOn(row -> row.number("checker_in_percent") * row.number("checker_out_percent") > 0)
        .hasSizeGreaterThan(squares.size() * 9 / 10);
    Path times = folder.resolve("times.csv");
    Ran.stoneley("traveltime", EXAMPLE, "--model", out, "--out", times).done();
    double mean =
        Table.open(times, "uncertainty_s").rows().stream()
            .mapToDouble(row -> row.number("uncertainty_s"))
            .average()
            .orElseThrow();
    assertThat(mean).isBetween(0.005, 0.15);
    Path waves =
        Files.writeString(folder.resolve("waves.csv"), HEADER + ROW + ROW.replace(",P,", ",S,"));
    Ran.stoneley("traveltime", waves, "--model", out, "--out", times, "--force").done();
    assertThat(Table.open(times, "uncertainty_s").rows())
        .extracting(row -> row.text("uncertainty_s").isEmpty())
        .containsExactly(false, true);
    assertThat(Ran.stoneley("info", out).done().out())
        .contains("variance reduction")
        .containsPattern("weighted rms +0\\.0\\d+ s, from 0\\.1");
    Ran.stoneley("invert", EXAMPLE, "--model", "ak135", "--out", out).refused("--force");
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void anInvertedModelIsUsedOnItsOwnFigure(boolean spherical) throws IOException {
    Path picks = Files.write(folder.resolve("few.csv"), Files.readAllLines(EXAMPLE).subList(0, 41));
    Path model = folder.resolve("model");
    Ran.stoneley(
            "invert",
            picks,
            "--model",
            "ak135",
            "--out",
            model,
            "--spacing",
            2,
            "--damping",
            1,
            "--smoothing",
            1,
            "--iterations",
            1,
            "--spherical=" + spherical)
        .done();
    assertThat(Files.readString(model.resolve("report.json")))
        .contains(spherical ? "SPHERE" : "WGS84");
    for (String command : List.of("traveltime", "locate")) {
      for (boolean flag : List.of(false, true)) {
        Path out = folder.resolve(command + flag + ".csv");
        Ran.stoneley(command, picks, "--model", model, "--out", out, "--spherical=" + flag).done();
      }
      assertThat(folder.resolve(command + "true.csv"))
          .hasSameBinaryContentAs(folder.resolve(command + "false.csv"));
    }
    assertThat(predicted(folder.resolve("traveltimetrue.csv")))
        .containsExactly(predicted(model.resolve("residuals.csv")), within(0.001));
  }

  private static double[] predicted(Path table) {
    return Table.open(table, "predicted_s").rows().stream()
        .mapToDouble(row -> row.number("predicted_s"))
        .toArray();
  }

  @Test
  void aPathJoinsItsEndsAndSensitivitiesAddUpToTheTime() throws IOException {
    Path times = folder.resolve("out.csv");
    Path paths = folder.resolve("paths.csv");
    Path rows = folder.resolve("rows.csv");
    Ran.stoneley(
            "traveltime",
            Files.writeString(folder.resolve("in.csv"), HEADER + ROW.replace(",11,20,", ",60,20,")),
            "--model",
            "ak135",
            "--out",
            times,
            "--paths",
            paths,
            "--sensitivities",
            rows)
        .done();
    List<Row> path = Table.open(paths, "lat").rows();
    assertThat(List.of(path.getFirst(), path.getLast()))
        .extracting(row -> row.number("lat"))
        .containsExactly(10.5, 60.0);
    assertThat(
            Table.open(rows, "length_km").rows().stream()
                .mapToDouble(row -> row.number("length_km") * row.number("slowness_s_per_km"))
                .sum())
        .isCloseTo(
            Table.open(times, "predicted_s").rows().getFirst().number("predicted_s"), within(0.02));
  }

  @Test
  void everyPickKeepsItsRowAndGetsAStatus() throws IOException {
    assertThat(
            times(HEADER + ROW + ROW.replace(",P,", ",Lg,") + ROW.replace(",P,", ",PKPab,"))
                .done()
                .err())
        .contains("1 of 3", "1 no_such_ray", "1 unknown_phase");
    List<String> lines = Files.readAllLines(folder.resolve("out.csv"));
    assertThat(lines).hasSize(4);
    assertThat(lines.get(1)).startsWith("'=a,10.5,").endsWith(",ok");
    times(
            "\ufeffMy picks\r\n"
                + (HEADER + ROW).replace(',', ';').replace("10.5", "10,5").replace("\n", "\r\n"))
        .done();
    assertThat(Files.readAllLines(folder.resolve("out.csv"))).isEqualTo(lines.subList(0, 2));
  }

  @Test
  void badRowsNameTheirLine() throws IOException {
    times(HEADER + ROW + ROW.replace(",11,", ",91,"))
        .refused("line 3: the station's latitude is 91");
    times(HEADER + ROW.replace("2020-01-01T00:00:10Z", "1/2/2020 0:00"))
        .refused("line 2: column arrival_time");
    times(HEADER + ROW.replace(",11,20,", ",,,"))
        .refused("line 2: the station 'S1' has no coordinates");
  }

  @Test
  void eventsOfOnePickEachAreRefused() throws IOException {
    Path picks = Files.writeString(folder.resolve("in.csv"), HEADER + ROW + ROW.replace("=a", "b"));
    Path out = folder.resolve("model");
    Ran.stoneley("invert", picks, "--model", "ak135", "--out", out).refused("--no-event-terms");
    assertThat(out).doesNotExist();
  }

  @Test
  void anIscBulletinReadsAsItIs() {
    // Of its 7,860 readings, 193 are not time-defining where others of their phase and event are.
    assertThat(Ran.stoneley("info", Outside.data("isc-tunisia/tunisia.isf")).done().out())
        .contains("1,542", "P 4173");
    Path out = folder.resolve("picks.csv");
    Ran.stoneley(
            "convert",
            Outside.data("isc-tunisia/tunisia.isf"),
            out,
            "--stations",
            Outside.data("isc-stations/isc_stalist"))
        .done();
    assertThat(Table.open(out, "arrival_time").rows())
        .filteredOn(row -> !row.text("arrival_time").isEmpty())
        .hasSize(7337);
  }

  @Test
  void obsPyReadsAndValidatesTheQuakeMl() throws IOException, InterruptedException {
    Path xml = folder.resolve("events.xml");
    Path csv = folder.resolve("events.csv");
    Ran.stoneley(
            "locate",
            Files.write(folder.resolve("one.csv"), Files.readAllLines(EXAMPLE).subList(0, 20)),
            "--model",
            "ak135",
            "--out",
            csv,
            "--quakeml",
            xml)
        .done();
    String script =
        "import sys, obspy\nfrom obspy.io.quakeml.core import _validate\nassert _validate(sys.argv[1])\nprint(obspy.read_events(sys.argv[1])[0].preferred_origin().depth)";
    assertThat(Double.parseDouble(Outside.python(script, xml).getFirst()))
        .isCloseTo(
            1000 * Table.open(csv, "event").rows().getFirst().number("event_depth_km"),
            within(1.0));
  }
}
