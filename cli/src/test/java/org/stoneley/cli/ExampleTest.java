package org.stoneley.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.stoneley.cli.Ran.stoneley;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.stoneley.imaging.ImagingCase;
import org.stoneley.waves.Case;

class ExampleTest {
  private static final Path ORIGINALS = Path.of(System.getProperty("stoneley.root"), "examples");

  @TempDir Path directory;

  @Test
  void withNoNameItListsThem() {
    assertThat(stoneley("example").done().out().lines().map(line -> line.split(" ", 2)[0]))
        .containsExactlyElementsOf(ExampleCommand.names());
  }

  @Test
  void everyCaseInTheFolderIsOffered() throws IOException {
    List<String> offered = Stream.of(Example.values()).flatMap(e -> e.files().stream()).toList();
    try (Stream<Path> files = Files.walk(ORIGINALS)) {
      assertThat(files.map(file -> ORIGINALS.relativize(file).toString()))
          .filteredOn(name -> name.endsWith(".toml"))
          .isNotEmpty()
          .isSubsetOf(offered);
    }
  }

  @ParameterizedTest
  @EnumSource
  void anExampleIsWholeByItself(Example example) {
    Path out = directory.resolve("new folder");
    Ran ran = stoneley("example", example, "--out", out).done();
    assertThat(ran.out().lines().map(Path::of))
        .hasSameSizeAs(example.files())
        .allSatisfy(file ->
            assertThat(file).hasSameBinaryContentAs(ORIGINALS.resolve(out.relativize(file))));
    for (String file : example.files()) {
      // The sphere's mesh is Gmsh's to make, and dg's tests run it.
      // A case for imaging needs the shots that its survey makes, and ImagingCommandsTest runs it.
      if (file.endsWith(".toml")
          && example != Example.SPHERE
          && !ImagingCase.isAt(out.resolve(file))) {
        assertThat(Case.read(out.resolve(file)).warnings()).isEmpty();
      }
    }
    assertThat(ran.err()).contains(example.commands());
    for (Typed next : Typed.in(String.join("\n", example.commands()))) {
      assertThat(next.parsedAs()).matches("stoneley (simulate|invert|detect|relocate|fwi|rtm)");
      assertThat(next.words()).containsAnyElementsOf(example.files());
    }
  }

  @Test
  void aChangedFileIsReplacedOnlyByForce() throws IOException {
    Path mine = Files.writeString(directory.resolve("earthquake-stations.csv"), "mine");
    stoneley("example", "earthquake", "--out", directory).refused(mine + " exists already");
    assertThat(mine).hasContent("mine");
    assertThat(directory.resolve("earthquake.toml")).doesNotExist();

    stoneley("example", "earthquake", "--out", directory, "--force").done();
    assertThat(mine).hasSameBinaryContentAs(ORIGINALS.resolve(mine.getFileName()));
  }

  @Test
  void examplesThatShareAFileGoInOneDirectory() {
    stoneley("example", "survey", "--out", directory).done();
    stoneley("example", "java", "--out", directory).done();
    assertThat(directory.resolve("shots/pom.xml")).isRegularFile();
  }

  @Test
  void theManualShowsTheSlurmJobAsItIs() throws IOException {
    assertThat(Files.readString(ORIGINALS.resolveSibling("docs/reference/install.md")))
        .contains(Files.readString(ORIGINALS.resolve("job.sbatch")));
  }

  @Test
  void badInputIsRefused() throws IOException {
    stoneley("example", "quake", "--out", directory).refused("earthquake, finite-fault");
    assertThat(directory).isEmptyDirectory();
    Path file = Files.createFile(directory.resolve("file"));
    stoneley("example", "hill", "--out", file, "--force").refused("is not a directory");
  }
}
