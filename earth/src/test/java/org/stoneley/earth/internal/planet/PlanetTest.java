package org.stoneley.earth.internal.planet;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.DoubleBinaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.stoneley.base.Vec3;
import org.stoneley.earth.internal.Material;
import org.stoneley.earth.internal.MaterialRules;
import org.stoneley.earth.internal.globe.ReferenceEllipsoid;
import org.stoneley.earth.internal.globe.Sphere;
import org.stoneley.earth.internal.radial.RadialFiles;
import org.stoneley.formats.BadInputException;
import org.stoneley.formats.Outside;
import org.stoneley.formats.internal.elevation.Heights;
import org.stoneley.formats.internal.netcdf.NetCdf;
import org.stoneley.formats.internal.netcdf.NetCdf.Variable;

class PlanetTest {
  private static final Planet.Options ROUND =
      new Planet.Options(true, true, ReferenceEllipsoid.SPHERE, null);

  @TempDir Path directory;
  private final List<String> warnings = new ArrayList<>();

  private Planets planets(Boolean anisotropy) {
    return new Planets(ROUND, Optional.ofNullable(anisotropy), warnings::add);
  }

  @Test
  void premHasItsMassGravityAndDiscontinuities() {
    Planet prem = planets(null).radial("prem");
    assertThat(prem.mass(prem.radius())).isCloseTo(5.975e24, withinPercentage(0.05));
    assertThat(prem.gravity(3480e3)).isCloseTo(10.69, within(0.01));
    assertThat(prem.shells().stream().mapToDouble(shell -> 6371 - shell.top() / 1000).toArray())
        .containsExactly(new double[] {5149.5, 2891, 670, 400, 220, 24.4, 15, 0}, within(1e-6));
    assertThat(prem.shells().stream().map(Shell::isCrust).filter(crust -> crust)).hasSize(2);
    Vec3 onTheCore = prem.position(12.3, 45.6, 2891e3);
    assertThat(prem.at(onTheCore).isFluid()).isTrue();
    assertThat(prem.in(2, onTheCore).vs()).isCloseTo(7264.66, within(0.01));
    assertThat(prem.at(prem.position(0, 0, 150e3)).qs()).isEqualTo(80);
    assertThat(warnings).isEmpty();
  }

  @Test
  void aCardAndThePolynomialsGivePremsAnisotropyAboutTheVertical() {
    Path card = Outside.data("prem-modes/prem_noocean.txt");
    for (Planet planet :
        List.of(planets(null).radial(card.toString()), planets(true).radial("prem"))) {
      Vec3 at = planet.position(35, -120, 80e3);
      Material rock = planet.at(at);
      assertThat(rock.anisotropy().speeds(at.unit(), rock.density()))
          .containsExactly(new double[] {4408.83, 4408.83, 7959.06}, within(0.2));
      assertThat(rock.anisotropy().speeds(Sphere.east(at), rock.density()))
          .containsExactly(new double[] {4408.83, 4561.9, 8150.0}, within(0.2));
      assertThat(planet.at(planet.position(0, 0, 300e3)).anisotropy()).isNull();
    }
    assertThat(planets(false).radial(card.toString()).isAnisotropic()).isFalse();
    assertThat(RadialFiles.frequency(card)).isEqualTo(1);
    assertThatThrownBy(() -> planets(true).radial("ak135"))
        .hasMessageContaining("has no anisotropy");
  }

  @Test
  void aModelWithNoQTakesPremsAndAnOceanIsFilled() throws IOException {
    Planet ak135 = planets(null).radial("ak135");
    assertThat(
            Stream.of(10e3, 150e3, 1000e3, 6000e3)
                .map(depth -> ak135.at(ak135.position(0, 0, depth)).qs()))
        .containsExactly(600.0, 80.0, 312.0, 85.0);
    Planet wet =
        planets(null)
            .radial(
                table(
                    "0 1.45 0 1.02 500 0\n3 1.45 0 1.02 500 0\n3 8 4.5 3.3 500 200\n6371 8 4.5 3.3 500 200"));
    assertThat(wet.at(wet.position(0, 0, 0)).vs()).isEqualTo(4500);
    assertThat(warnings)
        .satisfiesExactly(
            w -> assertThat(w).contains("takes PREM's"),
            w -> assertThat(w).contains("oceans are left out"));
  }

  @ParameterizedTest
  @CsvSource({
    "0 8 4.5 3.3;2891 13 7 5.5, stops at a depth of 2891 km",
    "0 8 4.5;6371 8 4.5, lacks a density",
    "0 8 4.5 3;3000 8 0 3;6371 8 0 3, fades into a fluid"
  })
  void aTableThatCannotBeShakenIsRefused(String rows, String cause) throws IOException {
    String name = table(rows.replace(';', '\n'));
    assertThatThrownBy(() -> planets(null).radial(name))
        .isInstanceOf(BadInputException.class)
        .hasMessageContaining(cause);
  }

  private String table(String rows) throws IOException {
    return Files.writeString(directory.resolve("m.nd"), rows).toString();
  }

  @Test
  void aModelOfPAloneScalesTheRest() {
    float[] block = new float[27];
    Arrays.fill(block, 2);
    Path file = directory.resolve("block.nc");
    new NetCdf(
            Map.of(),
            List.of(
                new Variable(
                    "depth",
                    List.of("depth"),
                    Map.of("units", "km"),
                    new float[] {800, 1000, 1200}),
                new Variable("latitude", List.of("latitude"), Map.of(), new float[] {0, 10, 20}),
                new Variable("longitude", List.of("longitude"), Map.of(), new float[] {30, 40, 50}),
                new Variable(
                    "dvp", List.of("depth", "latitude", "longitude"), Map.of("units", "%"), block)))
        .write(file);
    Planet lateral = planets(null).lateral(file.toString(), null, null, new Scaling(2, 0.3));
    Planet ak135 = planets(null).radial("ak135");
    assertThat(lateral.shells()).hasSameSizeAs(ak135.shells());
    for (double depth : new double[] {0, 30e3, 1000e3, 4000e3, 6000e3}) {
      for (double longitude : new double[] {40, -100}) {
        Material own = lateral.at(lateral.position(10, longitude, depth));
        Material plain = ak135.at(ak135.position(10, longitude, depth));
        double p = depth == 1000e3 && longitude == 40 ? 1.02 : 1;
        // Where vs gains more than vp, the table's Qp would give compression energy.
        double qp =
            Math.min(
                plain.qp(),
                own.isFluid()
                    ? plain.qp()
                    : 0.75 * Math.pow(plain.vp() / plain.vs() / p, 2) * plain.qs());
        assertThat(new double[] {own.vp(), own.vs(), own.density(), own.qp()})
            .containsExactly(
                new double[] {
                  p * plain.vp(), p * p * plain.vs(), Math.pow(p, 0.6) * plain.density(), qp
                },
                within(0.5));
      }
    }
  }

  @Test
  void crust1MovesTheMoho() {
    Planet planet = planets(null).lateral("prem", Outside.data("crust1"), null, Scaling.USUAL);
    assertThat(planet.at(planet.position(33, 88, 50e3)).vp())
        .as("under Tibet")
        .isBetween(6000.0, 7500.0);
    assertThat(planet.at(planet.position(0, -140, 20e3)).vp())
        .as("under the Pacific")
        .isGreaterThan(7900);
    assertThat(planet.at(planet.position(0.5, -139.5, 1500)).vs())
        .as("where 4 km of water lie on 500 m of mud")
        .isGreaterThan(2000);
    assertThat(Sphere.spread(500))
        .allMatch(up ->
            MaterialRules.fault(planet.at(up.times(6369e3))).isEmpty()
                && planet.at(up.times(6371e3)).vs() > 0);
  }

  @Test
  void ellipticityAndTopographyMoveTheSurfaceAndFadeWithDepth() {
    DoubleBinaryOperator hills =
        (latitude, longitude) ->
            3000 * Math.cos(Math.toRadians(latitude)) * Math.sin(Math.toRadians(longitude + 20));
    double[] heights =
        IntStream.range(0, 36 * 72)
            .mapToDouble(
                n -> hills.applyAsDouble(-87.5 + 5 * Math.floorDiv(n, 72), 2.5 + 5 * (n % 72)))
            .toArray();
    Topography topography =
        new Topography(
            new Heights(
                new Heights.Line(-87.5, 5, 36),
                new Heights.Line(2.5, 5, 72),
                heights,
                Heights.Axes.GEOGRAPHIC,
                Heights.Sense.UP),
            1);
    Planet planet =
        new Planets(
                new Planet.Options(false, false, ReferenceEllipsoid.WGS84, topography),
                Optional.empty(),
                warnings::add)
            .radial("prem");
    for (double longitude : new double[] {-180, -0.01, 1, 179}) {
      assertThat(planet.deformed(planet.position(0, longitude, 0)).length())
          .isCloseTo(6378137 + hills.applyAsDouble(0, longitude), within(1.0));
      assertThat(planet.deformed(planet.position(90, longitude, 0)).length())
          .isCloseTo(6356752.3, within(1.0));
    }
    // A mean over 45° keeps sin x / x of this wave, with x half of that.
    assertThat(planet.smoothedOver(5004e3).deformed(planet.position(0, 70, 0)).length())
        .isCloseTo(
            6378137 + 3000 * Math.pow(Math.sin(Math.PI / 8) / (Math.PI / 8), 2), within(40.0));
    assertThat(planet.deformed(planet.position(0, 70, 300e3)).length())
        .isCloseTo(planet.deformed(planet.position(0, 250, 300e3)).length(), within(1e-6));
  }

  /** The times are TauP's. */
  @ParameterizedTest
  @CsvSource({
    "0, P, 50, 535.99",
    "600, P, 5, 92.79",
    "600, S, 70, 1116.16",
    "100, PP, 120, 1204.32",
    "100, SS, 100, 1914.91",
    "300, ScS, 30, 944.45",
    "300, SKS, 110, 1445.15",
    "10, PKP, 170, 1207.88"
  })
  void arrivalsAreThoseOfRayTheory(double depth, String phase, double distance, double seconds) {
    assertThat(new Arrivals(planets(null).radial("ak135"), 1000 * depth).time(phase, distance))
        .isCloseTo(seconds, within(0.15));
  }
}
