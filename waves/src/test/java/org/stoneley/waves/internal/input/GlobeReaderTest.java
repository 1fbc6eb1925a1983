package org.stoneley.waves.internal.input;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.stoneley.base.Vec3;
import org.stoneley.earth.internal.planet.Planet;
import org.stoneley.formats.CentroidTest;
import org.stoneley.formats.Outside;
import org.stoneley.propagation.Receiver;
import org.stoneley.propagation.Source;
import org.stoneley.propagation.Wavelet;
import org.stoneley.propagation.internal.method.Accuracy;
import org.stoneley.propagation.internal.problem.Problem;
import org.stoneley.propagation.internal.run.Methods;

public class GlobeReaderTest {
  public static final String GLOBE =
      """
      [domain]
      shape = "globe"
      [time]
      duration = 1
      sample_interval = 0.004
      [model]
      earth = "prem"
      [[sources]]
      type = "moment"
      position = { latitude = 0, longitude = 90, depth = 1e5 }
      moment = { rr = 1e18, tt = 2e18, pp = 3e18, rt = 4e18, rp = 5e18, tp = 6e18 }
      wavelet = { type = "step", sigma = 50, delay = 0 }
      [[receivers]]
      name = "DRY"
      position = { latitude = 45, longitude = 90 }
      [[receivers]]
      name = "WET"
      position = { latitude = 0, longitude = -30, depth = 4e6 }
      """;

  private static final String FROM_FILES =
      GLOBE.substring(0, GLOBE.indexOf("type ="))
          + "file = \"CMTSOLUTION\"\n[[receivers]]\nfile = \"STATIONS\"\n";

  @TempDir Path directory;

  @Test
  void positionsAndTensorsTakeThePlanetsAxes() {
    Problem problem = Cases.parse(GLOBE).problem();
    Source.Moment m = (Source.Moment) problem.sources().getFirst();
    assertThat(m.position().minus(new Vec3(0, 6271e3, 0)).length()).isLessThan(1e-6);
    // Here up is y, south is -z and east is -x.
    assertThat(new double[] {m.yy(), m.zz(), m.xx(), m.yz(), m.xy(), m.xz()})
        .containsExactly(new double[] {1e18, 2e18, 3e18, -4e18, -5e18, 6e18}, within(1e4));
    assertThat(problem.traceNames()).containsExactly("DRY.vx", "DRY.vy", "DRY.vz", "WET.p");
    assertThat(problem.referenceFrequency()).isEqualTo(1);
    assertThatThrownBy(() -> Methods.plan("fd", problem, Accuracy.of(0.03)))
        .hasMessageContaining("fd cannot run this case: it is a globe");
  }

  @Test
  void filesGiveTheEventItsTimeAndTheStations() throws IOException {
    Files.writeString(directory.resolve("CMTSOLUTION"), CentroidTest.SOLUTION);
    Files.writeString(
        directory.resolve("STATIONS"),
        "AAK II 42.639 74.494 1645.0 30.0\nKIP IU 21.42 -158.0 110 0\nKIP G 21.5 -158.0 70 0\n");
    CaseFile file = Cases.parse(FROM_FILES, directory);
    Planet planet = (Planet) file.problem().model();
    assertThat(file.origin()).isEqualTo("2011-03-05T00:00:02.75Z");
    assertThat(file.problem().start()).isEqualTo(planet.position(-8.25, 120.5, 41500));
    assertThat(file.problem().sources().getFirst().wavelet())
        .isEqualTo(new Wavelet.Delayed(new Wavelet.Step(3 / Math.sqrt(6), 0), 0));
    assertThat(file.problem().receivers())
        .extracting(Receiver::name)
        .containsExactly("AAK", "IU.KIP", "G.KIP");
    assertThat(file.problem().receivers().getFirst().position())
        .isEqualTo(planet.position(42.639, 74.494, 30));
    String earlier =
        Cases.edit(
            FROM_FILES,
            "duration = 1",
            "duration = 100\norigin = \"2011-03-05\"",
            "\"CMTSOLUTION\"",
            "\"CMTSOLUTION\"\nwavelet = { type = \"step\", sigma = 20 }");
    assertThat(Cases.parse(earlier, directory).problem().sources().getFirst().wavelet().at(2.75))
        .isCloseTo(0.5, within(1e-12));

    Files.writeString(
        directory.resolve("CMTSOLUTION"),
        CentroidTest.SOLUTION
            + CentroidTest.SOLUTION.replace("TEST1", "TEST2").replace(" 41.5", " -1.5"));
    Cases.assertRefused(FROM_FILES, directory, "2 events: TEST1, TEST2");
    Cases.assertRefused(
        Cases.edit(FROM_FILES, "[[receivers]]", "event = \"all\"\n[[receivers]]"),
        directory,
        "TEST2",
        "above the ground");
    assertThat(
            Cases.parse(
                    Cases.edit(FROM_FILES, "[[receivers]]", "event = \"test1\"\n[[receivers]]"),
                    directory)
                .problem()
                .sources())
        .hasSize(1);
  }

  @Test
  void stationXmlAndALineGiveReceivers() {
    String more =
        "[[receivers]]\nfile = '%s'\n[[receivers]]\nline = { start = { latitude = 0, longitude = 170 }, end = { latitude = 0, longitude = -150 }, count = 3 }"
            .formatted(Outside.data("waveform-formats/IU_ANMO_BH.xml"));
    CaseFile file = Cases.parse(GLOBE + more);
    assertThat(file.resolved().at("/receivers/2/name").asString()).isEqualTo("ANMO");
    assertThat(file.resolved().at("/receivers/2/position/latitude").asDouble())
        .isCloseTo(34.946, within(1e-3));
    assertThat(file.resolved().at("/receivers/4/position").toString())
        .isEqualTo("{\"latitude\":0.0,\"longitude\":-170.0,\"depth\":0.0}");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          depth = 1e5    | depth = -10                  | above the ground
          depth = 1e5    | depth = 3e6                  | needs a solid
          depth = 4e6    | depth = 7e6                  | not above the centre
          latitude = 45  | latitude = 145               | is no place
          "prem"         | "perm"                       | Give ak135, iasp91, prem
          "prem"         | "prem";gravity = "full"      | gravity
          "prem"         | "prem";vs_to_vp = 2          | completes a 3D model
          "globe"        | "globe";z = [0, 1]           | has no sides
          """)
  void badInputIsRefusedWithItsCause(String from, String to, String cause) {
    Cases.assertRefused(Cases.edit(GLOBE, from, to.replace(';', '\n')), directory, cause);
  }
}
