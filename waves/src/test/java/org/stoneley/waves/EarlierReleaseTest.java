package org.stoneley.waves;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.zip.GZIPInputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Resumes from the files that the release with version 1 of the checkpoint wrote for a case. */
class EarlierReleaseTest {
  @TempDir Path out;
  private final List<String> notices = new ArrayList<>();

  @Test
  void itsCheckpointOpensAndTheRunIsComputedAgain() throws IOException {
    Path checkpoint = out.resolve("checkpoint.bin");
    try (InputStream in = new GZIPInputStream(stored("checkpoint.bin.gz"))) {
      Files.copy(in, checkpoint);
    }
    assertThat(Checkpoint.describe(checkpoint).get("format")).contains("version 1");
    assertThatThrownBy(() -> resuming("1501").run()).hasMessageContaining("the case or a file");
    Simulation same = resuming("1500");
    for (Simulation other :
        List.of(same.tolerance(0.1), same.method(Method.SEM), same.spacing(5), same.order(2))) {
      assertThatThrownBy(other::run).hasMessageContaining("the plan has changed");
    }
    assertThat(same.run().measuredError()).isPresent();
    assertThat(notices).anyMatch(notice -> notice.contains("computed again"));
    assertThat(checkpoint).doesNotExist();
  }

  @Test
  void itsFinishedRunStaysAsItIs() throws IOException {
    for (String name : List.of("run.json", "traces.csv")) {
      try (InputStream in = stored(name)) {
        Files.copy(in, out.resolve(name));
      }
    }
    String traces = Files.readString(out.resolve("traces.csv"));
    assertThat(resuming("1500").run().measuredError()).isEmpty();
    assertThat(notices).singleElement().asString().contains("already done", "not measured");
    assertThatThrownBy(() -> resuming("1500").tolerance(0.1).run())
        .hasMessageContaining("nothing to resume");
    assertThat(out.resolve("traces.csv")).hasContent(traces);
  }

  private Simulation resuming(String vp) throws IOException {
    try (InputStream in = stored("case.toml")) {
      String toml = new String(in.readAllBytes(), StandardCharsets.UTF_8).replace("1500", vp);
      return Simulation.of(Case.parse(toml, out))
          .backend("cpu")
          .threads(1)
          .output(out)
          .resume(true)
          .listener(
              new RunListener() {
                @Override
                public void notice(String message) {
                  notices.add(message);
                }
              });
    }
  }

  private static InputStream stored(String name) {
    return EarlierReleaseTest.class.getResourceAsStream("version-1/" + name);
  }
}
