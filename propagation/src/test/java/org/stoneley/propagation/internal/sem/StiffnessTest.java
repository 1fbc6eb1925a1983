package org.stoneley.propagation.internal.sem;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import com.sun.management.ThreadMXBean;
import java.lang.management.ManagementFactory;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.stoneley.base.Vec3;
import org.stoneley.compute.internal.Backend;
import org.stoneley.compute.internal.Program;
import org.stoneley.compute.internal.backends.Backends;
import org.stoneley.compute.internal.kernel.Box;
import org.stoneley.compute.internal.kernel.Shape;
import org.stoneley.earth.internal.Material;
import org.stoneley.formats.BadInputException;
import org.stoneley.parallel.Communicator;
import org.stoneley.propagation.internal.method.Fields;
import org.stoneley.propagation.internal.sem.mesh.BoxMesh;
import org.stoneley.propagation.internal.sem.mesh.DoublingLayers;
import org.stoneley.propagation.internal.sem.mesh.ElementGeometry;
import org.stoneley.propagation.internal.sem.mesh.GllBasis;
import org.stoneley.propagation.internal.sem.mesh.HexMesh;
import org.stoneley.propagation.internal.sem.mesh.MappedMesh;
import org.stoneley.propagation.internal.sem.mesh.Quality;
import org.stoneley.propagation.internal.sem.mesh.RegionMaterial;
import org.stoneley.propagation.internal.sem.mesh.Topology;
import org.stoneley.propagation.internal.sem.part.MeshPartition;
import org.stoneley.propagation.internal.sem.part.Points;
import org.stoneley.propagation.internal.sem.part.SemRegion;
import org.stoneley.propagation.internal.sem.physics.SemDiscretization;
import org.stoneley.propagation.internal.verify.StandingStrain;

class StiffnessTest {
  private static final RegionMaterial ROCK = new RegionMaterial.Uniform(Material.lossless(3, 1, 1));

  /** A sheared box of volume 24, whose elements double in width on the way down. */
  private static final HexMesh MESH =
      new MappedMesh(
          new BoxMesh(
              new BoxMesh.Span(0, 1.0 / 6, 6),
              new BoxMesh.Span(0, 0.25, 4),
              IntStream.range(0, 3)
                  .mapToObj(n ->
                      new BoxMesh.Tier(
                          BoxMesh.Level.flat(0),
                          BoxMesh.Level.flat(1),
                          n / 3.0,
                          (n + 1) / 3.0,
                          List.of(
                                  DoublingLayers.Kind.PLAIN,
                                  DoublingLayers.Kind.HALVE_X,
                                  DoublingLayers.Kind.HALVE_Y)
                              .get(n),
                          ROCK))
                  .toList()),
          p -> new Vec3(2 * p.x() + p.z(), 3 * p.y() - p.z(), 4 * p.z()));

  @ParameterizedTest
  @ValueSource(ints = {1, 4, 12})
  void theBasisIntegratesAndDifferentiatesPolynomials(int degree) {
    GllBasis basis = new GllBasis(degree);
    double integral = 0;
    for (int i = 0; i <= degree; i++) {
      integral += basis.weight(i) * Math.pow(basis.point(i) + 1, 2 * degree - 1);
      double slope = 0;
      for (int l = 0; l <= degree; l++) {
        slope += basis.derivative(i, l) * Math.pow(basis.point(l), degree);
      }
      assertThat(slope).isCloseTo(degree * Math.pow(basis.point(i), degree - 1), within(1e-11));
    }
    assertThat(integral).isCloseTo(Math.pow(4, degree) / (2 * degree), withinPercentage(1e-10));
  }

  @Test
  void aBoxTakesEightColours() {
    try (Backend backend = Backends.open("interpreter", 1)) {
      assertThat(new StandingStrain(2, 4).kernel(backend).colours()).hasSize(9);
    }
  }

  @Test
  void elementsShareAPointExactlyWhereTheirNodesMeet() {
    MeshPartition partition = partition();
    Points points = new Points(partition, false, 0, false);
    Map<List<Long>, Integer> byPlace = new HashMap<>();
    for (int element = 0; element < MESH.elements(); element++) {
      ElementGeometry geometry = partition.discretization().geometry(element);
      int[] own = points.of(element);
      for (int node = 0; node < own.length; node++) {
        Vec3 at = geometry.position(node);
        List<Long> place =
            IntStream.range(0, 3).mapToObj(d -> Math.round(at.get(d) * 12345.6)).toList();
        assertThat(byPlace.put(place, own[node])).isIn(null, own[node]);
      }
    }
    assertThat(Set.copyOf(byPlace.values())).hasSize(byPlace.size()).hasSize(points.count());
  }

  /** With λ = 7 and μ = 1, twice the energy is {@code (λ (tr e)² + 2 μ e:e)} times the volume. */
  @Test
  void aUniformStrainHasItsEnergyAndARigidMotionHasNone() {
    assertThat(work(p -> new Vec3(p.x() + 2 * p.y(), 3 * p.y(), p.x() - p.z())))
        .isCloseTo(24 * (7 * 9 + 2 * (11 + 2 + 0.5)), withinPercentage(1e-3));
    assertThat(work(p -> new Vec3(1 - p.y(), p.x() + 2 * p.z(), -2 * p.y())))
        .isCloseTo(0, within(1e-3));
  }

  @Test
  void theForcesOfAWaveConvergeWithTheDegreeAndTheMesh() {
    double coarse = misfit(3, 3);
    assertThat(misfit(3, 6)).isLessThan(coarse / 3.5);
    assertThat(misfit(6, 3)).isLessThan(1e-4).isLessThan(coarse / 100);
  }

  @ParameterizedTest
  @ValueSource(ints = {2, 4, 12})
  void theCpuGivesTheInterpretersBitsAndAllocatesNothing(int degree) {
    StandingStrain strain = new StandingStrain(degree, degree > 4 ? 2 : 3);
    ThreadMXBean threads = ManagementFactory.getPlatformMXBean(ThreadMXBean.class);
    try (Backend cpu = Backends.open("cpu", 3);
        Backend interpreter = Backends.open("interpreter", 1)) {
      assertThat(Arrays.deepEquals(strain.forces(cpu), strain.forces(interpreter))).isTrue();
      Program program = cpu.compile(List.of(List.of(strain.kernel(cpu))));
      long least = Long.MAX_VALUE;
      for (int step = 0; step < 8; step++) {
        long before = threads.getCurrentThreadAllocatedBytes();
        program.run(step, 1);
        least = Math.min(least, threads.getCurrentThreadAllocatedBytes() - before);
      }
      assertThat(least).isZero();
    }
  }

  @Test
  void aFoldedElementIsRefused() {
    assertThatThrownBy(() -> Quality.of(new MappedMesh(BoxMesh.cube(1, ROCK), p -> p.times(-1))))
        .isInstanceOf(BadInputException.class)
        .hasMessageContaining("element 1 is inverted at [0, 0, 0] m");
  }

  private static MeshPartition partition() {
    SemDiscretization discretization = SemDiscretization.plain(MESH, 4);
    return new MeshPartition(discretization, new Topology(MESH), 1);
  }

  private static double misfit(int degree, int side) {
    StandingStrain strain = new StandingStrain(degree, side);
    try (Backend backend = Backends.open("interpreter", 1)) {
      return strain.misfit(strain.forces(backend));
    }
  }

  /** {@code u K u}. */
  private static double work(UnaryOperator<Vec3> motion) {
    MeshPartition partition = partition();
    try (Backend backend = Backends.open("interpreter", 1);
        SemRegion region = new SemRegion(partition, false, false, backend, Communicator.alone())) {
      Box box = Shape.points(region.points().count()).box();
      float[][] u = new float[3][(int) box.points()];
      for (int element = 0; element < MESH.elements(); element++) {
        ElementGeometry geometry = partition.discretization().geometry(element);
        int[] own = region.points().of(element);
        for (int n = 0; n < 3 * own.length; n++) {
          u[n % 3][own[n / 3]] = (float) motion.apply(geometry.position(n / 3)).get(n % 3);
        }
      }
      for (int c = 0; c < 3; c++) {
        region.medium().motion().get(c).write(box, u[c]);
      }
      backend.compile(List.of(region.inner())).run(0, 1);
      double work = 0;
      for (int c = 0; c < 3; c++) {
        float[] force = Fields.read(region.medium().force().get(c));
        for (int point = 0; point < force.length; point++) {
          work -= (double) u[c][point] * force[point];
        }
      }
      return work;
    }
  }
}
