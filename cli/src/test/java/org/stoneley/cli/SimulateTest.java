package org.stoneley.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.stoneley.cli.Ran.stoneley;

import java.awt.Color;
import java.awt.image.BufferedImage;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import javax.imageio.ImageIO;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.stoneley.base.internal.Folders;
import tools.jackson.databind.json.JsonMapper;

class SimulateTest {
  /** Water over an absorbing solid, so that the state has memory variables and absorbing layers. */
  private static final String CASE =
      """
      [domain]
      x = [0, 400]
      y = [0, 200]
      z = [0, 400]

      [time]
      duration = 1.6
      sample_interval = 0.004
      origin = "2024-03-01T12:30:00Z"

      [model]
      reference_frequency = 5

      [[model.layers]]
      vp = 1500
      density = 1000

      [[model.layers]]
      top = 200
      vp = 2500
      vs = 1400
      density = 2000
      qp = 60
      qs = 30

      [[sources]]
      type = "pressure"
      position = [100, 100, 110]
      amplitude = 1000
      wavelet = { type = "ricker", frequency = 5, delay = 0.3 }

      [[receivers]]
      name = "Hydrophone"
      position = [300, 120, 80]

      [[receivers]]
      name = "WELL"
      position = [310, 90, 330]

      [snapshots]
      interval = 0.4

      [solver]
      spacing = 25
      order = 4
      absorbing_points = 8
      """;

  @TempDir Path dir;
  private Path file;
  private Path out;

  @BeforeEach
  void writeCase() throws IOException {
    file = Files.writeString(dir.resolve("case.toml"), CASE);
    out = dir.resolve("out");
  }

  @Test
  void writesEveryResultAndKeepsThemWithoutForce() throws IOException {
    Ran ran =
        stoneley("simulate", file, "--out", out, "--format", "mseed,sac,segy", "--threads", 1)
            .done();
    assertThat(ran.out()).isEmpty();
    assertThat(ran.err()).contains("(100%), 0 s left", "Done");
    for (String other : List.of("traces.mseed", "sac", "traces.segy")) {
      assertThat(stoneley("info", out.resolve(other)).done().out()).containsPattern("traces +4\n");
    }
    assertThat(ImageIO.read(out.resolve("traces.png").toFile()).getHeight()).isGreaterThan(300);
    assertThat(out.resolve("snapshots")).isDirectoryContaining("glob:**-y-0001.png");
    BufferedImage model = ImageIO.read(out.resolve("model-vp-y.png").toFile());
    // Lighter is faster, and the fast layer is the lower one.
    assertThat(new Color(model.getRGB(model.getWidth() / 2, model.getHeight() * 3 / 4)).getGreen())
        .isGreaterThan(
            new Color(model.getRGB(model.getWidth() / 2, model.getHeight() / 4)).getGreen() + 100);
    assertThat(stoneley("info", out).done().out())
        .containsPattern("status +done")
        .containsPattern("threads +1\n");

    stoneley("convert", out, dir.resolve("later.segy")).done();
    assertThat(dir.resolve("later.segy")).hasSameBinaryContentAs(out.resolve("traces.segy"));

    stoneley("simulate", file, "--out", out).refused("--force");
    assertThat(out.resolve("traces.segy")).exists();
    stoneley("simulate", file, "--out", out, "--force", "--threads", 1).done();
    assertThat(out.resolve("traces.segy")).doesNotExist();
  }

  @Test
  void aDryRunPrintsThePlanWithFlagsOverTheCase() {
    Ran ran =
        stoneley(
                "simulate",
                file,
                "--out",
                out,
                "--dry-run",
                "--spacing",
                100,
                "--order",
                6,
                "--method",
                "fd")
            .done();
    assertThat(ran.out())
        .containsPattern("spacing +100 m")
        .containsPattern("order +6")
        .contains("memory", "expected time");
    assertThat(ran.err()).startsWith("warning: ");
    assertThat(out).doesNotExist();
  }

  @ParameterizedTest
  @CsvSource({
    "--method, dg, Use fd",
    "--format, wav, wav",
    "--threads, 0, threads",
    "--absorbing-points, 2, 4 to 200",
    "--tolerance, NaN, tolerance",
    "--time-step, 0.1, CFL limit",
    "--spacing, 0.1, memory",
    "--order, four, --order"
  })
  void refusesBeforeItWritesAnything(String flag, String value, String cause) {
    stoneley("simulate", file, "--out", out, flag, value).refused(cause);
    assertThat(out).doesNotExist();
  }

  @Test
  @Timeout(600)
  void resumesAfterSigkillToTheSameBits() throws Exception {
    Path unbroken = dir.resolve("unbroken");
    stoneley("simulate", file, "--out", unbroken, "--threads", 1).done();

    // The second kill comes after the waves have reached the absorbing layers, in a resumed run.
    String halfway = "snapshots/wavefield-0002.vti";
    Child.untilInTime(
        () -> killsBetween("checkpoint.bin", halfway) && killsBetween(halfway, "traces.csv"));
    assertThat(stoneley("info", out).done().out()).contains("checkpoint");
    stoneley("simulate", file, "--out", out).refused("--resume");
    assertThat(stoneley("simulate", file, "--out", out, "--resume", "--threads", 2).done().err())
        .contains("Resuming from step");

    assertThat(
            JsonMapper.shared().readTree(out.resolve("run.json")).path("resumed_from_step").asInt())
        .isGreaterThan(50);
    assertThat(out.resolve("snapshots").toFile().list())
        .containsExactlyInAnyOrder(unbroken.resolve("snapshots").toFile().list());
    for (String result : List.of("traces.csv", "snapshots.pvd", "snapshots/wavefield-0004.vti")) {
      assertThat(out.resolve(result)).hasSameBinaryContentAs(unbroken.resolve(result));
    }
  }

  /** Kills a run of the case once a file appears, and says if a later one was still to come. */
  private boolean killsBetween(String first, String later) throws Exception {
    try (Child child =
        new Child(
            "simulate", file, "--out", out, "--threads=1", "--checkpoint-every=3", "--resume")) {
      int status = child.until(() -> Files.exists(out.resolve(first))).stop("KILL");
      if (Files.exists(out.resolve(later))) {
        Folders.delete(out);
        return false;
      }
      assertThat(status).as(child.output()).isEqualTo(128 + 9);
      return true;
    }
  }
}
