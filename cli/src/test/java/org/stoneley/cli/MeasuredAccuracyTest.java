package org.stoneley.cli;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.stoneley.cli.Ran.stoneley;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.stoneley.waves.Seismograms;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** The check through the command, in water, where the truth is a closed form. */
class MeasuredAccuracyTest {
  private static final String WATER =
      """
      [domain]
      x = [0, 500]
      y = [0, 200]
      z = [0, 200]
      top = "absorbing"
      [time]
      duration = 0.6
      sample_interval = 0.004
      [[model.layers]]
      vp = 1500
      density = 1000
      [[receivers]]
      name = "R"
      position = [470, 100, 100]
      [solver]
      backend = "cpu"
      threads = 1
      method = "fd"
      """;

  @TempDir Path dir;

  @Test
  void aCoarseStartIsRefinedToTheToleranceOnAnyNumberOfRanks() throws IOException {
    Path file = shots(20);
    for (int ranks : new int[] {1, 2}) {
      Ran ran =
          stoneley(
              "simulate",
              file,
              "--out",
              dir.resolve("r" + ranks),
              "--refinement",
              0.6,
              "--ranks",
              ranks);
      assertThat(ran.done().err()).contains("check: step", "Refining.", "pass 3: step");
    }
    assertThat(dir.resolve("r2/traces.csv")).hasSameBinaryContentAs(dir.resolve("r1/traces.csv"));
    Seismograms traces = Seismograms.read(dir.resolve("r1"));
    double truth = misfit(traces, 450);
    assertThat(truth).isLessThan(0.03);
    assertThat(traces.measuredError().orElseThrow().worst()).isBetween(truth / 3, 0.03);
    assertThat(stoneley("info", dir.resolve("r1")).out()).contains("largest errors", "pass 3");
  }

  @Test
  void aGivenSpacingIsCheckedOnlyOnRequestAndAMissIsStatus1() throws IOException {
    Path file = shots(20);
    stoneley("simulate", file, "--out", dir.resolve("plain"), "--spacing", 50).done();
    assertThat(record("plain").has("measured_error")).isFalse();
    Ran ran =
        stoneley("simulate", file, "--out", dir.resolve("checked"), "--spacing", 50, "--verify");
    assertThat(ran.status()).isEqualTo(1);
    assertThat(record("checked").path("status").asString()).isEqualTo("inaccurate");
    assertThat(dir.resolve("checked/traces.csv"))
        .hasSameBinaryContentAs(dir.resolve("plain/traces.csv"));
    stoneley("simulate", file, "--out", dir.resolve("off"), "--no-verify").done();
    assertThat(record("off").path("passes")).hasSize(1);
  }

  @Test
  void aSurveyRunsItsOtherShotsAsFineAsItsCheckedOnesNeeded() throws IOException {
    Object[] command = {
      "simulate",
      shots(20, 40, 60, 80),
      "--out",
      dir,
      "--each-source",
      "--refinement",
      0.6,
      "--resume"
    };
    assertThat(stoneley(command).done().err()).contains("Shots 1, 3, 4 were checked");
    assertThat(record("source-002").path("passes")).hasSize(1);
    assertThat(record("source-002").at("/plan/refinement").asDouble())
        .isGreaterThanOrEqualTo(record("source-001").at("/plan/refinement").asDouble());
    assertThat(misfit(Seismograms.read(dir.resolve("source-002")), 430)).isLessThan(0.03);
    assertThat(stoneley(command).done().err()).contains("All 4 shots are done");
  }

  @Test
  void aSurveyWhoseCaseAsksForTheCheckChecksEveryShot() throws IOException {
    Path file = shots(20, 40, 60, 80);
    Files.writeString(file, Files.readString(file).replace("[solver]", "[solver]\nverify = true"));
    Object[] command = {"simulate", file, "--out", dir, "--each-source", "--resume"};
    stoneley(command).done();
    assertThat(record("source-002").path("measured_error").asDouble()).isBetween(1e-6, 0.03);
    assertThat(stoneley(command).done().err()).contains("All 4 shots are done");
  }

  private Path shots(int... xs) throws IOException {
    String source =
        """
        [[sources]]
        type = "pressure"
        position = [X, 100, 100]
        amplitude = 1
        wavelet = { type = "ricker", frequency = 8, delay = 0.15 }
        """;
    return Files.writeString(
        dir.resolve("case.toml"),
        WATER + IntStream.of(xs).mapToObj(x -> source.replace("X", "" + x)).collect(joining()));
  }

  private static double misfit(Seismograms traces, double range) {
    float[] trace = traces.trace("R.p");
    double gap = 0;
    double norm = 0;
    for (int i = 0; i < trace.length; i++) {
      double a = Math.PI * 8 * (i * traces.interval() - 0.15 - range / 1500);
      double exact = (1 - 2 * a * a) * Math.exp(-a * a) / range;
      gap += Math.pow(trace[i] - exact, 2);
      norm += exact * exact;
    }
    return Math.sqrt(gap / norm);
  }

  private JsonNode record(String run) {
    return JsonMapper.shared().readTree(dir.resolve(run).resolve("run.json"));
  }
}
