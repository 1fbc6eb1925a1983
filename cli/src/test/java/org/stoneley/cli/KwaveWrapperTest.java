package org.stoneley.cli;

import static org.assertj.core.api.Assertions.assertThat;

import io.jhdf.HdfFile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.stoneley.parallel.Mpi;

/**
 * The manual's wrapper, started as k-wave-python 0.6.2 starts its {@code binary_path}. {@code
 * validation/kwave/python_package.py} does the same with the package itself.
 */
class KwaveWrapperTest {
  @TempDir Path folder;

  @Test
  void theManualsWrapperTakesKWavePythonsCommandLine() throws IOException, InterruptedException {
    String manual =
        Files.readString(Path.of(System.getProperty("stoneley.root"), "docs/reference/kwave.md"));
    Matcher script = Pattern.compile("```sh\n(#!.*?)```", Pattern.DOTALL).matcher(manual);
    assertThat(script.find()).isTrue();
    String launcher =
        Mpi.java(Main.class).stream()
            .map(word -> "'" + word + "'")
            .collect(Collectors.joining(" "));
    Path wrapper = folder.resolve("stoneley-kwave");
    Files.writeString(wrapper, script.group(1).replace("/path/to/stoneley", launcher));
    assertThat(wrapper.toFile().setExecutable(true)).isTrue();

    // A data_path that is given again holds the output of the run before.
    Path data = Files.createDirectory(folder.resolve("my data"));
    Path out = Files.writeString(data.resolve("kwave_output.h5"), "earlier");
    Path in = new KwaveInput(12, 10, 1).write(data);
    Process process =
        new ProcessBuilder(
                wrapper.toString(),
                "-i",
                in.toString(),
                "-o",
                out.toString(),
                "-t",
                "1",
                "--verbose",
                "0",
                "--p_raw",
                "-s",
                "1")
            .redirectErrorStream(true)
            .start();
    String said = process.inputReader().readAllAsString();
    assertThat(process.waitFor()).as(said).isZero();
    try (HdfFile file = new HdfFile(out)) {
      assertThat(file.getAttribute("created_by").getData()).isEqualTo("Stoneley");
      assertThat(file.getDatasetByPath("p").getDimensions())
          .containsExactly(1, KwaveInput.STEPS, 2);
    }
  }
}
