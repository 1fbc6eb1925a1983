package org.stoneley.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.stoneley.cli.Ran.stoneley;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.ObjIntConsumer;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.stoneley.base.internal.Folders;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

class ImagingCommandsTest {
  private static final int TRACE_BYTES = 240 + 4 * 276;

  @TempDir static Path directory;

  /** The example's shots, with one trace marked as dead and one that has a NaN. */
  @BeforeAll
  static void shoot() throws IOException {
    stoneley("example", "lenses", "--out", directory).done();
    stoneley(
            "simulate",
            file("survey.toml"),
            "--out",
            file("shots"),
            "--spacing",
            12,
            "--order",
            8,
            "--backend",
            "cpu")
        .done();
    ByteBuffer bytes = ByteBuffer.wrap(Files.readAllBytes(file("shots/survey.segy")));
    bytes
        .putShort(3600 + 30 * TRACE_BYTES + 28, (short) 2)
        .putFloat(3600 + 40 * TRACE_BYTES + 400, Float.NaN);
    Files.write(file("shots/survey.segy"), bytes.array());
  }

  private static Path file(String name) {
    return directory.resolve("lenses").resolve(name);
  }

  private static Path edited(String from, String to) throws IOException {
    String text = Files.readString(file("image.toml"));
    assertThat(text).contains(from);
    return Files.writeString(file("edited.toml"), text.replace(from, to));
  }

  @Test
  void fwiWritesItsModelItsReportAndItsPictures() {
    Path out = directory.resolve("model");
    Ran ran =
        stoneley(
                "fwi",
                file("image.toml"),
                "--out",
                out,
                "--bands",
                "8,12",
                "--iterations",
                3,
                "--backend",
                "cpu")
            .done();
    assertThat(ran.err())
        .contains("1 dead or all zero, and 1 with samples that are not finite", "all in memory");
    JsonNode report = JsonMapper.shared().readTree(out.resolve("report.json"));
    assertThat(report.path("traces").asInt()).isEqualTo(12 * 61 - 2);
    assertThat(report.at("/misfit_held_back/end").asDouble())
        .isLessThan(0.5 * report.at("/misfit_held_back/start").asDouble());
    assertThat(report.at("/bands/1/used").size()).isEqualTo(4);
    assertThat(report.path("files").valueStream().map(JsonNode::asString))
        .containsExactlyInAnyOrderElementsOf(Folders.names(out))
        .contains(
            "vp.f32", "vp.sgy", "models.png", "misfit.png", "gathers.png", "illumination.png");
    stoneley("fwi", file("image.toml"), "--out", out).refused("Replace it with --force");
  }

  @Test
  void rtmGivesOneImageFromEachFormat() throws IOException {
    List<Path> images = new ArrayList<>();
    for (String name : List.of("shots/survey.segy", "shots.su", "shots.js")) {
      if (!images.isEmpty()) {
        stoneley("convert", file("shots/survey.segy"), file(name)).done();
      }
      Path out = directory.resolve("image" + images.size());
      stoneley(
              "rtm",
              edited("shots/survey.segy", name),
              "--out",
              out,
              "--max-frequency",
              12,
              "--backend",
              "cpu")
          .done();
      assertThat(out.resolve("image.png")).isRegularFile();
      images.add(out.resolve("image.f32"));
    }
    assertThat(images)
        .allSatisfy(image -> assertThat(image).hasSameBinaryContentAs(images.getFirst()));
  }

  @Test
  void aDryRunAndInfoDescribeTheCase() {
    assertThat(stoneley("fwi", file("image.toml"), "--dry-run", "--bands", 10).done().out())
        .contains("12 shots", "up to 10 Hz", "MB");
    assertThat(stoneley("info", file("image.toml")).done().out()).contains("121 by 51 samples");
    stoneley("simulate", file("image.toml"), "--dry-run").refused("for fwi and rtm");
    stoneley("rtm", file("survey.toml"), "--dry-run").refused("Give a [data] table");
  }

  /** A dry run on shots in which each trace's header, given by its first byte, is changed. */
  private static Ran withHeaders(ObjIntConsumer<ByteBuffer> change) throws IOException {
    ByteBuffer bytes = ByteBuffer.wrap(Files.readAllBytes(file("shots/survey.segy")));
    for (int at = 3600; at < bytes.limit(); at += TRACE_BYTES) {
      change.accept(bytes, at);
    }
    Files.write(file("changed.segy"), bytes.array());
    return stoneley("fwi", edited("shots/survey.segy", "changed.segy"), "--dry-run");
  }

  @Test
  void headersThatLackTheSourcesOrTheReceiversAreRefused() throws IOException {
    withHeaders((bytes, at) -> bytes.putInt(at + 72, 0)).refused("all sources are 0");
    withHeaders((bytes, at) -> bytes.putInt(at + 80, 0)).refused("all receivers are 0");
  }

  @Test
  void aShotOnAFluidsFreeSurfaceIsRefused() throws IOException {
    Path raised = edited("z = [0, 500]\ntop = \"absorbing\"", "z = [10, 500]");
    stoneley("rtm", raised, "--dry-run").refused("on a fluid's free surface");
  }

  @Test
  void filesThatRepeatUnmarkedShotsAreRefused() throws IOException {
    ByteBuffer bytes = ByteBuffer.wrap(Files.readAllBytes(file("shots/survey.segy")));
    for (int at = 3600; at < bytes.limit(); at += TRACE_BYTES) {
      bytes.putShort(at + 28, (short) 1);
    }
    Files.write(file("x.segy"), bytes.array());
    Files.write(file("z.segy"), bytes.array());
    stoneley("fwi", edited("\"shots/survey.segy\"", "['x.segy', 'z.segy']"), "--dry-run")
        .refused("which component it is");
  }

  @Test
  void componentsThatNoHeaderTellsApartAreRefused() throws IOException {
    withHeaders(
            (bytes, at) -> {
              if ((at - 3600) / TRACE_BYTES % 2 == 1) {
                bytes.putInt(at + 80, bytes.getInt(at - TRACE_BYTES + 80));
              }
            })
        .refused("differ in their place or their component");
  }

  @Test
  void tracesThatDifferInTheirIntervalAreRefused() throws IOException {
    withHeaders((bytes, at) ->
            bytes.putShort(at + 116, (short) (at < 3600 + 61 * TRACE_BYTES ? 4000 : 2000)))
        .refused("trace 62 has samples 2000 microseconds apart");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "x = [0, 1200] | x = [100, 1200] | shot 1 (field record 1), source 1",
        "frequency = 14 | frequency = 140 | wavelet: its band is",
        "[1450, 3000] | [1.45, 3] | the starting model's vp runs from 1500",
        "iterations = 6 | misfit = \"l3\" | line 24, inversion.misfit",
        "fixed_above | fixed_abov | unknown key",
        "top = \"absorbing\" | topography = 5 | imaging needs a level top"
      })
  void badInputIsRefusedAndNothingIsWritten(String from, String to, String cause)
      throws IOException {
    stoneley("fwi", edited(from, to), "--out", directory.resolve("none")).refused(cause);
    assertThat(directory.resolve("none")).doesNotExist();
  }
}
