package org.stoneley.cli;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.stoneley.cli.Ran.stoneley;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.stoneley.base.internal.AtomicFile;
import org.stoneley.files.FileInfo;
import org.stoneley.formats.Damage;
import org.stoneley.formats.Outside;

class DamagedKwaveTest {
  @TempDir Path dir;

  @Test
  void theFilesOfKwaveAndOfStoneleyAreReadOrRefused() throws Exception {
    Damage.to(new KwaveInput(12, 8, 6).write(dir), damaged -> FileInfo.of(damaged).describe())
        .isReadOrRefused();
    for (String name : List.of("p0_linear_in.h5", "usrc_index_in.h5")) {
      Path file = Files.write(dir.resolve(name), Files.readAllBytes(Outside.data("kwave/" + name)));
      Damage.to(file, damaged -> FileInfo.of(damaged).describe()).fewer(4).isReadOrRefused();
    }
  }

  @Test
  void aHeaderThatClaimsMoreThanTheHeapIsRefused() throws IOException {
    Path file = new KwaveInput(12, 8, 6).write(dir);
    byte[] sound = Files.readAllBytes(file);
    String text = new String(sound, ISO_8859_1);
    // A dataset's header and the root's, whose length follows the signature, version and flags.
    for (int header : List.of(text.indexOf("OHDR"), text.lastIndexOf("OHDR"))) {
      ByteBuffer bytes = ByteBuffer.wrap(sound.clone()).order(ByteOrder.LITTLE_ENDIAN);
      Files.write(file, bytes.putInt(header + 6, Integer.MAX_VALUE).array());
      stoneley("info", file).refused("is not a whole HDF5 file");
    }
  }

  @Test
  void aCheckpointAndItsOutputAreGoneOnFromOrRefused() throws Exception {
    Path in = new KwaveInput(12, 8, 6).write(dir);
    Object[] leg = {
      "kwave",
      "-i",
      in,
      "-o",
      dir.resolve("out.h5"),
      "-t",
      1,
      "--checkpoint_file",
      dir.resolve("state.h5"),
      "--checkpoint_timesteps",
      1
    };
    stoneley(leg).done();
    for (String name : List.of("state.h5", "out.h5")) {
      Path work = Files.createDirectory(dir.resolve("for-" + name));
      Damage.to(Files.copy(dir.resolve(name), work.resolve(name)), _ -> goOn(in, work, name))
          .fewer(10)
          .isReadOrRefused();
    }
  }

  /** A leg changes both files, so it gets copies: one sound, and one from the folder of damage. */
  private void goOn(Path in, Path damaged, String name) {
    for (String each : List.of("state.h5", "out.h5")) {
      Path from = (each.equals(name) ? damaged : dir).resolve(each);
      AtomicFile.write(damaged.resolve("leg-" + each), out -> Files.copy(from, out));
    }
    Ran ran =
        stoneley(
            "kwave",
            "-i",
            in,
            "-o",
            damaged.resolve("leg-out.h5"),
            "-t",
            1,
            "--checkpoint_file",
            damaged.resolve("leg-state.h5"),
            "--checkpoint_timesteps",
            1);
    assertThat(ran.err()).doesNotContain("\tat ", "memory ran out");
  }
}
