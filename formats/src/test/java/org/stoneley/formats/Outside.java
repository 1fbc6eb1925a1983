package org.stoneley.formats;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;

/** Data and programs from outside the project. A test skips without them, but fails in CI. */
final class Outside {
  private static final Path ROOT = Path.of(System.getProperty("stoneley.root"));

  private Outside() {}

  /** One trace as another program read it. */
  record Seen(Map<String, String> facts) {
    String text(String key) {
      assertThat(facts).containsKey(key);
      return facts.get(key);
    }

    double number(String key) {
      return Double.parseDouble(text(key));
    }

    float[] samples() {
      String[] words = text("samples").split(" ", -1);
      float[] samples = new float[words.length];
      for (int i = 0; i < words.length; i++) {
        samples[i] = (float) Double.parseDouble(words[i]);
      }
      return samples;
    }
  }

  /** The files in a folder of {@code ../shared/data} whose names match. */
  static List<Path> data(String folder, String names) throws IOException {
    Path path = ROOT.resolveSibling("shared").resolve("data").resolve(folder);
    need(Files.isDirectory(path), "../shared/data/" + folder + " is absent");
    try (Stream<Path> files = Files.list(path)) {
      List<Path> found =
          files.filter(f -> f.getFileName().toString().matches(names)).sorted().toList();
      assertThat(found).isNotEmpty();
      return found;
    }
  }

  /** What {@code obspy} or {@code segyio} reads from the files, in their order. */
  static List<Seen> read(String library, List<Path> files)
      throws IOException, InterruptedException {
    String variable = library.toUpperCase(Locale.ROOT) + "_PYTHON";
    String python = System.getenv().getOrDefault(variable, "python3");
    need(
        imports(python, library),
        python + " lacks " + library + "; set " + variable + " to a Python that has it");
    List<String> command =
        new ArrayList<>(
            List.of(
                python,
                ROOT.resolve("formats/src/test/python/dump_" + library + ".py").toString()));
    files.forEach(file -> command.add(file.toString()));
    Process process =
        new ProcessBuilder(command).redirectError(ProcessBuilder.Redirect.INHERIT).start();
    List<Seen> traces = process.inputReader().lines().map(Outside::parse).toList();
    assertThat(process.waitFor()).as(library + "'s exit status").isZero();
    return traces;
  }

  private static Seen parse(String line) {
    Map<String, String> facts = new HashMap<>();
    for (String pair : line.split("\t", -1)) {
      facts.put(pair.substring(0, pair.indexOf('=')), pair.substring(pair.indexOf('=') + 1));
    }
    return new Seen(facts);
  }

  private static boolean imports(String python, String library) throws InterruptedException {
    try {
      return new ProcessBuilder(python, "-c", "import " + library)
              .redirectError(ProcessBuilder.Redirect.DISCARD)
              .start()
              .waitFor()
          == 0;
    } catch (IOException noPython) {
      return false;
    }
  }

  private static void need(boolean present, String reason) {
    assertThat(present || System.getenv("CI") == null).as(reason).isTrue();
    assumeTrue(present, reason);
  }
}
