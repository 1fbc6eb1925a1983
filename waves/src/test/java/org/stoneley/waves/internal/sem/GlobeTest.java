package org.stoneley.waves.internal.sem;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.DoubleUnaryOperator;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.stoneley.earth.internal.Material;
import org.stoneley.earth.internal.Vec3;
import org.stoneley.earth.internal.planet.Planet;
import org.stoneley.formats.BadInputException;
import org.stoneley.waves.internal.input.CaseFile;
import org.stoneley.waves.internal.method.Accuracy;
import org.stoneley.waves.internal.problem.Problem;
import org.stoneley.waves.internal.sem.mesh.CubedSphere;
import org.stoneley.waves.internal.sem.mesh.Filling;
import org.stoneley.waves.internal.sem.mesh.Geometry;
import org.stoneley.waves.internal.sem.mesh.HexMesh;
import org.stoneley.waves.internal.sem.mesh.Topology;
import org.stoneley.waves.internal.sem.physics.Setting;
import org.stoneley.waves.internal.sem.plan.Planner;

/** The cubed sphere, and waves in it. */
class GlobeTest {
  private static final double RADIUS = 6371e3;

  @TempDir Path directory;

  @Test
  void theMeshHasTheEarthsVolumeAndMassAndNoGap() {
    Problem problem = problem("earth = \"prem\"", 0, 90);
    Setting setting = Planner.plan(problem, Rig.fixed(630e3, 4, 1)).setting();
    HexMesh mesh = setting.mesh();
    Topology topology = new Topology(mesh);
    double volume = 0;
    double mass = 0;
    int outer = 0;
    for (int element = 0; element < mesh.elements(); element++) {
      Geometry geometry = setting.geometry(element);
      Material[] materials = setting.materials(element);
      for (int node = 0; node < materials.length; node++) {
        double share = geometry.frame(node).jacobian() * setting.basis().volume(node);
        volume += share;
        mass += share * materials[node].density();
      }
      for (int face = 0; face < 6; face++) {
        int other = topology.neighbour(element, face);
        Geometry across = setting.geometry(other < 0 ? element : other);
        Vec3 place = geometry.position(setting.basis().face(face)[6]);
        if (other < 0) {
          outer++;
          assertThat(place.length()).isCloseTo(RADIUS, within(1e-3));
        } else {
          assertThat(
                  IntStream.range(0, materials.length)
                      .anyMatch(n -> across.position(n).minus(place).length() < 1e-3))
              .isTrue();
        }
      }
    }
    assertThat(outer)
        .isEqualTo(6 * Math.round(Math.pow(Math.PI / 4 * RADIUS / setting.length(), 2)));
    assertThat(volume).isCloseTo(4 * Math.PI / 3 * Math.pow(RADIUS, 3), withinPercentage(1e-3));
    assertThat(mass).isCloseTo(((Planet) problem.model()).mass(RADIUS), withinPercentage(1e-3));
  }

  /** The roots are those of {@code x j₂' = j₂}, and of {@code tan x = x / (1 - x² vp² / 4 vs²)}. */
  @Test
  void aUniformSphereRingsAtItsExactFrequencies() {
    Filling rock = new Filling.Uniform(Material.lossless(Math.sqrt(3), 1, 1000));
    List<CubedSphere.Tier> tiers =
        IntStream.range(0, 4)
            .mapToObj(n ->
                new CubedSphere.Tier(
                    1, 0, n / 4.0, (n + 1) / 4.0, n < 3 ? n : CubedSphere.NO_AXIS, rock))
            .toList();
    try (Rig rig = new Rig(new CubedSphere(4, tiers, 0.3), 4, 0.002)) {
      double twist = 2.5011326;
      DoubleUnaryOperator j2 = x -> (3 / (x * x) - 1) * Math.sin(x) / x - 3 * Math.cos(x) / (x * x);
      rig.set(p ->
          new Vec3(-p.y(), p.x(), 0)
              .times(
                  p.length() < 1e-3 ? 0 : j2.applyAsDouble(twist * p.length()) * p.z() / p.dot(p)));
      assertThat(frequency(rig, 0.002)).isCloseTo(twist, withinPercentage(0.02));
      double breath = 2.5634342;
      DoubleUnaryOperator j1 = x -> Math.sin(x) / (x * x) - Math.cos(x) / x;
      rig.set(p -> p.length() < 1e-3 ? p : p.unit().times(j1.applyAsDouble(breath * p.length())));
      assertThat(frequency(rig, 0.002)).isCloseTo(breath * Math.sqrt(3), withinPercentage(0.02));
    }
  }

  @Test
  void forceAndReceiverMayChangePlacesAcrossTheCore() throws IOException {
    Files.writeString(
        directory.resolve("toy.nd"),
        """
        0 10 5.5 4 900 300
        2900 13 7 5.5 900 300
        outer-core
        2900 8 0 10 5000 0
        4400 10 0 12 5000 0
        inner-core
        4400 11 4 12.5 500 100
        6371 11 4 13 500 100
        """);
    String model = "earth = \"toy.nd\"\nattenuation = true\ngravity = \"cowling\"";
    Accuracy coarse = Rig.fixed(2600e3, 4, 1);
    double[] there = Rig.along(Rig.run(problem(model, 10, 170), coarse), new Vec3(0, 0, 1));
    double[] back = Rig.along(Rig.run(problem(model, 170, 10), coarse), new Vec3(0, 0, 1));
    assertThat(Rig.misfit(there, back)).isLessThan(1e-3);
  }

  @Test
  void aPeriodTooShortIsRefusedWithTheRanksThatItWouldTake() {
    assertThatThrownBy(() -> Planner.plan(problem("earth = \"prem\"", 0, 90), Rig.fixed(5e3, 4, 1)))
        .isInstanceOf(BadInputException.class)
        .hasMessageContainingAll("a longer period", "ranks or more");
  }

  /** From the time that a mode takes from rest to its third zero. */
  private static double frequency(Rig rig, double step) {
    Vec3[] shape = rig.motion();
    double before = 1;
    for (int n = 10, zeros = 0; ; n += 10) {
      rig.run(10);
      Vec3[] now = rig.motion();
      double after = IntStream.range(0, now.length).mapToDouble(p -> now[p].dot(shape[p])).sum();
      if (before * after < 0 && ++zeros == 3) {
        // No momentum means rest half a step before the start.
        return 2.5 * Math.PI / (step * (n + 0.5 - 10 * after / (after - before)));
      }
      before = after;
    }
  }

  /** A downward force at one longitude, and a receiver at another. */
  private Problem problem(String model, double from, double to) {
    String toml =
        """
        [domain]
        shape = "globe"
        [time]
        duration = 3000
        sample_interval = 30
        [model]
        %s
        [[sources]]
        type = "force"
        position = { latitude = 20, longitude = %s, depth = 300e3 }
        force = [0, 0, 1e15]
        wavelet = { type = "ricker", frequency = 0.0015 }
        [[receivers]]
        position = { latitude = 20, longitude = %s, depth = 300e3 }
        """
            .formatted(model, from, to);
    return CaseFile.parse(toml, "globe.toml", directory).problem();
  }
}
