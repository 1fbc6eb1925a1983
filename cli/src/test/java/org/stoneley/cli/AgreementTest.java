package org.stoneley.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.stoneley.cli.Ran.stoneley;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.stoneley.waves.Misfit;
import org.stoneley.waves.Seismograms;
import org.stoneley.waves.WaterTank;

class AgreementTest {
  private static final String CASE = WaterTank.ONE_SHOT.replace("\"R\"", "\"=FAR\"");

  @TempDir Path directory;

  @Test
  void twoMethodsRunIntoTheirFoldersAndAgree() throws IOException {
    Path file = Files.writeString(directory.resolve("c.toml"), CASE + "[maps]\nmesh = true");
    Path out = directory.resolve("out");
    Ran ran = stoneley("simulate", file, "--out", out, "--method", "fd, DG").done();
    double misfit =
        Misfit.of(Seismograms.read(out.resolve("dg")), Seismograms.read(out.resolve("fd"))).worst();
    assertThat(misfit).isStrictlyBetween(0.0, 0.2);
    assertThat(ran.out()).contains("dg against fd  " + Show.digits(misfit, 3) + " at =FAR");
    assertThat(out.resolve("agreement.csv"))
        .hasContent("receiver,dg_against_fd\n'=FAR," + Show.digits(misfit, 4));
    assertThat(out.resolve("agreement.png")).isNotEmptyFile();
    assertThat(out.resolve("dg/mesh.vtu")).isNotEmptyFile();
    assertThat(ran.err()).contains("fd has no mesh");
    stoneley("simulate", file, "--out", out, "--method", "fd,dg").refused("--force");
    assertThat(
            stoneley("simulate", file, "--out", out, "--method", "fd,dg", "--resume").done().out())
        .isEqualTo(ran.out());
  }

  @Test
  @Tag("long")
  void allFourAgreeWhereThereIsSomethingToHear() throws IOException {
    String quiet = "[[receivers]]\nname = \"TOP\"\nposition = [150, 50, 0]";
    Path file =
        Files.writeString(directory.resolve("c.toml"), CASE.replace("absorbing", "free") + quiet);
    Path out = directory.resolve("out");
    Ran ran =
        stoneley("simulate", file, "--out", out, "--method", "fd,kspace,sem,dg", "--no-verify")
            .done();
    assertThat(ran.out().lines().filter(line -> line.contains(" against ")))
        .hasSize(6)
        .allMatch(line -> line.endsWith(" at =FAR"));
    assertThat(ran.out()).containsPattern("too quiet to count +TOP");
    assertThat(ran.err()).doesNotContain("twice the tolerance");
  }

  @Test
  void noneRunsIfOneCannot() throws IOException {
    Path file =
        Files.writeString(
            directory.resolve("c.toml"),
            CASE.replace("vp = 1500", "vp = 1500\nvs = 800")
                .replace("\"pressure\"", "\"force\"\nforce = [0, 0, 1]"));
    stoneley("simulate", file, "--out", directory.resolve("out"), "--method", "fd,dg")
        .refused("dg cannot run this case: it has a solid. Use fd");
    assertThat(directory.resolve("out")).doesNotExist();
    stoneley("simulate", file, "--dry-run", "--method", "fd", "--decomposition", "local")
        .refused("which are for kspace");
    stoneley("simulate", file, "--dry-run", "--method", "fd,").refused("unknown");
  }
}
