package org.stoneley.tomography.internal.ray;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.stoneley.base.Vec3;
import org.stoneley.earth.internal.globe.ReferenceEllipsoid;
import org.stoneley.earth.internal.globe.Sphere;
import org.stoneley.earth.internal.model.TessellatedModel;
import org.stoneley.earth.internal.radial.RadialFiles;
import org.stoneley.tomography.Synthetic;

/** The quick local arrivals against a closed form, and against bent rays in random crusts. */
class LocalRaysTest {
  @TempDir Path folder;

  private RayMedium medium(String table, ReferenceEllipsoid ellipsoid) throws IOException {
    Path file = Files.writeString(folder.resolve("crust.nd"), table);
    return new RayMedium(TessellatedModel.of(RadialFiles.read(file), ellipsoid));
  }

  @Test
  void inAUniformCrustTheTimeIsThatOfTheChord() throws IOException {
    ReferenceEllipsoid earth = ReferenceEllipsoid.WGS84;
    LocalRays rays = new LocalRays(medium("0 6 3.5\n90 6 3.5\n", earth));
    Random random = new Random(1);
    double[] moves = new double[3];
    for (int n = 0; n < 300; n++) {
      double latitude = random.nextDouble(-85, 85);
      double reach = Math.pow(10, random.nextDouble(-3, 0));
      Vec3 source = earth.point(latitude, 10, random.nextDouble(-1, 30));
      Vec3 station =
          earth.point(
              latitude + reach * random.nextDouble(-1, 1),
              10 + reach * random.nextDouble(),
              random.nextDouble(-2, 2));
      Vec3 chord = station.minus(source);
      assertThat(rays.time(Synthetic.phase("S"), rays.end(source), rays.end(station), moves))
          .isCloseTo(chord.length() / 3.5, within(1e-4 * chord.length() / 3.5));
      Vec3 pull = chord.unit().times(-1 / 3.5);
      assertThat(moves)
          .containsExactly(
              new double[] {
                pull.dot(
                    earth.point(latitude + 1e-4, 10, earth.depth(source)).minus(source).unit()),
                pull.dot(Sphere.east(source)),
                -pull.dot(source.unit())
              },
              within(1.2e-3));
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"P", "S", "Pg", "Sn"})
  void itAgreesWithBendingThroughLayersRampsAndSlowZones(String name) throws IOException {
    Random random = new Random(name.hashCode());
    ReferenceEllipsoid earth = ReferenceEllipsoid.WGS84;
    int served = 0;
    for (int model = 0; model < 15; model++) {
      RayMedium medium = medium(crust(random), earth);
      LocalRays rays = new LocalRays(medium);
      Tracer tracer = new Tracer(medium);
      for (int n = 0; n < 40; n++) {
        double latitude = random.nextDouble(-70, 70);
        double reach = Math.pow(10, random.nextDouble(-2, 0.55));
        Vec3 source = earth.point(latitude, 0, random.nextDouble(-0.5, 40));
        Vec3 station =
            earth.point(
                latitude + reach * random.nextDouble(-1, 1), reach, random.nextDouble(-1.5, 0.5));
        double time =
            rays.time(Synthetic.phase(name), rays.end(source), rays.end(station), new double[3]);
        if (!Double.isNaN(time)) {
          served++;
          TracedRay bent = tracer.trace(Synthetic.phase(name), source, station).ray();
          assertThat(time)
              .as("%s, %s", model, n)
              .isCloseTo(bent.time(), within(3e-4 + 2e-4 * time));
        }
      }
    }
    assertThat(served).isGreaterThan(name.length() == 1 ? 550 : 100);
  }

  private static String crust(Random random) {
    StringBuilder table = new StringBuilder();
    double depth = 0;
    double speed = random.nextDouble(2, 5);
    while (depth < 28) {
      table.append(row(depth, speed));
      depth += Math.pow(10, random.nextDouble(-0.7, 1));
      speed = Math.min(7.2, speed + (random.nextBoolean() ? 0 : random.nextDouble(-0.1, 0.6)));
      table.append(row(depth, speed));
      speed = Math.min(7.2, speed + random.nextDouble(-0.4, 0.9));
    }
    return table + row(depth, 8) + row(90, 8.1);
  }

  private static String row(double depth, double vp) {
    return depth + " " + vp + " " + vp / 1.75 + "\n";
  }
}
