package org.stoneley.waves.internal.run;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Function;
import java.util.zip.CRC32C;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.stoneley.compute.internal.Backend;
import org.stoneley.compute.internal.backends.Backends;
import org.stoneley.compute.internal.kernel.Box;
import org.stoneley.compute.internal.kernel.Field;
import org.stoneley.compute.internal.kernel.Shape;
import org.stoneley.parallel.Communicator;
import org.stoneley.waves.internal.input.CaseFile;
import org.stoneley.waves.internal.input.Cases;
import org.stoneley.waves.internal.output.CheckpointFile;

/** Holds version 1 of the checkpoint to docs/reference/output.md, since users keep these files. */
class StoredFormatTest {
  private static final String HEADER =
      """
      {"release":"0.1.0","plan":{"order":4},"checkpoint_every":2,
      "case_file":"c.toml","case_digest":"a","plan_digest":"b","method":"fd","points":4,"step":2,
       "steps":3,"time":0.5,"loop_seconds":1.5,"channels":2,"fields":[{"name":"u","box":[0,2,0,1,-1,1]}]}
      """;

  @TempDir Path directory;

  @Test
  void aCheckpointBuiltFromTheManualLoads() throws IOException {
    Box box = new Box(0, 2, 0, 1, -1, 1);
    float[][] raw = new float[2][3];
    try (Backend backend = Backends.open("cpu", 1)) {
      Field field = backend.allocate("u", Shape.volume(box, 1));
      CheckpointFile.open(checkpoint(1)).load(raw, List.of(field));
      float[] secondColumn = new float[2];
      field.read(new Box(1, 2, 0, 1, -1, 1), secondColumn);
      assertThat(secondColumn).containsExactly(6, 8);
    }
    assertThat(raw).isDeepEqualTo(new float[][] {{1, 2, 0}, {3, 4, 0}});
  }

  @Test
  void aLaterVersionIsRefusedByItsNumber() {
    assertThatThrownBy(() -> CheckpointFile.open(checkpoint(3)))
        .hasMessageContaining("has version 3");
  }

  @Test
  void digestsKeepTheirValuesSoThatOldCheckpointsStillMatch() {
    CaseFile file = Cases.parse(Cases.SEABED + "[snapshots]\ninterval = 0.5");
    assertThat(RunFingerprint.ofCase(file)).startsWith("f8d25036311f7e5b");
    try (Job job = ToyScheme.job(file, "fd", ToyScheme.SOUND, Communicator.alone())) {
      assertThat(RunFingerprint.ofPlan(job.forecast())).startsWith("210e7743e8f5bcd0");
    }
  }

  /** Version 1 digested a lossy fluid's reference frequency only if the case gave one. */
  @Test
  void aLossyFluidMatchesItsDigestOfVersion1() {
    String toml =
        """
        [domain]
        x = [0, 200]
        y = [0, 100]
        z = [0, 100]
        [time]
        duration = 0.5
        sample_interval = 0.02
        [model]
        absorption_power = 1.5
        # reference
        [[model.layers]]
        vp = 1500
        density = 1000
        absorption = 0.5
        [[sources]]
        type = "pressure"
        position = [20, 50, 50]
        wavelet = { type = "ricker", frequency = 5, delay = 0.2 }
        [[receivers]]
        position = [180, 50, 50]
        """;
    String without = "fd73300b9729315d1d79e34e95292a4556ff3226294cf1f7d54d1f4d694a7698";
    String at4 = "e7a733a4224c011eaa446fec2763287e3578104d1f8e58a7d13bd22e71f8808a";
    Function<String, CaseFile> with = line -> Cases.parse(toml.replace("# reference", line));
    assertThat(RunFingerprint.isOf(with.apply(""), without)).isTrue();
    assertThat(RunFingerprint.isOf(with.apply("reference_frequency = 4"), at4)).isTrue();
    assertThat(RunFingerprint.isOf(with.apply("reference_frequency = 6"), at4)).isFalse();
  }

  private Path checkpoint(int version) throws IOException {
    byte[] json = HEADER.getBytes(UTF_8);
    ByteBuffer bytes = ByteBuffer.allocate(16 + json.length + 36);
    bytes.order(ByteOrder.LITTLE_ENDIAN).put("STNLYCKP".getBytes(UTF_8)).putInt(version);
    bytes.putInt(json.length).put(json);
    for (int value = 1; value <= 8; value++) {
      bytes.putFloat(value);
    }
    CRC32C sum = new CRC32C();
    sum.update(bytes.array(), 0, bytes.position());
    bytes.putInt((int) sum.getValue());
    return Files.write(directory.resolve("checkpoint.bin"), bytes.array());
  }
}
