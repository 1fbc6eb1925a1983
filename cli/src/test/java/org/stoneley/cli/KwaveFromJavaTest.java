package org.stoneley.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.stoneley.base.Listener;
import org.stoneley.files.FileInfo;
import org.stoneley.waves.Kwave;

class KwaveFromJavaTest {
  @Test
  void aRunGoesOnLegByLeg(@TempDir Path folder) {
    Path out = folder.resolve("out.h5");
    List<Long> steps = new ArrayList<>();
    Kwave run =
        Kwave.of(new KwaveInput(12, 8, 6).write(folder), out)
            .record(List.of("p_max"))
            .threads(1)
            .checkpointFile(folder.resolve("state.h5"))
            .checkpointTimesteps(15)
            .listener(
                new Listener() {
                  @Override
                  public void progress(String stage, long done, long total) {
                    steps.add(done);
                  }
                });
    assertThat(run.run().isLast()).isFalse();
    assertThat(run.run()).matches(leg -> leg.isLast() && leg.firstStep() == 15);
    assertThat(steps).isEqualTo(LongStream.rangeClosed(1, KwaveInput.STEPS).boxed().toList());
    assertThat(FileInfo.of(out).describe().facts()).containsKey("p_max").doesNotContainKey("p");
    assertThatThrownBy(() -> run.record(List.of("q"))).hasMessageContaining("u_final");
  }
}
