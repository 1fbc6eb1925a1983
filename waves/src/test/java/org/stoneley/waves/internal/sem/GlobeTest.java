package org.stoneley.waves.internal.sem;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.function.DoubleUnaryOperator;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.stoneley.base.Vec3;
import org.stoneley.earth.internal.Material;
import org.stoneley.earth.internal.globe.Sphere;
import org.stoneley.earth.internal.planet.Planet;
import org.stoneley.formats.BadInputException;
import org.stoneley.propagation.internal.method.Accuracy;
import org.stoneley.propagation.internal.problem.Problem;
import org.stoneley.propagation.internal.sem.Rig;
import org.stoneley.propagation.internal.sem.mesh.CubedSphere;
import org.stoneley.propagation.internal.sem.mesh.ElementGeometry;
import org.stoneley.propagation.internal.sem.mesh.HexMesh;
import org.stoneley.propagation.internal.sem.mesh.RegionMaterial;
import org.stoneley.propagation.internal.sem.mesh.Topology;
import org.stoneley.propagation.internal.sem.physics.Coupling;
import org.stoneley.propagation.internal.sem.physics.Gravity;
import org.stoneley.propagation.internal.sem.physics.SemDiscretization;
import org.stoneley.propagation.internal.sem.plan.SemPlanner;
import org.stoneley.waves.Case;
import org.stoneley.waves.Misfit;
import org.stoneley.waves.Simulation;
import org.stoneley.waves.internal.input.CaseFile;

/** The cubed sphere, and waves in it. */
class GlobeTest {
  private static final double RADIUS = 6371e3;
  private static final String SHALLOW = "{ latitude = 20, longitude = 10, depth = 300e3 }";
  private static final String DEEP = "{ latitude = -35, longitude = 140, depth = 5300e3 }";

  @TempDir Path directory;

  @Test
  void theMeshHasTheEarthsVolumeAndMassAndNoGap() {
    Problem problem = problem("earth = \"prem\"", SHALLOW, DEEP);
    SemDiscretization discretization =
        SemPlanner.plan(problem, Rig.fixed(630e3, 4, 1)).discretization();
    HexMesh mesh = discretization.mesh();
    Topology topology = new Topology(mesh);
    double volume = 0;
    double mass = 0;
    int outer = 0;
    for (int element = 0; element < mesh.elements(); element++) {
      ElementGeometry geometry = discretization.geometry(element);
      Material[] materials = discretization.materials(element);
      for (int node = 0; node < materials.length; node++) {
        double share = geometry.frame(node).jacobian() * discretization.basis().volume(node);
        volume += share;
        mass += share * materials[node].density();
      }
      for (int face = 0; face < 6; face++) {
        int other = topology.neighbour(element, face);
        ElementGeometry across = discretization.geometry(other < 0 ? element : other);
        Vec3 place = geometry.position(discretization.basis().face(face)[6]);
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
        .isEqualTo(6 * Math.round(Math.pow(Math.PI / 4 * RADIUS / discretization.length(), 2)));
    assertThat(Coupling.faces(topology))
        .as("the core's two surfaces, below a doubling")
        .hasSizeLessThan(2 * outer);
    assertThat(volume).isCloseTo(4 * Math.PI / 3 * Math.pow(RADIUS, 3), withinPercentage(1e-3));
    assertThat(mass).isCloseTo(((Planet) problem.model()).mass(RADIUS), withinPercentage(1e-3));
  }

  @Test
  void theMeshTakesTheEllipsoidsShapeAndHasItsAnisotropyAboutTheVertical() {
    String toml = toml("earth = \"prem\"\nanisotropy = true\nattenuation = false", SHALLOW, DEEP);
    Problem problem = parse(toml.replace("[time]", "ellipticity = true\n[time]")).problem();
    SemDiscretization discretization =
        SemPlanner.plan(problem, Rig.fixed(2600e3, 4, 1)).discretization();
    int top = 0;
    for (int element = 0; element < discretization.mesh().elements(); element++) {
      Vec3 place = discretization.geometry(element).position(7);
      if (place.length() > RADIUS - 20e3) {
        top++;
        double ellipse =
            Math.hypot(Math.hypot(place.x(), place.y()) / 6378137, place.z() / 6356752);
        assertThat(ellipse).isCloseTo(1, within(1e-5));
        Material mantle = discretization.materials(element)[7 + 2 * 25];
        double[] upward = mantle.anisotropy().speeds(place.unit(), mantle.density());
        double[] level = mantle.anisotropy().speeds(Sphere.east(place), mantle.density());
        assertThat(upward[1]).isCloseTo(upward[0], withinPercentage(1e-4));
        assertThat(level[0]).isCloseTo(upward[0], withinPercentage(1e-4));
        assertThat(level[1] / level[0]).isBetween(1.01, 1.08);
      }
    }
    assertThat(top).isGreaterThanOrEqualTo(96);
  }

  /**
   * The roots are those of {@code x j₂' = j₂}, and of {@code tan x = x / (1 - x² vp² / 4 vs²)}.
   * Gravity leaves the twist alone, and takes g / r from the square of the breath's frequency.
   */
  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void aUniformSphereRingsAtItsExactFrequencies(boolean heavy) throws IOException {
    Files.writeString(directory.resolve("ball.nd"), "0 5.2 3 5.5\n6371 5.2 3 5.5\n");
    String model = "earth = \"ball.nd\"\nattenuation = false";
    Planet ball = (Planet) problem(model, SHALLOW, DEEP).model();
    RegionMaterial rock =
        new RegionMaterial.Uniform(Material.lossless(3000 * Math.sqrt(3), 3000, 5500));
    List<CubedSphere.Tier> tiers =
        IntStream.range(0, 4)
            .mapToObj(n ->
                new CubedSphere.Tier(
                    RADIUS, 0, n / 4.0, (n + 1) / 4.0, n < 3 ? n : CubedSphere.NO_AXIS, rock))
            .toList();
    HexMesh mesh = new CubedSphere(4, tiers, 0.3 * RADIUS);
    double step = 4;
    try (Rig rig = new Rig(mesh, 4, step, heavy ? new Gravity(ball) : null)) {
      double twist = 2.5011326 / RADIUS;
      DoubleUnaryOperator j2 = x -> (3 / (x * x) - 1) * Math.sin(x) / x - 3 * Math.cos(x) / (x * x);
      rig.set(p ->
          new Vec3(-p.y(), p.x(), 0)
              .times(
                  p.length() < 1e3 ? 0 : j2.applyAsDouble(twist * p.length()) * p.z() / p.dot(p)));
      assertThat(frequency(rig, step)).isCloseTo(3000 * twist, withinPercentage(0.02));
      double breath = 2.5634342 / RADIUS;
      DoubleUnaryOperator j1 = x -> Math.sin(x) / (x * x) - Math.cos(x) / x;
      rig.set(p ->
          p.length() < 1e3 ? p.times(0) : p.unit().times(j1.applyAsDouble(breath * p.length())));
      double square =
          3 * Math.pow(3000 * breath, 2) - (heavy ? 4 * Math.PI / 3 * 6.6743e-11 * 5500 : 0);
      assertThat(frequency(rig, step)).isCloseTo(Math.sqrt(square), withinPercentage(0.02));
    }
  }

  @Test
  void forceAndReceiverMayChangePlacesAcrossTheCore() throws IOException {
    Accuracy coarse = Rig.fixed(2600e3, 4, 1);
    float[][] there = Rig.run(problem(toy(), SHALLOW, DEEP), coarse);
    String back = toml(toy(), DEEP, SHALLOW).replace("[0, 0, 1e15]", "[1e15, 0, 0]");
    double[] north = Rig.along(there, new Vec3(1, 0, 0));
    double[] down = Rig.along(Rig.run(parse(back).problem(), coarse), new Vec3(0, 0, 1));
    assertThat(Arrays.stream(north).max().orElseThrow()).isPositive();
    assertThat(Rig.misfit(north, down)).isLessThan(1e-3);
  }

  @Test
  void fiveRanksAgreeWithOne() throws IOException {
    Case toy = Case.parse(toml(toy(), SHALLOW, DEEP).replace("= 3000", "= 1200"), directory);
    Simulation run = Simulation.of(toy).backend("cpu").threads(1).order(4).spacing(650e3);
    assertThat(Misfit.of(run.ranks(5).run(), run.run()).worst()).isLessThan(1e-4);
  }

  /** A mantle, a fluid core and a wide inner core, with attenuation and gravity. */
  private String toy() throws IOException {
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
    return "earth = \"toy.nd\"\nattenuation = true\ngravity = \"cowling\"";
  }

  @Test
  void aPeriodTooShortIsRefusedWithTheRanksThatItWouldTake() {
    assertThatThrownBy(
            () -> SemPlanner.plan(problem("earth = \"prem\"", SHALLOW, DEEP), Rig.fixed(5e3, 4, 1)))
        .isInstanceOf(BadInputException.class)
        .hasMessageContainingAll("a longer period", "ranks, each");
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

  private Problem problem(String model, String from, String to) {
    return parse(toml(model, from, to)).problem();
  }

  private CaseFile parse(String toml) {
    return CaseFile.parse(toml, "globe.toml", directory);
  }

  /** A downward force at one place, and a receiver at another. */
  private static String toml(String model, String from, String to) {
    return """
    [domain]
    shape = "globe"
    [time]
    duration = 3000
    sample_interval = 30
    [model]
    %s
    [[sources]]
    type = "force"
    position = %s
    force = [0, 0, 1e15]
    wavelet = { type = "ricker", frequency = 0.0015 }
    [[receivers]]
    position = %s
    """
        .formatted(model, from, to);
  }
}
