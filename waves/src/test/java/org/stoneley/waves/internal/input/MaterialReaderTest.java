package org.stoneley.waves.internal.input;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.stoneley.base.Vec3;
import org.stoneley.earth.internal.Anisotropy;
import org.stoneley.earth.internal.LayeredModel;
import org.stoneley.earth.internal.Material;
import org.stoneley.propagation.internal.fd.FiniteDifferences;
import org.stoneley.propagation.internal.problem.Feature;
import org.stoneley.propagation.internal.problem.Problem;

class MaterialReaderTest {
  private static final String ROCK = "vp = 3000\nvs = 1700";

  private static Material rock(String keys) {
    return ((LayeredModel) Cases.parse(Cases.edit(Cases.SEABED, ROCK, keys)).problem().model())
        .layers()
        .getLast();
  }

  @Test
  void theFormsOfTransverseIsotropyAgree() {
    Anisotropy thomsen =
        rock(ROCK + "\nepsilon = 0.22\ndelta = 0\ngamma = 0.105\ntilt = 30\nazimuth = 90")
            .anisotropy();
    double eta = (9e6 - 2 * 2.89e6) / (3600 * 3600.0 - 2 * 2.89e6);
    Anisotropy speeds =
        rock("vph = 3600\nvpv = 3000\nvsh = 1870\nvsv = 1700\ntilt = 30\nazimuth = 90\neta = "
                + eta)
            .anisotropy();
    List<String> constants = new ArrayList<>();
    for (int i = 0; i < 6; i++) {
      for (int j = i; j < 6; j++) {
        assertThat(speeds.c(i, j)).isCloseTo(thomsen.c(i, j), within(1.0));
        constants.add(Double.toString(thomsen.c(i, j)));
      }
    }
    assertThat(rock("stiffness = " + constants).anisotropy()).isEqualTo(thomsen);
    assertThat(thomsen.speeds(new Vec3(0, 0.5, Math.sqrt(0.75)), 2200))
        .containsExactly(new double[] {1700, 1700, 3000}, within(1e-3));
    assertThat(thomsen.speeds(new Vec3(1, 0, 0), 2200))
        .containsExactly(new double[] {1700, 1870, 3600}, within(1e-3));
    assertThat(thomsen.speeds(new Vec3(1, 0, 0), 2200)[2]).isCloseTo(3600, withinPercentage(0.1));
  }

  @Test
  void deltaGivesTheCurvatureOfPAboutTheAxis() {
    double angle = 0.01;
    double vp =
        rock(ROCK + "\ndelta = 0.15")
            .anisotropy()
            .speeds(new Vec3(Math.sin(angle), 0, Math.cos(angle)), 2200)[2];
    assertThat((vp / 3000 - 1) / (angle * angle)).isCloseTo(0.15, withinPercentage(0.1));
  }

  @Test
  void anIsotropicStiffnessKeepsItsSpeedsAndAGridTakesThomsensKeys() {
    Material given =
        rock(
            "tilt = 20\nstiffness = { units = \"GPa\", c11 = 19.8, c22 = 19.8, c33 = 19.8, c12 = 2.2, c13 = 2.2, c23 = 2.2, c44 = 8.8, c55 = 8.8, c66 = 8.8 }");
    assertThat(new double[] {given.vp(), given.vs()})
        .containsExactly(new double[] {3000, 2000}, within(1e-6));
    String keys = ROCK + "\nepsilon = 0.25\ntilt = 40";
    String grid =
        Cases.SEABED.replaceFirst(
            "(?s)\\[\\[model.*(?=density = 2200)",
            "[model.grid]\norigin = [0, 0, 0]\nspacing = [1, 1, 1]\n" + keys + "\n");
    Problem problem =
        Cases.parse(
                Cases.edit(grid, "\"pressure\"", "\"force\"", "amplitude = 1", "force = [0, 0, 1]"))
            .problem();
    assertThat(problem.model().at(new Vec3(5, 5, 5))).isEqualTo(rock(keys));
    assertThat(FiniteDifferences.obstacle(problem)).contains("its anisotropy is not VTI");
  }

  @Test
  void aFluidTakesBothLawsOfUltrasound() {
    String toml =
        Cases.edit(Cases.SEABED, "vp = 1500", "vp = 1500\nnonlinearity = 5.2\nabsorption = 0.75");
    Cases.assertRefused(toml, Path.of(""), "absorption_power", "missing");
    Problem problem = Cases.parse(toml + "[model]\nabsorption_power = 1.5").problem();
    assertThat(problem.model().at(problem.start()))
        .isEqualTo(Material.lossless(1500, 0, 1000).withUltrasound(5.2, 0.75));
    assertThat(problem.absorptionPower()).isEqualTo(1.5);
    assertThat(Feature.of(problem))
        .containsOnlyKeys(Feature.SOLID, Feature.NONLINEARITY, Feature.POWER_LAW);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          vp = 3000;vs = 1700;delta = -0.45       | not positive definite
          vp = 3000;vs = 1700;epsilon = -0.4      | not positive definite
          stiffness = { c11 = 1e10, c44 = 1e9 }   | not positive definite
          stiffness = { c11 = 19.8 }              | looks like GPa
          stiffness = { c21 = 1e9 }               | unknown key
          vp = 3000;epsilon = 0.1                 | only a solid
          vp = 3000;vs = 1700;tilt = 10           | has no axis
          vp = 3000;vph = 3100                    | give one form
          vp = 3000;vs = 1700;nonlinearity = 5    | a law of fluids
          vp = 3000;qp = 50;absorption = 1        | one of the two losses
          """)
  void whatNoMaterialCanBeIsRefused(String keys, String cause) {
    Cases.assertRefused(
        Cases.edit(Cases.SEABED, ROCK, keys.replace(';', '\n')),
        Path.of(""),
        "model.layers[2]",
        cause);
  }
}
