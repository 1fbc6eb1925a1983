package org.stoneley.waves.internal.sem;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import com.sun.management.ThreadMXBean;
import java.lang.management.ManagementFactory;
import java.util.Arrays;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.stoneley.compute.internal.Backend;
import org.stoneley.compute.internal.Program;
import org.stoneley.compute.internal.backends.Backends;
import org.stoneley.compute.internal.kernel.Colouring;
import org.stoneley.compute.internal.kernel.Field;
import org.stoneley.compute.internal.kernel.Shape;
import org.stoneley.earth.internal.Material;
import org.stoneley.earth.internal.Vec3;
import org.stoneley.waves.internal.verify.StandingStrain;

class StiffnessTest {
  /** A sheared box of volume 24. */
  private static final HexMesh MESH =
      HexMesh.box(
          new Lobatto(4), 3, 2, 4, p -> new Vec3(2 * p.x() + p.z(), 3 * p.y() - p.z(), 4 * p.z()));

  @ParameterizedTest
  @ValueSource(ints = {1, 4, 12})
  void theBasisIntegratesAndDifferentiatesPolynomials(int degree) {
    Lobatto basis = new Lobatto(degree);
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
    assertThat(new Colouring(MESH.numbering()).bounds()).hasSize(9);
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
    HexMesh mirrored = HexMesh.box(new Lobatto(2), 1, 1, 1, p -> p.times(-1));
    assertThatIllegalArgumentException()
        .isThrownBy(() -> mirrored.metrics(0))
        .withMessageContaining("folded");
  }

  private static double misfit(int degree, int side) {
    StandingStrain strain = new StandingStrain(degree, side);
    try (Backend backend = Backends.open("interpreter", 1)) {
      return strain.misfit(strain.forces(backend));
    }
  }

  /** {@code u K u}. */
  private static double work(UnaryOperator<Vec3> motion) {
    try (Backend backend = Backends.open("interpreter", 1)) {
      Shape shape = Shape.points(MESH.points());
      List<Field> fields =
          IntStream.range(0, 6).mapToObj(n -> backend.allocate("field" + n, shape)).toList();
      float[][] u = new float[3][(int) shape.box().points()];
      for (int c = 0; c < 3; c++) {
        for (int point = 0; point < MESH.points(); point++) {
          u[c][point] = (float) motion.apply(MESH.positions().apply(point)).get(c);
        }
        fields.get(c).write(shape.box(), u[c]);
      }
      Stiffness stiffness = new Stiffness(MESH, _ -> Material.lossless(3, 1, 1), backend);
      backend
          .compile(List.of(List.of(stiffness.kernel(fields.subList(0, 3), fields.subList(3, 6)))))
          .run(0, 1);
      double work = 0;
      float[] force = new float[u[0].length];
      for (int c = 0; c < 3; c++) {
        fields.get(3 + c).read(shape.box(), force);
        for (int point = 0; point < force.length; point++) {
          work -= (double) u[c][point] * force[point];
        }
      }
      return work;
    }
  }
}
