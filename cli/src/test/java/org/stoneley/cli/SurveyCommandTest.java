package org.stoneley.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.stoneley.cli.Ran.stoneley;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.stoneley.base.internal.Folders;
import org.stoneley.formats.Outside;
import org.stoneley.parallel.Mpi;
import org.stoneley.waves.StreamerLine;
import org.stoneley.waves.internal.survey.SurveyFile;

class SurveyCommandTest {
  @TempDir static Path folder;
  private static Path line;
  private static Path whole;

  @BeforeAll
  static void run() throws IOException {
    String toml = StreamerLine.CASE.replace("count = 5", "count = 21") + "spacing = 30\norder = 4";
    line = Files.writeString(folder.resolve("line.toml"), toml);
    whole = folder.resolve("whole");
    assertThat(stoneley("simulate", line, "--out", whole, "--threads", 2).done().err())
        .contains("All 21 shots are done");
  }

  @Test
  void itIsPlannedDescribedDrawnAndSortedIntoMidpointGathers() throws Exception {
    assertThat(stoneley("simulate", line, "--dry-run", "--verify").done().out())
        .contains("every shot", "126 traces", "CDP bins of 5 m", "expected time");
    assertThat(stoneley("info", whole).done().out())
        .containsPattern("status +done")
        .containsPattern("shots +21");
    assertThat(List.of("geometry.png", "shot-1.png", "shot-11.png", "shot-21.png"))
        .allSatisfy(name -> assertThat(whole.resolve(name)).isNotEmptyFile());
    stoneley("simulate", line, "--out", whole).refused("--force");

    Path sorted = folder.resolve("cmp.segy");
    stoneley("sort", whole.resolve("survey.segy"), sorted, "--by", "cdp,offset").done();
    assertThat(
            Outside.read("segyio", List.of(sorted)).stream()
                .map(trace -> 1000 * trace.number("CDP") + trace.number("offset")))
        .hasSize(126)
        .isSorted();
  }

  @Test
  @Tag("long")
  void killedAndThenResumedOnMpiRanksItHasTheSameBytes() throws Exception {
    Path out = folder.resolve("killed");
    Child.untilInTime(() -> {
      Folders.delete(out);
      try (Child child = new Child("simulate", line, "--out", out, "--threads", 1)) {
        child.until(() -> SurveyFile.finishedIn(out) > 5).stop("KILL");
      }
      return Files.exists(out.resolve("survey.partial")) && SurveyFile.finishedIn(out) < 19;
    });
    long finished = SurveyFile.finishedIn(out);
    assertThat(stoneley("info", out).done().out())
        .containsPattern("status +unfinished")
        .containsPattern("finished shots +" + finished);

    Mpi.Launch launch = Mpi.MPICH.run(2, Main.class, "simulate", line, "--out", out, "--resume");
    assertThat(launch.status()).as(launch.output()).isZero();
    assertThat(launch.output())
        .containsOnlyOnce("Resuming, with " + finished + " of 21 shots done")
        .contains("on each of 2 ranks");
    assertThat(out.resolve("survey.segy")).hasSameBinaryContentAs(whole.resolve("survey.segy"));
  }
}
