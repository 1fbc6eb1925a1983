package org.stoneley.waves.internal.output;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.stoneley.formats.Damage;
import tools.jackson.databind.json.JsonMapper;

class DamagedCheckpointTest {
  @Test
  void anyDamageIsRefused(@TempDir Path dir) throws Exception {
    Path file = dir.resolve("checkpoint.bin");
    CheckpointFile.Header header =
        new CheckpointFile.Header(
            "0.1.0",
            "c.toml",
            "a",
            "b",
            "fd",
            JsonMapper.shared().createObjectNode(),
            2,
            4,
            2,
            3,
            0.5,
            1.5,
            1,
            List.of(),
            List.of(1),
            JsonMapper.shared().createObjectNode());
    CheckpointFile.write(file, header, new float[][] {{1, 2}}, List.of(), List.of(new float[] {3}));
    byte[] whole = Files.readAllBytes(file);
    Damage.to(
            file,
            _ -> {
              CheckpointFile.describe(file);
              assertThat(file).hasBinaryContent(whole);
            })
        .isReadOrRefused();
  }
}
