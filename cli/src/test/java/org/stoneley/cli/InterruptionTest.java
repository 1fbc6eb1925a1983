package org.stoneley.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.stoneley.cli.Ran.stoneley;

import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.stoneley.base.internal.Folders;

/** Signals sent to a real process while it writes. */
@Timeout(600)
class InterruptionTest {
  @TempDir static Path inputs;
  @TempDir Path dir;

  /** A sparse file is quick to make, and slow enough to convert. */
  @BeforeAll
  static void writeZeros() throws IOException {
    Path raw = inputs.resolve("a.f32");
    try (RandomAccessFile file = new RandomAccessFile(raw.toFile(), "rw")) {
      file.setLength(4L * 100 * 200 * 2000);
    }
    stoneley("convert", raw, inputs.resolve("a.sgy"), "--shape", "100,200,2000").done();
    stoneley("convert", inputs.resolve("a.sgy"), inputs.resolve("a.js")).done();
  }

  @ParameterizedTest
  @CsvSource({"a.sgy, b.js", "a.sgy, b.su", "a.js, b.f32"})
  void aTerminatedConversionLeavesNothing(String in, String out) throws Exception {
    interrupt(in, out, "TERM", 128 + 15);
    assertThat(dir).isEmptyDirectory();
  }

  @ParameterizedTest
  @CsvSource({"a.sgy, b.js", "a.js, b.su", "a.js, b.f32"})
  void aKilledOneLeavesNothingThatOpens(String in, String out) throws Exception {
    interrupt(in, out, "KILL", 128 + 9);
    stoneley("info", dir.resolve("." + out + ".part")).refused("cut short");
    stoneley("convert", inputs.resolve(in), dir.resolve(out)).done();
    assertThat(dir.toFile().list()).containsExactly(out);
  }

  /** Signals a conversion once its draft exists, and again if it was whole by then. */
  private void interrupt(String in, String out, String signal, int status) throws Exception {
    Path result = dir.resolve(out);
    Child.untilInTime(() -> {
      try (Child child = new Child("convert", inputs.resolve(in), result)) {
        int ended = child.until(() -> Files.exists(dir.resolve("." + out + ".part"))).stop(signal);
        if (!Files.exists(result)) {
          assertThat(ended).as(child.output()).isEqualTo(status);
          return true;
        }
      }
      Path unbroken = inputs.resolve("unbroken");
      Files.createDirectories(unbroken);
      stoneley("convert", inputs.resolve(in), unbroken.resolve(out)).done();
      assertThat(Tree.read(result).equals(Tree.read(unbroken.resolve(out))))
          .as("a result under its own name is whole")
          .isTrue();
      Folders.delete(unbroken);
      Folders.delete(dir);
      Files.createDirectory(dir);
      return false;
    });
  }
}
