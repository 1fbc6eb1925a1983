package org.stoneley.cli;

import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The files are sparse: one that was read before it was refused would take minutes. */
class InputLimitsTest {
  @TempDir Path dir;

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "a.toml|version = 1|100000001|limit of 100 MB",
        "a.tvel|0 4 2|1000000001|limit of 1 GB for text",
        "a.xml|<q xmlns='quakeml.org'>|1000000001|limit of 1 GB for XML",
        "a.msh|$MeshFormat|2000000001|limit of 2 GB for a mesh",
        "a.sac|SAC|2000000001|limit of 2 GB for a SAC file",
        "a.mseed|000001D|0|Java's heap has",
        "a.csv|time,A.p|0|Java's heap has",
        "a.csv|station,phase|0|Java's heap has"
      })
  void aFilePastALimitIsRefused(String name, String start, long bytes, String cause)
      throws IOException {
    Path file = Files.writeString(dir.resolve(name), start + "\n".repeat(1 << 14));
    try (RandomAccessFile sparse = new RandomAccessFile(file.toFile(), "rw")) {
      sparse.setLength(bytes > 0 ? bytes : 5 * Runtime.getRuntime().maxMemory());
    }
    Ran.stoneley("info", file).refused(cause);
  }
}
