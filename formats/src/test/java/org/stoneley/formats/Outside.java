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
public final class Outside {
  private static final Path ROOT = Path.of(System.getProperty("stoneley.root"));

  private Outside() {}

  /** One trace as another program read it. */
  public record Seen(Map<String, String> facts) {
    String text(String key) {
      assertThat(facts).containsKey(key);
      return facts.get(key);
    }

    public double number(String key) {
      return Double.parseDouble(text(key));
    }

    public float[] samples() {
      String[] words = text("samples").split(" ", -1);
      float[] samples = new float[words.length];
      for (int i = 0; i < words.length; i++) {
        samples[i] = (float) Double.parseDouble(words[i]);
      }
      return samples;
    }
  }

  /** A file or a folder under {@code ../shared/data}. */
  public static Path data(String name) {
    Path path = ROOT.resolveSibling("shared").resolve("data").resolve(name);
    need(Files.exists(path), "../shared/data/" + name + " is absent");
    return path;
  }

  /** The lines that a script prints, in a Python that has ObsPy and with it SciPy. */
  public static List<String> python(String script, Object... arguments)
      throws IOException, InterruptedException {
    List<String> command = new ArrayList<>(List.of(pythonWith("obspy"), "-c", script));
    Stream.of(arguments).forEach(argument -> command.add(argument.toString()));
    return run(command);
  }

  /** The files in a folder of {@code ../shared/data} whose names match. */
  static List<Path> data(String folder, String names) throws IOException {
    try (Stream<Path> files = Files.list(data(folder))) {
      List<Path> found =
          files.filter(f -> f.getFileName().toString().matches(names)).sorted().toList();
      assertThat(found).isNotEmpty();
      return found;
    }
  }

  /** What {@code obspy} or {@code segyio} reads from the files, in their order. */
  public static List<Seen> read(String library, List<Path> files)
      throws IOException, InterruptedException {
    List<String> command =
        new ArrayList<>(
            List.of(
                pythonWith(library),
                ROOT.resolve("formats/src/test/python/dump_" + library + ".py").toString()));
    files.forEach(file -> command.add(file.toString()));
    return run(command).stream().map(Outside::parse).toList();
  }

  private static String pythonWith(String library) throws InterruptedException {
    String variable = library.toUpperCase(Locale.ROOT) + "_PYTHON";
    String python = System.getenv().getOrDefault(variable, "python3");
    need(
        imports(python, library),
        python + " lacks " + library + "; set " + variable + " to a Python that has it");
    return python;
  }

  private static List<String> run(List<String> command) throws IOException, InterruptedException {
    Process process =
        new ProcessBuilder(command).redirectError(ProcessBuilder.Redirect.INHERIT).start();
    List<String> lines = process.inputReader().lines().toList();
    assertThat(process.waitFor()).as("Python's exit status").isZero();
    return lines;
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

  public static void need(boolean present, String reason) {
    assertThat(present || System.getenv("CI") == null).as(reason).isTrue();
    assumeTrue(present, reason);
  }
}
