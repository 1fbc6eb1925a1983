package org.stoneley.waves.internal.input;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.stoneley.waves.internal.input.Cases.assertRefused;
import static org.stoneley.waves.internal.input.Cases.edit;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.stoneley.base.Vec3;
import org.stoneley.formats.Outside;
import org.stoneley.propagation.Receiver;
import org.stoneley.propagation.Receiver.Recording;
import org.stoneley.propagation.Shot;
import org.stoneley.waves.StreamerLine;
import org.stoneley.waves.internal.survey.Binning;
import org.stoneley.waves.internal.survey.Outline;
import org.stoneley.waves.internal.survey.SurveyShot;
import org.stoneley.waves.internal.survey.SurveyShots;

class SurveyReaderTest {
  private static final String LINE = "line = { start = [300, 0], end = [500, 0], count = 5 }";
  private static final String FROM_FILE =
      StreamerLine.CASE.replaceAll("(?s)\\[\\[receivers.*|position = .0, 40.", "");

  @TempDir Path folder;

  private SurveyShots shots(String toml, String... edits) {
    return Cases.parse(edit(toml, edits), folder).survey().shots();
  }

  private static List<Vec3> receivers(SurveyShot shot) {
    return shot.shot().receivers().stream().map(Receiver::position).toList();
  }

  /**
   * Seismic Unix, with one sample a trace. Each row has bytes 9, 13, 29, 41, 45, 49 and 73 to 85.
   */
  private String su(int[]... rows) throws IOException {
    ByteBuffer bytes = ByteBuffer.allocate(244 * rows.length).order(ByteOrder.LITTLE_ENDIAN);
    int[] fields = {9, 13, 29, 41, 45, 49, 73, 77, 81, 85};
    for (int t = 0; t < rows.length; t++) {
      int start = 244 * t - 1;
      for (int f = 0; f < fields.length; f++) {
        bytes.putInt(start + fields[f], rows[t][f]);
      }
      bytes.putShort(start + 69, (short) 10).putShort(start + 71, (short) -10);
      bytes.putShort(start + 115, (short) 1).putShort(start + 117, (short) 4000);
    }
    Files.write(folder.resolve("field.su"), bytes.array());
    return edit(FROM_FILE, LINE, "geometry = 'field.su'");
  }

  @Test
  void aTableOfShotsCarriesTheSourceAndTheMovingReceiversAndFibres() throws IOException {
    Files.writeString(folder.resolve("shots.csv"), "Shot;x (m);depth\nA;320,5;5\nB;480;0\n");
    SurveyShots shots =
        shots(
            StreamerLine.CASE,
            LINE,
            "file = 'shots.csv'",
            "[solver]",
            """
            [[receivers]]
            moving = true
            fibre = [[0, 210], [20, 210]]
            channel_spacing = 10
            gauge_length = 20
            [[receivers]]
            moving = true
            position = { x = 10, depth = 30 }
            [solver]\
            """);
    assertThat(shots.count()).isEqualTo(2);
    assertThat(shots.get(0).centre()).isEqualTo(new Vec3(320.5, 0, 45));
    assertThat(receivers(shots.get(0)))
        .startsWith(new Vec3(220.5, 0, 55))
        .endsWith(new Vec3(400, 0, 240), new Vec3(330.5, 0, 215), new Vec3(330.5, 0, 30));
    assertThat(shots.get(1).shot().receivers().get(5).gauge())
        .containsExactly(new Vec3(480, 0, 210), new Vec3(500, 0, 210));
  }

  @Test
  void aGridOfShotsIn3DIsBinnedAtHalfItsSpacingAndOutlinedByItsEdges() {
    CaseFile file =
        Cases.parse(
            edit(
                Cases.SEABED,
                "[[sources]]",
                "[survey]\ngrid = { origin = [0, 0, 0], spacing = [100, 24, 0], shape = [3, 2, 1] }\n[[sources]]",
                "position = [300, 100, 50]",
                "moving = true\ngrid = { origin = [0, 0, 50], spacing = [10, 30, 0], shape = [9, 5, 1] }"));
    SurveyShots shots = file.survey().shots();
    assertThat(shots.get(5).centre()).isEqualTo(new Vec3(250, 124, 40));
    assertThat(file.onlySource(5).resolved().at("/sources/0").toString())
        .contains("[250.0,124.0,40.0]", "ricker");
    assertThat(Binning.of(shots, List.of(), false).size()).containsExactly(5.0, 12.0);
    Shot outline = Outline.of(shots.get(5).shot(), file.problem().domain());
    assertThat(outline.receivers().stream().map(Receiver::name))
        .containsExactlyInAnyOrder("WET01", "WET09", "WET37", "WET33", "DRY");
  }

  @Test
  void whatLeavesTheDomainIsNamedWithItsShot() {
    assertRefused(
        edit(StreamerLine.CASE, "[500, 0]", "[700, 0]"),
        folder,
        "line 16, survey.line: shot 5 at [700, 0], source 1: [700, 40] is outside the domain");
    assertRefused(
        edit(StreamerLine.CASE, "[500, 0]", "[200, 0]"),
        folder,
        "shot 4 at [225, 0], receiver H4: [-25, 50] is outside the domain");
  }

  @Test
  void otherMistakesAreNamed() throws IOException {
    String toml = StreamerLine.CASE;
    assertRefused(edit(toml, "[300, 0]", "[300, 0, 0]"), folder, "line.start", "the case is 2D");
    assertRefused(edit(toml, "[0, 40]", "[0, 0, 40]"), folder, "sources[1]", "the case is 2D");
    Files.writeString(folder.resolve("shots.csv"), "x,y,z\n300,0,0\n");
    assertRefused(edit(toml, LINE, "file = 'shots.csv'"), folder, "there is a column y");
    assertRefused(edit(toml, "[survey]\n" + LINE, ""), folder, "moving", "[survey]");
    assertRefused(edit(toml, LINE, LINE + "\nazimuth = 3"), folder, "a file of geometry");
    assertRefused(edit(toml, LINE, "geometry = 'shots.csv'"), folder, "gives the receivers");
    assertRefused(edit(toml, "\"pressure\"", "\"initial_pressure\""), folder, "point sources");
  }

  @Test
  void headersGiveScaledPlacesInAnyOrderWithOneReceiverForItsComponents() throws IOException {
    SurveyShots shots =
        shots(
            su(
                new int[] {12, 7, 14, -21, 1, 3, 1005, 0, 2000, 0},
                new int[] {11, 1, 11, -2, 0, 1, 500, 0, 2000, 0},
                new int[] {12, 0, 4, 0, 0, 0, 0, 0, 0, 0},
                new int[] {12, 8, 12, -21, 1, 3, 1005, 0, 2000, 0},
                new int[] {12, 9, 1, -3, 1, 3, 1005, 0, 2500, 0}));
    SurveyShot first = shots.get(0);
    assertThat(List.of(first.record(), shots.get(1).record())).containsExactly(12, 11);
    assertThat(first.centre()).isEqualTo(new Vec3(100.5, 0, 20));
    assertThat(first.channels()).containsExactly(7, 9);
    assertThat(first.shot().receivers())
        .containsExactly(
            new Receiver("R7", new Vec3(200, 0, 210), Recording.VELOCITY),
            new Receiver("R9", new Vec3(250, 0, 30), Recording.PRESSURE));
  }

  @Test
  void headersWithNoCoordinatesOrOnACrookedLineAreRefused() throws IOException {
    assertRefused(su(new int[] {1, 1, 1, 0, 0, 1, 0, 0, 0, 0}), folder, "have no coordinates");
    assertRefused(
        su(new int[] {1, 1, 1, 0, 0, 1, 0, 0, 3000, 0}), folder, "no coordinates of sources");
    String crooked =
        su(
            new int[] {1, 1, 1, -1, 0, 1, 1000, 0, 3000, 400},
            new int[] {1, 2, 1, -1, 0, 1, 1000, 0, 5000, 0});
    assertRefused(crooked, folder, "the line is crooked", "20 m", "max_crossline = 20");
    assertThat(receivers(shots(crooked, "[survey]", "[survey]\nmax_crossline = 20").get(0)))
        .containsExactly(new Vec3(300, 0, 10), new Vec3(500, 0, 10));
  }

  /** A line that runs 3 east for each 4 north, on ground 300 m high. */
  @Test
  void theOriginThatARefusalGivesTakesAMapLineIntoTheDomain() throws IOException {
    StringBuilder sps = new StringBuilder();
    for (int n = 0; n < 3; n++) {
      sps.append(
          String.format(
              Locale.ROOT,
              "%s%10.2f%10.2f  1%22s%9.1f%10.1f%6.1f\n",
              n == 0 ? "S" : "R",
              1.0,
              n + 1.0,
              "",
              500_000 + 60.0 * n,
              6_100_000 + 80.0 * n,
              300.0));
    }
    sps.append("X     1       511      1.00      1.001    1    21      1.00      2.00      3.001");
    Files.writeString(folder.resolve("line.sps"), sps);
    String toml = edit(FROM_FILE, LINE, "geometry = ['line.sps']\n#");
    String origin = "origin = { easting = 500000, northing = 6100000 }";
    assertRefused(toml, folder, "does not run along its x", origin + " and azimuth = 36.8699");
    String turned = edit(toml, "#", origin + "\nazimuth = 36.8699\n#");
    assertRefused(turned, folder, "shot 1 (field record 5), source 1", "source_depth");

    SurveyShot deep = shots(turned, "6100000 }", "6100000, elevation = 320 }").get(0);
    assertThat(deep.centre()).isEqualTo(new Vec3(0, 0, 20));
    assertThat(receivers(deep).getLast().x()).isCloseTo(200, within(1e-5));
    SurveyShot towed = shots(turned, "#", "source_depth = 6\nreceiver_depth = 8").get(0);
    assertThat(List.of(towed.centre().z(), receivers(towed).getFirst().z()))
        .containsExactly(6.0, 8.0);

    SurveyShot in3D =
        shots(
                turned,
                "z = [",
                "y = [-200, 0]\nz = [",
                "36.8699",
                "90",
                "#",
                "source_depth = 6\nreceiver_depth = 8")
            .get(0);
    assertThat(receivers(in3D)).containsExactly(new Vec3(60, -80, 8), new Vec3(120, -160, 8));
  }

  @Test
  void anotherProgramsShotsOverMarmousi() {
    Path file = Outside.data("marmousi2/shots-acoustic.sgy");
    SurveyShots shots =
        shots(FROM_FILE, LINE, "geometry = '" + file + "'", "x = [0, 600]", "x = [0, 9980]");
    assertThat(shots.count()).isEqualTo(16);
    assertThat(shots.get(1).centre()).isEqualTo(new Vec3(1080, 0, 40));
    assertThat(receivers(shots.get(15))).hasSize(250).endsWith(new Vec3(9960, 0, 60));
  }
}
