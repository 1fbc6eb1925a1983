package org.stoneley.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.stoneley.cli.Ran.stoneley;

import java.nio.file.Path;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class CatalogueFlagsTest {
  private static final Path PICKS =
      Path.of(System.getProperty("stoneley.root"), "examples", "swarm", "catalogue.csv");

  @TempDir Path folder;

  @ParameterizedTest
  @ValueSource(strings = {"locate", "relocate"})
  void thePictureCannotReplaceTheCatalogue(String command) {
    Path both = folder.resolve("events.png");
    stoneley(command, PICKS, "--model", "ak135", "--out", both, "--plot", both)
        .refused("another output");
    assertThat(both).doesNotExist();
  }
}
