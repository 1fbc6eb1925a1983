package org.stoneley.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.stoneley.cli.Ran.stoneley;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.stoneley.base.internal.AtomicFile;
import org.stoneley.base.internal.Folders;
import org.stoneley.parallel.Mpi;

/** What --force was to replace is still there after a write fails, or after Ctrl-C. */
@Timeout(600)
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
    return Tree.read(out);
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

  /** Ends a command once it has made a file, and gives what it printed. */
  private static String stopAt(Path file, Object... command)
      throws IOException, InterruptedException {
    try (Child child = new Child(command)) {
      assertThat(child.until(() -> Files.exists(file)).stop("TERM")).isEqualTo(128 + 15);
      return child.output();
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
    Path obstacle = Files.createDirectories(out.resolve(".traces.mseed.part"));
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
        "--force",
        "--checkpoint-every",
        0);
    assertThat(contents()).isEqualTo(earlier);
    assertThat(aside).doesNotExist();

    Files.createDirectories(obstacle);

    assertThat(
            stoneley(with(command, "--force", "--format", "mseed", "--checkpoint-every", 10))
                .status())
        .isEqualTo(1);
    Map<Path, ByteBuffer> now = contents();
    earlier.forEach(
        (name, bytes) -> assertThat(now).containsEntry(aside.getFileName().resolve(name), bytes));

    assertThat(stoneley(command).err()).contains(aside.toString(), "--resume");
    assertThat(stoneley(with(command, "--resume")).done().err()).contains("Resuming");
    assertThat(contents()).containsOnlyKeys(earlier.keySet());
  }

  @Test
  void aSignalLeavesACheckpointAndSaysHowToGoOn() throws Exception {
    Object[] command = {"simulate", write("long.toml", CASE.replace("0.4", "100")), "--out", out};
    assertThat(stopAt(out.resolve("model-vp-y.png"), command))
        .contains("Stopped at step", "with a checkpoint", "--resume")
        .doesNotContain("error:");
    assertThat(stoneley("info", out).done().out()).contains("checksum verified");
  }

  @Test
  void aSurveyIsSetAsideWholeAndItsSuccessorResumes() throws Exception {
    String source =
        CASE.lines()
            .filter(line -> line.startsWith("sources"))
            .findAny()
            .orElseThrow()
            .replaceAll("^sources = \\[|]$", "");
    stoneley(
            "simulate",
            write("three.toml", CASE.replace(source, String.join(",", source, source, source))),
            "--out",
            out,
            "--each-source")
        .done();
    Map<Path, ByteBuffer> earlier = contents();
    Path mine = Files.writeString(out.resolve("source-001/notes.txt"), "mine");
    Object[] command = {
      "simulate",
      write("two.toml", CASE.replace(source, source + "," + source).replace("1500", "1700")),
      "--out",
      out,
      "--each-source",
      "--mode",
      "sequential"
    };

    Path aside = out.resolve("stoneley-earlier-1");
    Map<Path, ByteBuffer> before = contents();
    Child.untilInTime(() -> {
      try (Child child = new Child(with(command, "--force"))) {
        // Until the successor has a record of its own, there is nothing to resume.
        String first = "source-001/run.json";
        int status =
            child
                .until(() -> Files.exists(aside.resolve(first)) && Files.exists(out.resolve(first)))
                .stop("TERM");
        Path last = out.resolve("source-002/run.json");
        if (Files.exists(last) && Files.readString(last).contains("1700")) {
          Folders.delete(out);
          Tree.write(out, before);
          return false;
        }
        assertThat(status).as(child.output()).isEqualTo(128 + 15);
        assertThat(child.output()).contains("--resume", aside.toString());
        return true;
      }
    });
    assertThat(Tree.read(aside)).isEqualTo(earlier);
    stoneley(command).refused("--resume");
    stoneley(with(command, "--resume")).done();
    assertThat(out.toFile().list()).containsExactlyInAnyOrder("source-001", "source-002");
    assertThat(out.resolve("source-002/run.json")).content().contains("1700");
    assertThat(mine).hasContent("mine");
  }

  @Test
  void forceTouchesNoFileOfTheUsers() throws Exception {
    Object[] command = {"simulate", write("case.toml", CASE), "--out", out, "--force"};
    stoneley(command).done();
    // Even a copy of another run's trace, under its own name.
    Path mine =
        Files.copy(out.resolve("sac/SY.R1.PA.CDH.sac"), out.resolve("sac/SY.R9.PA.CDH.sac"));
    stoneley(command).done();
    assertThat(mine).exists();
    assertThat(out.resolve("run.json")).content().contains("SY.R1.").doesNotContain("SY.R9.");

    Files.writeString(out.resolve("traces.mseed"), "recorded");
    Map<Path, ByteBuffer> earlier = contents();
    stoneley(with(command, "--format", "mseed")).refused("no part of an earlier result");
    Path ownWavelet =
        write(
            "again.toml",
            CASE.replace(
                "type = \"ricker\", frequency = 8",
                "type = \"file\", file = '" + out.resolve("wavelet/traces.csv") + "'"));
    Files.createDirectory(out.resolve("wavelet"));
    stoneley(
            "simulate",
            write("one.toml", CASE.replaceAll("line = \\{.*?}", "position = [20, 50, 50]")),
            "--out",
            out.resolve("wavelet"))
        .done();
    Map<Path, ByteBuffer> withWavelet = contents();
    assertThat(withWavelet).containsAllEntriesOf(earlier);
    stoneley("simulate", ownWavelet, "--out", out.resolve("wavelet"), "--force")
        .refused("would replace the input");
    assertThat(contents()).isEqualTo(withWavelet);
  }

  @Test
  void aConversionReplacesOnlyItsOwnSacFiles() throws Exception {
    Path folder = out.resolve("b.sac");
    stoneley("convert", write("a.csv", "time,A.p,C.p\n0,1,2\n1,3,4\n"), folder).done();
    Files.copy(folder.resolve(folder.toFile().list()[0]), folder.resolve("recorded.sac"));
    // Even a run's trace, which is numbered and named as a conversion's are.
    stoneley("simulate", write("case.toml", CASE), "--out", inputs.resolve("run")).done();
    String mine = "SY.R1.PA.CDH.sac";
    Files.copy(inputs.resolve("run/sac").resolve(mine), folder.resolve(mine));
    stoneley("convert", write("b.csv", "time,A.p,B.p\n0,1,2\n1,3,4\n"), folder, "--force").done();
    assertThat(folder.toFile().list())
        .hasSize(4)
        .contains("recorded.sac", mine)
        .noneMatch(name -> name.contains(".C."));
  }

  @Test
  void filesThatOnlyHaveARunsNamesAreTheUsers() throws Exception {
    for (String name : List.of("checkpoint.bin", "snapshots.pvd", "traces.csv")) {
      Files.writeString(out.resolve(name), "the user's own");
    }
    Map<Path, ByteBuffer> earlier = contents();
    stoneley("simulate", write("case.toml", CASE), "--out", out, "--force")
        .refused("no part of an earlier result");
    assertThat(contents()).isEqualTo(earlier);
  }

  @Test
  void aResultThatWaitsAsideGoesOnlyForItsSuccessorAndWithoutTheUsersNotes() throws Exception {
    Object[] command = {"simulate", write("case.toml", CASE), "--out", out};
    stoneley(command).done();
    assertThat(stoneley(with(command, "--force", "--verify", "--tolerance", 0.002)).status())
        .isOne();
    Path aside = out.resolve("stoneley-earlier-1");
    Files.writeString(aside.resolve("notes.txt"), "the good run");
    stoneley(with(command, "--each-source")).done();
    assertThat(aside.resolve("traces.csv")).exists();
    stoneley(with(command, "--force")).done();
    assertThat(aside).doesNotExist();
    assertThat(Tree.read(out.resolve("stoneley-kept-1"))).containsOnlyKeys(Path.of("notes.txt"));
  }

  @Test
  void aComparisonOfAnotherCaseIsReplacedWhole() throws Exception {
    String text = CASE.replaceAll("solver = .*", "solver = { threads = 1, tolerance = 0.1 }");
    stoneley("simulate", write("a.toml", text), "--out", out, "--method", "fd,kspace").done();
    Files.move(out.resolve("kspace"), out.resolve("dg"));
    Path other = write("b.toml", text.replace("0.4", "0.36"));
    stoneley("simulate", other, "--out", out, "--method", "fd,kspace", "--force", "--resume")
        .done();
    assertThat(out.resolve("dg")).doesNotExist();
  }

  @Test
  void aFileThatAnotherJobIsWritingIsRefused() throws Exception {
    Path file = out.resolve("b.csv");
    Object[] command = {"convert", write("a.csv", "time,A.p\n0,1\n1,3\n"), file};
    AtomicFile.write(
        file,
        stream -> {
          stream.write('a');
          stoneley(command).refused("Another job is writing");
        });
    assertThat(contents()).hasSize(1);
    assertThat(file).hasContent("a");
  }

  @Test
  void aDataSetThatAKillLeftHiddenIsPutBackAndKeepsTheUsersNotes() throws Exception {
    Path in = inputs.resolve("a.sgy");
    Path set = out.resolve("a.js");
    stoneley(
            "convert",
            Files.write(inputs.resolve("a.f32"), new byte[4 * 24]),
            in,
            "--shape",
            "2,3,4")
        .done();
    Object[] sort = {"sort", in, set, "--by", "crossline,inline"};
    stoneley(sort).done();
    Files.writeString(set.resolve("notes.txt"), "mine");
    Map<Path, ByteBuffer> earlier = contents();
    for (Object[] next : List.of(sort, new Object[] {"info", set}, with(sort, "--force"))) {
      Files.move(set, out.resolve(".a.js.old"));
      assertThat(stoneley(next).status()).isEqualTo(Arrays.equals(next, sort) ? 2 : 0);
      assertThat(contents()).isEqualTo(earlier);
    }
  }

  @Test
  void anInversionIsNotWrittenOverTheUsersTables() throws Exception {
    Path mine = Files.writeString(out.resolve("events.csv"), "mine");
    stoneley("invert", picks(), "--model", "ak135", "--out", out, "--force")
        .refused("no part of an earlier result");
    assertThat(mine).hasContent("mine");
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
    assertThat(stoneley(with(command, "--damping", 2, "--resume")).done().err())
        .contains("finished already");
    stoneley(with(command, "--damping", 3, "--resume")).refused("other settings");

    Path mine = Files.writeString(out.resolve("checkerboard.png"), "mine");
    stoneley(with(command, "--damping", 3, "--force", "--checkerboard"))
        .refused("no part of an earlier result");
    stoneley(with(command, "--damping", 3, "--force")).done();
    assertThat(mine).hasContent("mine");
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
