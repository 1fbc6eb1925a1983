package org.stoneley.formats;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.stoneley.formats.internal.bulletin.Css;

class DamagedFilesTest {
  @ParameterizedTest
  @EnumSource
  void everyFormatIsReadOrRefused(Sample sample, @TempDir Path dir) throws Exception {
    Damage.to(sample.writeIn(dir), sample::read).isReadOrRefused();
  }

  @ParameterizedTest
  @ValueSource(strings = {"db.origin", "db.assoc", "db.arrival", "db.event"})
  void soIsEachTableOfADatabase(String table, @TempDir Path dir) throws Exception {
    Files.writeString(dir.resolve("db.origin"), "38.255 14.791 6.0 1391183235.5 7\n");
    Files.writeString(dir.resolve("db.assoc"), "#ARID\tORID\tSTA\tPHASE\n1\t7\tV01\tP\n");
    Files.writeString(dir.resolve("db.arrival"), "V01 1391183245.75 1 2014031 -1 -1 BHZ P - 0.1\n");
    Files.writeString(dir.resolve("db.event"), "%8s %-15s %8s\n".formatted(1, "-", 7));
    assertThat(Css.read(dir, _ -> {})).hasSize(1);
    Damage.to(dir.resolve(table), _ -> Css.read(dir, _ -> {})).isReadOrRefused();
  }
}
