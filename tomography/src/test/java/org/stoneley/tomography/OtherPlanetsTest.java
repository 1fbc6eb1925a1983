package org.stoneley.tomography;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;
import static org.stoneley.tomography.FirstArrivalTest.fault;
import static org.stoneley.tomography.FirstArrivalTest.times;

import edu.sc.seis.TauP.VelocityModel;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.stoneley.earth.internal.globe.ReferenceEllipsoid;
import org.stoneley.earth.internal.radial.RadialFiles;
import org.stoneley.formats.BadInputException;
import org.stoneley.formats.Outside;
import org.stoneley.parallel.task.Tasks;
import org.stoneley.tomography.internal.locate.EventLocator;
import org.stoneley.tomography.internal.locate.Solution;
import org.stoneley.tomography.internal.picks.Position;

/** Tables that reach their own centres, and the figures that models keep. */
class OtherPlanetsTest {
  private static final Path MARS = fault("table-of-another-planet/mars.nd");

  @TempDir Path folder;

  /** The times are those of ObsPy's TauP. */
  @Test
  void marsHasItsOwnRadiusAndCore() {
    Model mars = Model.read(MARS.toString());
    assertThat(times("table-of-another-planet/picks.csv", mars)[0])
        .isCloseTo(223.207, within(0.01));
    assertThat(mars.warnings()).isEmpty();
    Place source = new Place(45, 0, 0);
    assertThat(mars.trace("PcP", source, source).orElseThrow().seconds())
        .isCloseTo(2 * (1 / 2.9 + 79 / 5.4 + 1470 * Math.log(10.6 / 8.4) / 2.2), within(0.01));
    assertThatThrownBy(() -> mars.vp(new Place(0, 0, 4000)))
        .hasMessageContaining("past the centre");
    assertThatThrownBy(() -> mars.underCrust1(folder)).hasMessageContaining("the Earth's crust");
    assertThatThrownBy(() -> RadialFiles.readWhole(MARS))
        .isInstanceOf(BadInputException.class)
        .hasMessageContaining("3389.5");
  }

  @Test
  void anEarthWithNoCoreIsPointedOut() throws IOException {
    String rows = "0 5.8 3.4\n35 6.5 3.8\n35 8 4.5\n%s 8 4.5\n";
    Path whole = Files.writeString(folder.resolve("whole.nd"), rows.formatted(6371));
    assertThat(Model.read(whole.toString()).warnings())
        .singleElement()
        .asString()
        .contains("whole.nd", "no core");
    Path top = Files.writeString(folder.resolve("top.nd"), rows.formatted(200));
    assertThat(Model.read(top.toString()).warnings()).isEmpty();
  }

  /** The times are those of ObsPy's TauP, whose rays cover 360° less the distance. */
  @ParameterizedTest
  @CsvSource({
    "PKIKP, 150, 524.24",
    "PKIKP, 170, 516.21",
    "PKIKP, 178, 515.07",
    "PKIKP, 179.9, 515.02",
    "PKIKP, 180, 515.02",
    "PKP, 160, 519.47",
    "SKIKS, 170, 823.32"
  })
  void theMoonsCoreBendsRaysPastTheAntipode(String phase, double degrees, double seconds)
      throws IOException {
    String rows =
        """
        0 1 0.5;1 1 0.5;1 3.2 1.8;15 3.2 1.8;15 5.5 3.2;40 5.5 3.2;mantle;40 7.7 4.4;238 7.7 4.4
        238 7.8 4.4;488 7.8 4.4;488 7.6 4.4;738 7.6 4.4;738 8.5 4.5;1257.1 8.5 4.5;1257.1 7.5 3.2
        1407.1 7.5 3.2;outer-core;1407.1 4.1 0;1497.1 4.1 0;inner-core;1497.1 4.3 2.3;1737.1 4.3 2.3
        """;
    Model moon =
        Model.read(
            Files.writeString(folder.resolve("moon.nd"), rows.replace(';', '\n')).toString());
    assertThat(
            moon.trace(phase, new Place(0, 0, 10), new Place(0, degrees, 0))
                .orElseThrow()
                .seconds())
        .isCloseTo(seconds, within(0.02));
  }

  @Test
  void aDensityMayBeNaN() {
    double chord =
        ReferenceEllipsoid.SPHERE
            .point(0, 0, 10)
            .minus(ReferenceEllipsoid.SPHERE.point(0, 1, 0))
            .length();
    assertThat(
            times(
                "tvel-nan-density/picks.csv",
                Model.readSpherical(fault("tvel-nan-density/nan.tvel").toString()))[0])
        .isCloseTo(chord / 6.2, within(1e-3));
  }

  @ParameterizedTest
  @CsvSource({
    "0 8 4.5;1737.1 8 4.5, 1737.1",
    "0 8 4.5;3389.5 8 4.5, 3389.5",
    "0 8 4.5;6378.137 8 4.5, 6378.137",
    "0 8 4.5;6370.98 8 4.5, 6371",
    "0 8 4.5;2900 13.5 7;2900 8 0;6051.8 10.5 0;6051.8 10.5 0, 6051.8",
    "0 8 4.5;4000 15 8;outer-core;4000 9 0;9000 13 0, 9000",
    "0 3.9 1.9;20 3.9 1.9;20 1.5 0;80 1.5 0;80 6 3.4;252 6 3.4, 252",
    "0 6 3.5;35 6 3.5;35 8 4.5;999 8 4.5, 6371",
    "0 6 3.5;5 6 3.5;5 3 0;6 3 0;6 6 3.5;40 7 4, 6371",
    "0 8 4.5;660 10.8 6;2000 12.8 6.9, 6371",
    "0 8 4.5;2891 13.7 7.3;outer-core;2891 8 0;5150 10.3 0, 6371",
    "0 6 0;35 6 0;35 8 0;1200 11.8 0, 6371",
    "0 3.9 2 1.3;40 4 2.1 1.3;40 5.5 3 2.4;470 6 3.3 2.5, 470",
    "0 3.9 2;40 4 2.1;40 5.5 3;470 6 3.3, 470",
    "0 6 3.4 2.8;30 6.5 3.6 2.9;30 8 4.5 3.3;150 8 4.5 3.3;150 7 3.5 7.8;263 7 3.5 7.8, 263",
    "0 5.5 3.2;40 6.5 3.8;40 7.7 4.4;1737.1 8 4.5, 1737.1",
    "0 4.5 2.5;1500 7 4, 1500",
    "0 5.8 3.4;35 6.5 3.8;35 8.04 4.48;2000 8.3 4.6, 6371",
    "0 5.8 3.4 2700;35 6.5 3.8 2900;35 8.04 4.48 3300;4000 8.04 4.48 3300, 6371",
    "0 6 3.5;35 6 3.5;35 8 4.5;660 10 5.6;660 10.8 6;2500 10.8 6, 6371",
    "0 6 3.5 1;35 6 3.5 1;35 8 4.5 1;300 8.6 4.7 1, 6371",
    "0 4 2.3;5 6 3.5;500 6 3.5, 6371",
    "0 5 2.9;120 6.9 4, 6371",
    "0 6 3.5;12 6 3.5 # stoneley: planet, 12",
    "0 8 4.5;9000 8 4.5 #Stoneley:Planet, 9000",
    "0 8 4.5;1737.1 8 4.5;# stoneley: earth, 6371"
  })
  void aTableIsAPlanetOrTheTopOfTheEarth(String rows, double radius) throws IOException {
    Path table = Files.writeString(folder.resolve("table.nd"), rows.replace(';', '\n'));
    assertThat(Model.read(table.toString()).predictor.medium().ellipsoid().radius())
        .isCloseTo(radius, within(1e-6));
  }

  @ParameterizedTest
  @CsvSource({
    "0 8 4.5 3;2000 8 4.5 3, 2000",
    "0 6 3.5 3;470 6 3.5 3, 470",
    "0 3.9 2 1.2;250 3.9 2 1.2, 250",
    "0 6 3.5 3;35 6 3.5 3;35 8 4.5 3;2000 9.5 5 3, 2000"
  })
  void anAmbiguousTableMustSayWhichItIs(String rows, double depth) throws Exception {
    String text = rows.replace(';', '\n');
    Path table = Files.writeString(folder.resolve("table.nd"), text);
    assertThatThrownBy(() -> RadialFiles.read(table))
        .hasMessageContainingAll("'# stoneley: planet'", "'# stoneley: earth'");
    Files.writeString(table, text + " # stoneley: eath\n");
    assertThatThrownBy(() -> RadialFiles.read(table)).hasMessageContaining("write '# stoneley");
    Files.writeString(table, text + " # stoneley: earth\n");
    assertThat(RadialFiles.read(table).radius()).isEqualTo(6371);
    Files.writeString(table, text + " # stoneley: planet\n");
    assertThat(RadialFiles.read(table).radius()).isEqualTo(depth);
    assertThat(VelocityModel.readNDFile(table.toFile()).getRadiusOfEarth()).isEqualTo(depth);
    Path tvel = Files.writeString(folder.resolve("table.tvel"), "P\nS\n" + Files.readString(table));
    assertThat(VelocityModel.readTVelFile(tvel.toFile()).getRadiusOfEarth()).isEqualTo(depth);
  }

  @Test
  void obspysModelsHaveObspysRadius() throws Exception {
    List<String> models =
        Outside.python(
            """
            import pathlib
            from obspy import taup
            from obspy.taup.velocity_model import VelocityModel
            for path in sorted(pathlib.Path(taup.__file__).parent.rglob("*")):
                if path.suffix in (".nd", ".tvel"):
                    print(VelocityModel.read_velocity_file(str(path)).radius_of_planet, path)
            """);
    assertThat(models)
        .hasSizeGreaterThan(20)
        .allSatisfy(line -> {
          String[] fields = line.split(" ", 2);
          Path file = Path.of(fields[1]);
          if (file.endsWith("fruit.nd")) {
            assertThatThrownBy(() -> RadialFiles.read(file)).hasMessageContaining("118 km/s");
          } else {
            // 1066b ends at 6370.98 km, which is taken as the Earth's radius, rounded.
            assertThat(RadialFiles.read(file).radius())
                .isCloseTo(Double.parseDouble(fields[0]), within(0.03));
          }
        });
  }

  @Test
  void raysInAUniformBallAreChords() throws IOException {
    Path table =
        Files.writeString(folder.resolve("moon.tvel"), "P\nS\n0 8 4.5 3\n1737.1 8 4.5 3\n");
    Path card =
        Files.writeString(
            folder.resolve("moon.card"),
            "Moon\n0 -1 1\n2 0 0\n0 3000 8000 4500 0 0 8000 4500 1\n1737100 3000 8000 4500 0 0 8000 4500 1\n");
    for (Path file : List.of(table, card)) {
      for (double degrees : new double[] {1, 60, 170, 180}) {
        assertThat(
                Model.read(file.toString())
                    .trace("P", new Place(90, 0, 0), new Place(90 - degrees, 0, 0))
                    .orElseThrow()
                    .seconds())
            .isCloseTo(2 * 1737.1 * Math.sin(Math.toRadians(degrees) / 2) / 8, within(0.005));
      }
    }
  }

  @Test
  void aMarsquakeDeeperThanAnyEarthquakeIsLocated() {
    Model mars = Model.read(MARS.toString());
    Random random = new Random(1);
    List<Position> sites = new ArrayList<>();
    for (int i = 0; i < 8; i++) {
      sites.add(new Position(random.nextDouble(-30, 40), random.nextDouble(0, 60), 0));
    }
    RandomEvents.Scene scene = new RandomEvents.Scene(new Position(12, 33, 900), sites);
    Solution found =
        new EventLocator(mars.predictor)
            .locate(
                scene.picks(mars, List.of("P", "S"), 0.1, 0, random),
                EventLocator.Request.ANYWHERE);
    assertThat(found.outcome()).isEqualTo(Solution.Outcome.OK);
    assertThat(scene.miss(found, mars.predictor.medium().ellipsoid())).isLessThan(0.05);
  }

  /** The picks fit the starting model, so the inverted one must give their times again. */
  @ParameterizedTest
  @CsvSource({
    "table-of-another-planet/mars.nd, false",
    "rays-thin-gradient/ramp.nd, false",
    "rays-below-fast-lid/crust.nd, true"
  })
  void anInvertedModelKeepsItsFigureAndItsRays(String table, boolean spherical) {
    Model start =
        spherical
            ? Model.readSpherical(fault(table).toString())
            : Model.read(fault(table).toString());
    Random random = new Random(1);
    List<Position> sites = new ArrayList<>();
    Map<Position, List<Position>> survey = new LinkedHashMap<>();
    for (int i = 0; i < 8; i++) {
      sites.add(new Position(random.nextDouble(1), random.nextDouble(1), 0));
      survey.put(
          new Position(random.nextDouble(1), random.nextDouble(1), random.nextDouble(20)), sites);
    }
    Path out = folder.resolve("model");
    try (Tasks tasks = Tasks.sequential()) {
      Picks picks =
          Picks.in(
              Synthetic.picks(
                  folder.resolve("picks.csv"), start.predictor.medium(), survey, 1e-3, tasks));
      Inversion.of(picks, start).iterations(1).damping(10).smoothing(10).run(out, tasks);
      Model stored = spherical ? Model.read(out.toString()) : Model.readSpherical(out.toString());
      assertThat(stored.predictor.medium().ellipsoid())
          .isEqualTo(start.predictor.medium().ellipsoid());
      assertThat(picks.predict(stored, tasks))
          .containsExactly(picks.predict(start, tasks), within(0.005));
    }
  }
}
