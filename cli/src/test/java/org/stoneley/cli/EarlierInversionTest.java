package org.stoneley.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.stoneley.cli.Ran.stoneley;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipInputStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Opens a finished and a half-finished inversion that the first release wrote. */
class EarlierInversionTest {
  private static final String FLAGS =
      "--spherical --spacing 8 --damping 1 --smoothing 0 --iterations 2 --threads 1";

  @TempDir Path folder;
  private Path finished;
  private Path unfinished;

  @BeforeEach
  void unpack() throws IOException {
    try (var zip = new ZipInputStream(getClass().getResourceAsStream("version-1/inversions.zip"))) {
      for (ZipEntry entry = zip.getNextEntry(); entry != null; entry = zip.getNextEntry()) {
        Path file = folder.resolve(entry.getName());
        Files.createDirectories(file.getParent());
        Files.copy(zip, file);
      }
    }
    finished = folder.resolve("finished");
    unfinished = folder.resolve("unfinished");
  }

  /** Its station terms reach 22 ms, so their loss would show. */
  @Test
  void aFinishedOneGivesTheTimesAndUncertaintiesThatItGave() throws IOException {
    travelTimes(finished).done();
    for (String name : List.of("predicted_s", "uncertainty_s")) {
      assertThat(column("today.csv", name))
          .hasSize(36)
          .containsExactly(column("times.csv", name), within(0.001));
    }
  }

  @Test
  void infoDescribesEachByItsFolderOrItsFiles() {
    for (String name : List.of("", "report.json", "grid.json", "covariance.bin")) {
      assertThat(stoneley("info", finished.resolve(name)).done().out())
          .contains("846 nodes, 6 station terms", "damping 1, smoothing 0", "2.66%");
    }
    for (String name : List.of("", "checkpoint.json", "grid.json")) {
      assertThat(stoneley("info", unfinished.resolve(name)).done().out()).contains("interrupted");
    }
  }

  @Test
  void aFinishedOneStaysAsItIs() throws IOException {
    byte[] report = Files.readAllBytes(finished.resolve("report.json"));
    invert(finished, "--covariance").refused("holds results already");
    assertThat(invert(finished, "--covariance", "--resume").done().err())
        .contains("finished already");
    assertThat(finished.resolve("report.json")).hasBinaryContent(report);
  }

  @Test
  void aHalfFinishedOneIsNoModelUntilItIsComputedAgain() {
    travelTimes(unfinished).refused("did not finish");
    invert(unfinished).refused("Continue it with --resume");
    assertThat(invert(unfinished, "--resume").done().err()).contains("computed again");
    assertThat(unfinished.resolve("checkpoint.json")).doesNotExist();
    assertThat(stoneley("info", unfinished).done().out()).contains("36 with rays, of 36");
  }

  @Test
  void aHalfFinishedOneIsNotGivenUpForOtherSettings() throws IOException {
    Map<Path, ByteBuffer> before = Tree.read(unfinished);
    invert(unfinished, "--resume", "--damping", "2").refused("other settings");
    assertThat(Tree.read(unfinished)).isEqualTo(before);
  }

  private Ran invert(Path out, String... more) {
    return stoneley(
        Stream.of(
                List.of("invert", folder.resolve("picks.csv"), "--out", out),
                List.of("--model", folder.resolve("earth.nd")),
                List.of(FLAGS.split(" ", -1)),
                List.of(more))
            .flatMap(List::stream)
            .toArray());
  }

  private Ran travelTimes(Path model) {
    Path picks = folder.resolve("picks.csv");
    Path out = folder.resolve("today.csv");
    return stoneley("traveltime", picks, "--model", model, "--threads", 1, "--out", out);
  }

  private double[] column(String file, String name) throws IOException {
    List<String> lines = Files.readAllLines(folder.resolve(file));
    int index = List.of(lines.getFirst().split(",", -1)).indexOf(name);
    return lines.stream()
        .skip(1)
        .mapToDouble(line -> Double.parseDouble(line.split(",", -1)[index]))
        .toArray();
  }
}
