package org.stoneley.compute.internal;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;

/** Skips a test that lacks something, and says why. In CI it fails instead. */
public final class Needs {
  private Needs() {}

  public static void that(boolean present, String missing) {
    if (System.getenv("CI") != null) {
      assertThat(present).as(missing).isTrue();
    }
    assumeTrue(present, missing);
  }

  public static <T> T device(Supplier<T> open) {
    try {
      return open.get();
    } catch (DeviceException e) {
      that(false, String.valueOf(e.getMessage()));
      throw e;
    }
  }

  /** The first of the files that exists. */
  public static Path file(String name, List<String> places) {
    Optional<Path> found =
        places.stream().map(place -> Path.of(place, name)).filter(Files::exists).findFirst();
    that(found.isPresent(), name + " is in none of " + places);
    return found.orElseThrow();
  }

  public static String program(String name) {
    return file(name, List.of(System.getenv("PATH").split(File.pathSeparator, -1))).toString();
  }

  /** The folder of a header of OpenCL or of the CUDA toolkit. */
  public static String folderOf(String header) {
    String cuda = System.getenv().getOrDefault("CUDA_HOME", "/usr/local/cuda");
    List<String> places =
        List.of(
            cuda + "/include",
            cuda + "/targets/x86_64-linux/include",
            "/usr/local/cuda/include",
            "/usr/include");
    String path = file(header, places).toString();
    return path.substring(0, path.length() - header.length());
  }

  /** Runs a program that must succeed, and returns all that it prints. */
  public static String outputOf(String... command) throws IOException, InterruptedException {
    Process process = new ProcessBuilder(command).redirectErrorStream(true).start();
    String output = new String(process.getInputStream().readAllBytes(), UTF_8);
    assertThat(process.waitFor()).as(output).isZero();
    return output;
  }
}
