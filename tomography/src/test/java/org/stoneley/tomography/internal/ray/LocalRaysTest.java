package org.stoneley.tomography.internal.ray;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.DoubleStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.stoneley.base.Vec3;
import org.stoneley.earth.internal.globe.ReferenceEllipsoid;
import org.stoneley.earth.internal.globe.Sphere;
import org.stoneley.earth.internal.model.Layer;
import org.stoneley.earth.internal.model.Probe;
import org.stoneley.earth.internal.model.Profile;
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

  @Test
  void theTimeInEachLayerIsThatOfTheBentRay() throws IOException {
    Random random = new Random(4);
    ReferenceEllipsoid earth = ReferenceEllipsoid.SPHERE;
    int alike = 0;
    for (int model = 0; model < 10; model++) {
      RayMedium medium = medium(crust(random), earth);
      LocalRays rays = new LocalRays(medium);
      Tracer tracer = new Tracer(medium);
      Probe probe = new Probe(medium.model());
      for (int n = 0; n < 20; n++) {
        Vec3 source = earth.point(0, 0, random.nextDouble(30));
        Vec3 station = earth.point(0, Math.pow(10, random.nextDouble(-2, 0.4)), 0);
        double time =
            rays.time(Synthetic.phase("P"), rays.end(source), rays.end(station), new double[3]);
        double[] gaps = new double[medium.model().layers().size()];
        rays.sample((_, layer, seconds) -> gaps[layer] += seconds);
        assertThat(DoubleStream.of(gaps).sum()).isCloseTo(time, within(1e-3 * time));
        tracer
            .trace(Synthetic.phase("P"), source, station)
            .ray()
            .sample((point, layer, wave, length) ->
                gaps[layer] -= length * probe.at(point).slowness(layer, wave));
        alike += DoubleStream.of(gaps).allMatch(gap -> Math.abs(gap) < 0.01 * time) ? 1 : 0;
      }
    }
    // Where two branches tie, each method may take another.
    assertThat(alike).isGreaterThan(195);
  }

  /** The radial average has other first arrivals than the north, where these rays lie. */
  @Test
  void inA3dStackOfThinLayersTheFirstBranchIsStillFound() throws IOException {
    Random random = new Random(5);
    ReferenceEllipsoid earth = ReferenceEllipsoid.SPHERE;
    StringBuilder usual = new StringBuilder();
    StringBuilder northern = new StringBuilder();
    for (int top = 0; top < 30; top += 2) {
      double vp = 4.5 + 0.08 * top;
      double own = vp * random.nextDouble(0.97, 1.03);
      usual.append(row(top, vp)).append(row(top + 2, vp));
      northern.append(row(top, own)).append(row(top + 2, own));
    }
    String mantle = row(30, 8) + row(90, 8.1);
    TessellatedModel south = medium(usual + mantle, earth).model();
    RayMedium north = medium(northern + mantle, earth);
    List<Layer> layers = new ArrayList<>();
    for (Layer layer : south.layers()) {
      Profile own = north.model().layers().get(layers.size()).profiles().getFirst();
      layers.add(
          Layer.of(
              layer.name(),
              layer.tessellation(),
              u -> u.z() > 0.4 ? own : layer.profiles().getFirst()));
    }
    Tracer tracer = new Tracer(new RayMedium(new TessellatedModel("3D", earth, layers)));
    LocalRays rays = new LocalRays(north);
    for (int n = 0; n < 100; n++) {
      Vec3 source = earth.point(80, 0, random.nextDouble(15));
      Vec3 station = earth.point(80 + random.nextDouble(1.2), 0, 0);
      assertThat(tracer.trace(Synthetic.phase("P"), source, station).ray().time())
          .isCloseTo(
              rays.time(Synthetic.phase("P"), rays.end(source), rays.end(station), new double[3]),
              within(0.003));
    }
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
