package org.stoneley.waves.internal.kwave;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.OptionalInt;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.stoneley.formats.Damage;
import org.stoneley.formats.Outside;
import org.stoneley.formats.internal.kwave.KwaveFile;
import org.stoneley.formats.internal.kwave.NotFiniteException;

class DamagedInputTest {
  @ParameterizedTest
  @ValueSource(strings = {"nonlin_absorb_psrc_in.h5", "usrc_corners_in.h5"})
  void anInputFileIsReadOrRefused(String name, @TempDir Path dir) throws Exception {
    Path file = Files.write(dir.resolve(name), Files.readAllBytes(Outside.data("kwave/" + name)));
    Damage.to(file, DamagedInputTest::read).fewer(2).isReadOrRefused();
  }

  private static void read(Path path) {
    try (KwaveFile file = new KwaveFile(path)) {
      Input input = new Input(file, OptionalInt.empty(), false);
      Mask.of(file, input.shape);
      input
          .discretization
          .injections()
          .forEach(source ->
              assertThat(source.within().apply(input.shape.box()).signals()).isNotNegative());
    } catch (NotFiniteException e) {
      assertThat(e).hasMessageStartingWith(path.toString());
    }
  }
}
