package org.stoneley.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.stoneley.cli.Ran.stoneley;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.stoneley.parallel.Mpi;

/** What --force was to replace is still there after a write fails, or after Ctrl-C. */
@Timeout(300)
class EarlierResultsTest {
  private static final Path EXAMPLES = Path.of(System.getProperty("stoneley.root"), "examples");
  private static final String CASE =
      """
      domain = { x = [0, 200], y = [0, 200], z = [0, 200] }
      time = { duration = 0.4, sample_interval = 0.004 }
      model = { layers = [{ vp = 1500, density = 1000 }] }
      sources = [{ type = "pressure", position = [100, 100, 100], wavelet = { type = "ricker", frequency = 8 } }]
      receivers = [{ line = { start = [20, 50, 50], end = [180, 50, 50], count = 3 } }]
      solver = { method = "fd", spacing = 25, order = 4, absorbing_points = 8, threads = 1, format = "sac" }
      """;

  @TempDir Path inputs;
  @TempDir Path out;

  private Path write(String name, String text) throws IOException {
    return Files.writeString(inputs.resolve(name), text);
  }

  private Path picks() throws IOException {
    return Files.write(
        inputs.resolve("picks.csv"),
        Files.readAllLines(EXAMPLES.resolve("volcano-picks.csv")).subList(0, 41));
  }

  private Map<Path, ByteBuffer> contents() throws IOException {
    Map<Path, ByteBuffer> contents = new TreeMap<>();
    try (Stream<Path> files = Files.walk(out)) {
      for (Path file : files.filter(Files::isRegularFile).toList()) {
        contents.put(out.relativize(file), ByteBuffer.wrap(Files.readAllBytes(file)));
      }
    }
    return contents;
  }

  private static Object[] with(Object[] command, Object... more) {
    return Stream.concat(Stream.of(command), Stream.of(more)).toArray();
  }

  /**
   * Fails as on a full disk once a file passes 1 kB. Java ignores the signal that comes with it.
   */
  private static void failToWrite(Object... command) throws IOException, InterruptedException {
    Process process = start("ulimit -f 1", command);
    assertThat(new String(process.getInputStream().readAllBytes(), UTF_8))
        .contains("cannot be written")
        .doesNotContain("\tat ");
    assertThat(process.waitFor()).isEqualTo(1);
  }

  /** Ends a command once it has made a file. SIGINT and SIGTERM take one path in Java. */
  private static void stopAt(Path file, Object... command)
      throws IOException, InterruptedException {
    Process process = start(":", command);
    try {
      while (process.isAlive() && !Files.exists(file)) {
        Thread.sleep(1);
      }
      process.destroy();
      assertThat(process.waitFor()).isEqualTo(128 + 15);
    } finally {
      process.destroyForcibly();
    }
  }

  private static Process start(String first, Object... command) throws IOException {
    List<String> words = new ArrayList<>(List.of("bash", "-c", first + "; exec \"$@\"", "-"));
    words.addAll(Mpi.java(Main.class, command));
    words.add(5, "-XX:TieredStopAtLevel=1");
    return new ProcessBuilder(words).redirectErrorStream(true).start();
  }

  @Test
  void aRunComesBackUnlessItsSuccessorCanBeResumed() throws Exception {
    Object[] command = {"simulate", write("case.toml", CASE), "--out", out};
    stoneley(command).done();
    Map<Path, ByteBuffer> earlier = contents();
    // A folder in its way fails the last write but one.
    Path obstacle = Files.createDirectories(out.resolve("traces.mseed"));
    assertThat(stoneley(with(command, "--force", "--format", "mseed")).err())
        .contains("cannot be written");
    assertThat(contents()).isEqualTo(earlier);

    Path aside = out.resolve("stoneley-earlier-1");
    stopAt(
        aside.resolve("traces.csv"),
        "simulate",
        write("long.toml", CASE.replace("0.4", "100")),
        "--out",
        out,
        "--force");
    assertThat(contents()).isEqualTo(earlier);
    assertThat(aside).doesNotExist();

    assertThat(
            stoneley(with(command, "--force", "--format", "mseed", "--checkpoint-every", 10))
                .status())
        .isEqualTo(1);
    Map<Path, ByteBuffer> now = contents();
    earlier.forEach(
        (name, bytes) -> assertThat(now).containsEntry(aside.getFileName().resolve(name), bytes));
    Files.delete(obstacle);
    assertThat(stoneley(command).err()).contains(aside.toString(), "--resume");
    assertThat(stoneley(with(command, "--resume")).done().err()).contains("Resuming");
    assertThat(contents()).containsOnlyKeys(earlier.keySet());
  }

  @Test
  void anInversionStaysUntilItsSuccessorIsWhole() throws Exception {
    Object[] command = {
      "invert",
      picks(),
      "--model",
      "ak135",
      "--out",
      out,
      "--spacing",
      2,
      "--smoothing",
      1,
      "--iterations",
      1
    };
    for (String name : List.of("report.json", "model.geotess", "covariance.bin")) {
      Files.writeString(out.resolve(name), "earlier");
    }
    Map<Path, ByteBuffer> earlier = contents();
    stopAt(out.resolve("stoneley-next/checkpoint.json"), with(command, "--damping", 2, "--force"));
    assertThat(contents()).containsAllEntriesOf(earlier);
    stoneley(command).refused("--resume");
    assertThat(stoneley(with(command, "--damping", 2, "--resume")).done().out())
        .contains("damping 2,");
    assertThat(out.toFile().list())
        .contains("model.geotess")
        .doesNotContain("covariance.bin", "stoneley-next", "stoneley-earlier-1");
  }

  /** The first trace of the new SAC folder is short enough to be written. */
  @Test
  void aFolderOfSacFilesStays() throws Exception {
    String name = "b.sac";
    stoneley("convert", write("a.csv", "time,A.p,C.p\n0,1,2\n1,3,4\n"), out.resolve(name)).done();
    String rows =
        IntStream.range(2, 400).mapToObj(time -> time + ",,1\n").collect(Collectors.joining());
    Map<Path, ByteBuffer> earlier = contents();
    failToWrite(
        "convert",
        write("long.csv", "time,A.p,B.p\n0,5,1\n1,6,1\n" + rows),
        out.resolve(name),
        "--force");
    assertThat(contents()).isEqualTo(earlier);
  }
}
