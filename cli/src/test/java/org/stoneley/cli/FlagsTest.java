package org.stoneley.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** The library names settings, and only the commands name flags. */
class FlagsTest {
  private static final Pattern LITERAL = Pattern.compile("\"(?:\\\\.|[^\"\\\\\\n])*+\"");

  /** The text in quotes in the main sources of some modules. */
  private static List<String> literals(String... modules) throws IOException {
    List<String> literals = new ArrayList<>();
    for (String module : modules) {
      try (Stream<Path> files =
          Files.walk(Path.of(System.getProperty("stoneley.root"), module, "src/main/java"))) {
        for (Path file : files.filter(Files::isRegularFile).toList()) {
          LITERAL
              .matcher(Files.readString(file))
              .results()
              .map(MatchResult::group)
              .forEach(literals::add);
        }
      }
    }
    return literals;
  }

  @Test
  void settingsAreWordedAsTheirFlags() {
    assertThat(
            Flags.worded(
                "`force`, `cluster_km`, `verify = false`, `event_terms = false`, `method = sem`, `output`, `checkpoint_file`, `compression`, `my_file`"))
        .isEqualTo(
            "--force, --cluster-km, --no-verify, --no-event-terms, --method sem, --out, --checkpoint_file, -c, `my_file`");
  }

  @Test
  void theLibraryNamesNoFlagAndEachSettingThatItNamesHasOne() throws IOException {
    Set<String> flags = Flags.all();
    for (String literal :
        literals(
            "base",
            "compute",
            "formats",
            "earth",
            "parallel",
            "propagation",
            "waves",
            "tomography",
            "signal",
            "imaging",
            "pool",
            "plot",
            "files")) {
      // A checkpoint of kwave stores k-Wave's own command line.
      assertThat(
              Pattern.compile("--[a-z][\\w-]*").matcher(literal).results().map(MatchResult::group))
          .as(literal)
          .noneMatch(flag -> flags.contains(flag) && !flag.equals("--copy_sensor_mask"));
      assertThat(Flags.worded(literal)).doesNotContainPattern("`[a-z_]+( = [^`]+)?`");
    }
  }
}
