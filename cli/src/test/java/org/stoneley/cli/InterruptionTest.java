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
import org.stoneley.parallel.Mpi;

/** Signals sent to a real process while it writes. */
@Timeout(120)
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
    assertThat(interrupt(in, out, false)).isEqualTo(128 + 15);
    assertThat(dir).isEmptyDirectory();
  }

  @ParameterizedTest
  @CsvSource({"a.sgy, b.js", "a.js, b.su", "a.js, b.f32"})
  void aKilledOneLeavesNothingThatOpens(String in, String out) throws Exception {
    assertThat(interrupt(in, out, true)).isEqualTo(128 + 9);
    assertThat(dir.resolve(out)).doesNotExist();
    stoneley("info", dir.resolve("." + out + ".part")).refused("cut short");
    stoneley("convert", inputs.resolve(in), dir.resolve(out)).done();
    assertThat(dir.toFile().list()).containsExactly(out);
  }

  private int interrupt(String in, String out, boolean outright) throws Exception {
    Process process =
        new ProcessBuilder(Mpi.java(Main.class, "convert", inputs.resolve(in), dir.resolve(out)))
            .redirectErrorStream(true)
            .redirectOutput(ProcessBuilder.Redirect.DISCARD)
            .start();
    try {
      while (process.isAlive() && !Files.exists(dir.resolve("." + out + ".part"))) {
        Thread.sleep(1);
      }
      if (outright) {
        process.destroyForcibly();
      } else {
        process.destroy();
      }
      return process.waitFor();
    } finally {
      process.destroyForcibly();
    }
  }
}
