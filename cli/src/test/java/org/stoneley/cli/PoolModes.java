package org.stoneley.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.stoneley.formats.Outside;
import org.stoneley.pool.internal.Disk;
import org.stoneley.waves.StreamerLine;

/** Each command gives the same bytes in all three modes. */
abstract class PoolModes {
  private static final String SURVEY =
      """
      domain = { x = [0, 300], y = [0, 200], z = [0, 200] }
      time = { duration = 0.4, sample_interval = 0.004 }
      model = { grid = { vp = "vp.bin", density = 1000, shape = [2, 2, 2], origin = [0, 0, 0], spacing = [300, 200, 200] } }
      solver = { spacing = 25, order = 4, absorbing_points = 6 }
      receivers = [{ name = "R", position = [250, 100, 80] }]
      """;

  @TempDir Path folder;

  /** Runs a command in each mode, compares these files of its output, and returns the last. */
  private Path agree(LivePool live, List<String> files, Object... command) {
    for (String mode : List.of("sequential", "concurrent", "distributed")) {
      List<Object> arguments = new ArrayList<>(List.of(command));
      arguments.addAll(List.of("--out", folder.resolve(mode), "--mode", mode));
      // Each node compiles the code anew, and two show all that four would.
      arguments.addAll(
          mode.equals("distributed") ? List.of("--pool", live.directory, "--nodes", 2) : List.of());
      Ran.stoneley(arguments.toArray()).done();
      files.forEach(file ->
          assertThat(folder.resolve(mode).resolve(file))
              .isNotEmptyFile()
              .hasSameBinaryContentAs(folder.resolve("sequential").resolve(file)));
    }
    assertThat(live.status().history().getFirst())
        .matches(past ->
            past.name().matches(command[0] + " \\S+ to distributed")
                && past.outcome().equals("done")
                && past.done() == past.total()
                && past.done() > 0
                && past.failed() == 0);
    return folder.resolve("distributed");
  }

  private Path picks(int count) throws IOException {
    Path example = Path.of(System.getProperty("stoneley.root"), "examples/volcano-picks.csv");
    return Files.write(
        folder.resolve("picks.csv"), Files.readAllLines(example).subList(0, count + 1));
  }

  @Test
  void traveltime(LivePool live) throws IOException {
    agree(live, List.of(""), "traveltime", picks(960), "--model", "ak135");
  }

  @Test
  void invertWithItsCovariance(LivePool live) throws IOException {
    agree(
        live,
        List.of("nodes.csv"),
        "invert",
        picks(240),
        "--model",
        "ak135",
        "--iterations",
        1,
        "--covariance");
  }

  @Test
  void locate(LivePool live) throws IOException {
    agree(live, List.of(""), "locate", picks(40), "--model", "ak135");
  }

  @Test
  void detect(LivePool live) {
    Path data = Outside.data("waveforms-dprk");
    Path found =
        agree(
            live,
            List.of(""),
            "detect",
            "--template",
            data.resolve("IC.MDJ.2013.043.mseed"),
            "--template-start",
            "2013-02-12T02:58:44.95",
            "--template-length",
            150,
            "--band",
            "0.5,2",
            "--threshold",
            0.3,
            data.resolve("IC.MDJ.2017.246.mseed"));
    assertThat(found).content().contains("2017-09-03T03:30:55");
  }

  @Test
  void aSurveyInOneFile(LivePool live) throws IOException {
    Path file =
        Files.writeString(
            folder.resolve("line.toml"), StreamerLine.CASE + "spacing = 30\norder = 4");
    agree(live, List.of("survey.segy"), "simulate", file);
  }

  static Path survey(Path folder, String name, int... xs) throws IOException {
    ByteBuffer speeds = ByteBuffer.allocate(32).order(ByteOrder.LITTLE_ENDIAN);
    IntStream.range(0, 8).forEach(i -> speeds.putFloat(1500 + 50 * i));
    Files.write(folder.resolve("vp.bin"), speeds.array());
    return Files.writeString(
        folder.resolve(name),
        SURVEY
            + IntStream.of(xs)
                .mapToObj(x ->
                    "[[sources]]\ntype = 'pressure'\nposition = ["
                        + x
                        + ", 100, 90]\nwavelet = { type = 'ricker', frequency = 8, delay = 0.15 }\n")
                .collect(Collectors.joining()));
  }

  @Test
  void eachShotOfASurveyIsTheRunOfItsSourceAlone(LivePool live) throws IOException {
    Path file = survey(folder, "survey.toml", 60, 120, 180);
    Path out =
        agree(
            live,
            List.of("source-001/traces.csv", "source-003/traces.csv", "source-002/traces.segy"),
            "simulate",
            file,
            "--each-source",
            "--format",
            "segy");
    Ran.stoneley("simulate", survey(folder, "second.toml", 120), "--out", folder.resolve("alone"))
        .done();
    assertThat(out.resolve("source-002/traces.csv"))
        .hasSameBinaryContentAs(folder.resolve("alone/traces.csv"));
    Ran.stoneley("simulate", file, "--each-source", "--out", out).refused("--force");
    Disk.discard(out.resolve("source-003"));
    FileTime written = Files.getLastModifiedTime(out.resolve("source-001/traces.csv"));
    Ran.stoneley("simulate", file, "--each-source", "--format", "segy", "--out", out, "--resume")
        .done();
    assertThat(out.resolve("source-003/traces.png")).isNotEmptyFile();
    assertThat(Files.getLastModifiedTime(out.resolve("source-001/traces.csv"))).isEqualTo(written);
  }
}
