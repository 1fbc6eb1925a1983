package org.stoneley.propagation.internal.dg;

import static org.assertj.core.api.Assertions.assertThat;

import com.sun.management.ThreadMXBean;
import java.lang.management.ManagementFactory;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import org.apache.commons.math3.linear.CholeskyDecomposition;
import org.apache.commons.math3.linear.MatrixUtils;
import org.apache.commons.math3.linear.RealMatrix;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.stoneley.base.Plane;
import org.stoneley.base.Vec3;
import org.stoneley.compute.internal.Backend;
import org.stoneley.compute.internal.backends.Backends;
import org.stoneley.earth.internal.LayeredModel;
import org.stoneley.earth.internal.Material;
import org.stoneley.propagation.internal.dg.mesh.DgMesher;
import org.stoneley.propagation.internal.dg.mesh.Slabs;
import org.stoneley.propagation.internal.dg.mesh.TetMesh;
import org.stoneley.propagation.internal.dg.solve.DgDiscretization;
import org.stoneley.propagation.internal.dg.solve.DgPml;
import org.stoneley.propagation.internal.dg.solve.DgSolver;
import org.stoneley.propagation.internal.dg.solve.TetBasis;
import org.stoneley.propagation.internal.dg.solve.TimeStepLevels;
import org.stoneley.propagation.internal.method.Solver;

/** The discretisation itself, in boxes with no source. */
class CavityTest {
  private static final double K = Math.PI / Cavity.SIDE;
  private static final double OMEGA = Math.sqrt(3) * K * Cavity.WATER.vp();
  private static final Slabs BARE = Slabs.none(Cavity.BOX);

  private static final LayeredModel AIR_ON_WATER =
      new LayeredModel(
          List.of(Material.lossless(340, 0, 1.2), Cavity.WATER),
          List.of(new Plane(new Vec3(500, 500, 450), new Vec3(0.2, -0.1, 1).unit())));

  @ParameterizedTest
  @ValueSource(ints = {1, 2, 3, 4})
  void aModeConvergesAtTheDegreePlusOne(int degree) {
    double[] errors =
        IntStream.of(3, 6)
            .mapToObj(
                cubes -> Cavity.closed(Cavity.mesh(Cavity.UNIFORM, Cavity.SIDE / cubes, BARE)))
            .mapToDouble(mesh -> errorOfMode(Cavity.singleRate(mesh, degree, 0.8 / OMEGA)))
            .toArray();
    double order = Math.log(errors[0] / errors[1]) / Math.log(2);
    System.out.printf(
        "degree %d: errors %.2e and %.2e, order %.2f%n", degree, errors[0], errors[1], order);
    assertThat(order).isBetween(degree + 0.8, degree + 1.6);
  }

  @Test
  void theHighestDegreeResolvesAModeOnTwelveCellsAndItsWarmStepsAllocateNothing() {
    TetMesh mesh = Cavity.closed(Cavity.mesh(Cavity.UNIFORM, Cavity.SIDE, BARE));
    DgDiscretization discretization = Cavity.singleRate(mesh, TetBasis.HIGHEST_DEGREE, 0.8 / OMEGA);
    assertThat(errorOfMode(discretization)).isLessThan(1e-3);
    ThreadMXBean threads = ManagementFactory.getPlatformMXBean(ThreadMXBean.class);
    try (Backend cpu = Backends.open("cpu", 1)) {
      Solver solver = Cavity.solver(cpu, discretization);
      // The least of several runs: the JVM may allocate in one as it swaps compiled code.
      IntUnaryOperator allocated =
          steps -> {
            long least = Long.MAX_VALUE;
            for (int run = 0; run < 5; run++) {
              long before = threads.getCurrentThreadAllocatedBytes();
              Cavity.run(solver, steps);
              least = Math.min(least, threads.getCurrentThreadAllocatedBytes() - before);
            }
            return (int) least;
          };
      int one = allocated.applyAsInt(1);
      assertThat(allocated.applyAsInt(Solver.MAX_BATCH)).isLessThanOrEqualTo(one);
    }
  }

  /** The symmetric part of the whole operator has no positive eigenvalue, so no state gains. */
  @ParameterizedTest
  @CsvSource({"1, true", "2, true", "2, false"})
  void theSemiDiscreteEnergyNeverGrows(int degree, boolean closed) {
    TetMesh open = Cavity.mesh(AIR_ON_WATER, 1.5 * Cavity.SIDE, BARE);
    DgDiscretization discretization =
        Cavity.singleRate(closed ? Cavity.closed(open) : open, degree, 1);
    int each = discretization.mesh().cells() * discretization.basis().size();
    double[][] loss = new double[4 * each][4 * each];
    double[][] weights = new double[each][each];
    for (int n = 0; n < each; n++) {
      float[] unit = new float[each];
      unit[n] = 1;
      weights[n] = Cavity.weighted(discretization, unit);
    }
    try (Backend cpu = Backends.open("cpu", 1)) {
      DgSolver solver = Cavity.solver(cpu, discretization);
      for (int column = 0; column < loss.length; column++) {
        for (int c = 0; c < 4; c++) {
          float[] state = new float[each];
          state[column % each] = c == column / each ? 1 : 0;
          Cavity.write(solver, Cavity.COMPONENTS.get(c), state);
        }
        Cavity.run(solver, 1);
        for (int c = 0; c < 4; c++) {
          double[] gain =
              Cavity.weighted(
                  discretization, Cavity.read(solver, Cavity.COMPONENTS.get(c) + "_last"));
          for (int n = 0; n < each; n++) {
            double scaled =
                gain[n] / Math.sqrt(weights[n][n] * weights[column % each][column % each]);
            loss[c * each + n][column] -= scaled;
            loss[column][c * each + n] -= scaled;
          }
        }
      }
    }
    // Cholesky's method fails on any negative eigenvalue. The shift allows for single precision.
    RealMatrix shift = MatrixUtils.createRealIdentityMatrix(loss.length).scalarMultiply(1e-6);
    RealMatrix form = MatrixUtils.createRealMatrix(loss);
    assertThat(new CholeskyDecomposition(form.add(shift), 1e-9, 0).getL().getTrace()).isPositive();
    assertThat(form.getTrace() / loss.length).isGreaterThan(1e-3);
  }

  @Test
  void localStepsLoseEnergyAtTheirStabilityLimit() {
    TetMesh mesh =
        Cavity.closed(
            Cavity.mesh(AIR_ON_WATER, 500, BARE, new DgMesher.Focus(new Vec3(300, 400, 700), 200)));
    assertDecays(cheapest(mesh, Cavity.UNDAMPED), 30, Cavity.COMPONENTS);
  }

  @Test
  void theAbsorbingLayerStaysQuietLongAfterTheWavesHaveLeft() {
    Slabs slabs = new Slabs(Cavity.BOX, List.of(2, 1, 1, 1, 0, 1), 350);
    LayeredModel model =
        new LayeredModel(
            List.of(Cavity.WATER, Material.lossless(2500, 0, 2000)), AIR_ON_WATER.interfaces());
    assertDecays(
        cheapest(Cavity.mesh(model, 1000, slabs), new DgPml(slabs, List.of(5.0, 10.0), 0.5)),
        700,
        List.of("p"));
  }

  /** With a start of lower order, or a cruder value between levels, the ratio would be 4 or 2. */
  @Test
  void localStepsAndTheirStartAreOfThirdOrder() {
    TetMesh mesh = graded(500, 150);
    double[] limits = TimeStepLevels.limits(mesh, 1, Cavity.UNDAMPED);
    TimeStepLevels longest = TimeStepLevels.cheapest(mesh, limits, 1);
    assertThat(longest.last()).isGreaterThanOrEqualTo(2);
    List<float[]> results = new ArrayList<>();
    for (int finer : List.of(1, 2, 4)) {
      TimeStepLevels levels =
          TimeStepLevels.within(
              mesh,
              Arrays.stream(limits).map(limit -> limit / finer).toArray(),
              longest.step() / finer);
      results.add(
          pressure(
              new DgDiscretization(mesh, new TetBasis(1), Cavity.UNDAMPED, levels, 0, 12 * finer)));
    }
    double ratio =
        Cavity.distance(results.get(0), results.get(1))
            / Cavity.distance(results.get(1), results.get(2));
    System.out.printf("halving the steps divides their error by %.2f%n", ratio);
    assertThat(ratio).isBetween(6.5, 10.0);
  }

  @Test
  void localStepsGiveTheResultOfASingleRateForFarLessWork() {
    TetMesh mesh = graded(250, 30);
    DgPml none = Cavity.UNDAMPED;
    double duration = 0.4 / OMEGA;
    DgDiscretization local =
        Cavity.setup(
            mesh,
            3,
            none,
            TimeStepLevels.cheapest(mesh, TimeStepLevels.limits(mesh, 3, none), 1).step(),
            duration);
    DgDiscretization single = Cavity.singleRate(mesh, 3, duration);
    assertThat(single.levels().last()).isZero();
    assertThat(local.levels().updates() * local.steps())
        .isLessThan(single.levels().updates() * single.steps() / 2);
    double apart = Cavity.distance(pressure(local), pressure(single));
    double error = errorOfMode(local);
    System.out.printf(
        "multi-rate differs from single-rate by %.1e, and errs by %.1e%n", apart, error);
    assertThat(apart).isLessThan(0.05 * error);
  }

  private static TetMesh graded(double size, double finest) {
    return Cavity.closed(
        Cavity.mesh(
            Cavity.UNIFORM, size, BARE, new DgMesher.Focus(new Vec3(330, 410, 370), finest)));
  }

  private static DgDiscretization cheapest(TetMesh mesh, DgPml pml) {
    TimeStepLevels levels = TimeStepLevels.cheapest(mesh, TimeStepLevels.limits(mesh, 2, pml), 1);
    assertThat(levels.last()).isPositive();
    return new DgDiscretization(mesh, new TetBasis(2), pml, levels, 0, 1);
  }

  /** From noise, which holds every mode. */
  private static void assertDecays(
      DgDiscretization discretization, int steps, List<String> components) {
    try (Backend cpu = Backends.open("cpu", 1)) {
      DgSolver solver = Cavity.solver(cpu, discretization);
      Cavity.fillWithNoise(solver, new Random(9));
      double first = Cavity.energy(discretization, solver, components);
      double before = first;
      for (int stretch = 0; stretch < 5; stretch++) {
        Cavity.run(solver, steps);
        double now = Cavity.energy(discretization, solver, components);
        assertThat(now).isLessThan(Math.max(before, 1e-12 * first));
        before = now;
      }
    }
  }

  private static double mode(Vec3 at) {
    return Math.sin(K * at.x()) * Math.sin(K * at.y()) * Math.sin(K * at.z());
  }

  private static float[] pressure(DgDiscretization discretization) {
    try (Backend cpu = Backends.open("cpu", 1)) {
      DgSolver solver = Cavity.solver(cpu, discretization);
      solver.startFrom(CavityTest::mode);
      Cavity.run(solver, discretization.steps());
      return Cavity.read(solver, "p");
    }
  }

  private static double errorOfMode(DgDiscretization discretization) {
    float[] found = pressure(discretization);
    float[] exact = new float[found.length];
    double phase = Math.cos(OMEGA * discretization.steps() * discretization.levels().step());
    int size = discretization.basis().size();
    for (int n = 0; n < discretization.mesh().cells() * size; n++) {
      exact[n] =
          (float)
              (phase
                  * mode(
                      discretization
                          .mesh()
                          .shape(n / size)
                          .at(discretization.basis().node(n % size))));
    }
    return Cavity.distance(found, exact);
  }
}
