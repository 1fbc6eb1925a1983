package org.stoneley.tomography;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import java.util.stream.DoubleStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.stoneley.parallel.task.Tasks;

/** Tables with slow zones, ramps and thin layers. */
class FirstArrivalTest {
  @TempDir Path folder;

  static Path fault(String file) {
    return Path.of(
        System.getProperty("stoneley.root"), "tomography/src/test/resources/faults", file);
  }

  static double[] times(String picks, Model model) {
    try (Tasks tasks = Tasks.sequential()) {
      return Picks.in(fault(picks)).predict(model, tasks);
    }
  }

  /** The times are those of ObsPy's TauP. */
  @Test
  void aRayLeavesALayerWhoseSpeedFalls() {
    assertThat(
            times(
                "rays-below-fast-lid/picks.csv",
                Model.readSpherical(fault("rays-below-fast-lid/crust.nd").toString())))
        .containsExactly(new double[] {2.027, 2.365, 4.090, 1.461}, within(0.005));
  }

  /** TauP has no ray in this shadow, so the times are from brute force. */
  @Test
  void aHeadWaveRunsAlongAFastLid() {
    Crust lid =
        new Crust(
            List.of(
                new double[] {0, 6, 3.5},
                new double[] {30, 6, 3.5},
                new double[] {30, 8.1, 4.7},
                new double[] {120, 8, 4.4}),
            1);
    double[] times =
        times(
            "rays-below-fast-lid/picks-s.csv",
            Model.readSpherical(fault("rays-below-fast-lid/lid.nd").toString()));
    assertThat(times)
        .containsExactly(
            DoubleStream.of(0.5, 0.8, 2)
                .map(degrees -> lid.leastTime(2, 35, 0, Math.toRadians(degrees)))
                .toArray(),
            within(0.005))
        .containsExactly(new double[] {17.65, 25, 53}, within(0.4));
    assertThat(
            times(
                "rays-below-fast-lid/picks-s.csv",
                Model.read(fault("rays-below-fast-lid/lid.nd").toString())))
        .containsExactly(times, within(0.07));
  }

  @Test
  void aThinRampIsCrossedAsAStepIs() throws IOException {
    String picks = "rays-thin-gradient/picks.csv";
    assertThat(times(picks, Model.readSpherical(fault("rays-thin-gradient/ramp.nd").toString())))
        .containsExactly(new double[] {9.980, 1.549, 6.024}, within(0.003));
    for (String foot : List.of("5", "5.0001", "5.002", "5.01")) {
      String table =
          Files.readString(fault("rays-thin-gradient/step.nd")).replace("5 6.2", foot + " 6.2");
      assertThat(
              times(
                  picks,
                  Model.readSpherical(
                      Files.writeString(folder.resolve("step.nd"), table).toString())))
          .as(foot)
          .containsExactly(new double[] {9.907, 1.539, 5.994}, within(0.003));
    }
  }

  @Test
  void aMohoThatIsARampStillHasPn() throws IOException {
    Model model =
        Model.readSpherical(
            Files.writeString(
                    folder.resolve("moho.tvel"), "0 6 3.5\n30 6 3.5\n30.5 8 4.5\n300 8.6 4.7\n")
                .toString());
    Place source = new Place(0, 0, 10);
    Place station = new Place(0, 3, 0);
    double first = model.trace("P", source, station).orElseThrow().seconds();
    assertThat(model.trace("Pn", source, station).orElseThrow().seconds())
        .isCloseTo(first, within(1e-3));
    assertThat(model.trace("Pg", source, station).orElseThrow().seconds()).isGreaterThan(first);
  }

  /** A GeoTess file rounds each vertex's radii in its own way. */
  @Test
  void aRoughTableKeepsItsTimesAsAFileInThreeDimensions() throws IOException {
    Random random = new Random(3);
    Model table =
        Model.read(
            Files.writeString(folder.resolve("rough.nd"), Crust.random(random).nd()).toString());
    table.writeGeoTess(folder.resolve("rough.geotess"));
    Model stored = Model.read(folder.resolve("rough.geotess").toString());
    for (int i = 0; i < 100; i++) {
      Place source = new Place(random.nextDouble(-80, 80), 10, random.nextDouble(40));
      Place station =
          new Place(source.latitude(), 10 + random.nextDouble(2), -random.nextDouble(1));
      Ray ray = stored.trace("S", source, station).orElseThrow();
      assertThat(ray.seconds())
          .isCloseTo(table.trace("S", source, station).orElseThrow().seconds(), within(0.03));
      assertThat(ray.sensitivities().stream().mapToDouble(s -> s.slowness() * s.lengthKm()).sum())
          .isCloseTo(ray.seconds(), withinPercentage(0.2));
    }
  }

  /** The path of the ray in the table is one that the ray in the 3D model must match or beat. */
  @Test
  void bodiesInARoughCrustOnlyEverShortenItsPaths() throws IOException {
    RandomCrusts.withBodies(new Random(1), 60, folder);
  }

  @Test
  void randomCrustsMatchBruteForce() throws IOException {
    RandomCrusts.run(5, 2, false, folder);
  }

  @Test
  void aRandomCrustIsNoLaterThanTauP() throws IOException {
    RandomCrusts.run(1, 1, true, folder);
  }
}
