package org.stoneley.waves.internal.dg;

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
import org.stoneley.compute.internal.Backend;
import org.stoneley.compute.internal.backends.Backends;
import org.stoneley.earth.internal.LayeredModel;
import org.stoneley.earth.internal.Material;
import org.stoneley.earth.internal.Plane;
import org.stoneley.earth.internal.Vec3;
import org.stoneley.waves.internal.dg.mesh.Mesher;
import org.stoneley.waves.internal.dg.mesh.Slabs;
import org.stoneley.waves.internal.dg.mesh.TetMesh;
import org.stoneley.waves.internal.dg.solve.Basis;
import org.stoneley.waves.internal.dg.solve.Damping;
import org.stoneley.waves.internal.dg.solve.DgSolver;
import org.stoneley.waves.internal.dg.solve.Levels;
import org.stoneley.waves.internal.dg.solve.Setup;
import org.stoneley.waves.internal.method.Solver;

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
    Setup setup = Cavity.singleRate(mesh, Basis.HIGHEST_DEGREE, 0.8 / OMEGA);
    assertThat(errorOfMode(setup)).isLessThan(1e-3);
    ThreadMXBean threads = ManagementFactory.getPlatformMXBean(ThreadMXBean.class);
    try (Backend cpu = Backends.open("cpu", 1)) {
      Solver solver = Cavity.solver(cpu, setup);
      IntUnaryOperator allocated =
          steps -> {
            long before = threads.getCurrentThreadAllocatedBytes();
            Cavity.run(solver, steps);
            return (int) (threads.getCurrentThreadAllocatedBytes() - before);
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
    Setup setup = Cavity.singleRate(closed ? Cavity.closed(open) : open, degree, 1);
    int each = setup.mesh().cells() * setup.basis().size();
    double[][] loss = new double[4 * each][4 * each];
    double[][] weights = new double[each][each];
    for (int n = 0; n < each; n++) {
      float[] unit = new float[each];
      unit[n] = 1;
      weights[n] = Cavity.weighted(setup, unit);
    }
    try (Backend cpu = Backends.open("cpu", 1)) {
      DgSolver solver = Cavity.solver(cpu, setup);
      for (int column = 0; column < loss.length; column++) {
        for (int c = 0; c < 4; c++) {
          float[] state = new float[each];
          state[column % each] = c == column / each ? 1 : 0;
          Cavity.write(solver, Cavity.COMPONENTS.get(c), state);
        }
        Cavity.run(solver, 1);
        for (int c = 0; c < 4; c++) {
          double[] gain =
              Cavity.weighted(setup, Cavity.read(solver, Cavity.COMPONENTS.get(c) + "_last"));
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
            Cavity.mesh(AIR_ON_WATER, 500, BARE, new Mesher.Focus(new Vec3(300, 400, 700), 200)));
    assertDecays(cheapest(mesh, Cavity.UNDAMPED), 30, Cavity.COMPONENTS);
  }

  @Test
  void theAbsorbingLayerStaysQuietLongAfterTheWavesHaveLeft() {
    Slabs slabs = new Slabs(Cavity.BOX, List.of(2, 1, 1, 1, 0, 1), 350);
    LayeredModel model =
        new LayeredModel(
            List.of(Cavity.WATER, Material.lossless(2500, 0, 2000)), AIR_ON_WATER.interfaces());
    assertDecays(
        cheapest(Cavity.mesh(model, 1000, slabs), new Damping(slabs, List.of(5.0, 10.0), 0.5)),
        700,
        List.of("p"));
  }

  /** With a start of lower order, or a cruder value between levels, the ratio would be 4 or 2. */
  @Test
  void localStepsAndTheirStartAreOfThirdOrder() {
    TetMesh mesh = graded(500, 150);
    double[] limits = Levels.limits(mesh, 1, Cavity.UNDAMPED);
    Levels longest = Levels.cheapest(mesh, limits, 1);
    assertThat(longest.last()).isGreaterThanOrEqualTo(2);
    List<float[]> results = new ArrayList<>();
    for (int finer : List.of(1, 2, 4)) {
      Levels levels =
          Levels.within(
              mesh,
              Arrays.stream(limits).map(limit -> limit / finer).toArray(),
              longest.step() / finer);
      results.add(pressure(new Setup(mesh, new Basis(1), Cavity.UNDAMPED, levels, 0, 12 * finer)));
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
    Damping none = Cavity.UNDAMPED;
    double duration = 0.4 / OMEGA;
    Setup local =
        Cavity.setup(
            mesh, 3, none, Levels.cheapest(mesh, Levels.limits(mesh, 3, none), 1).step(), duration);
    Setup single = Cavity.singleRate(mesh, 3, duration);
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
        Cavity.mesh(Cavity.UNIFORM, size, BARE, new Mesher.Focus(new Vec3(330, 410, 370), finest)));
  }

  private static Setup cheapest(TetMesh mesh, Damping damping) {
    Levels levels = Levels.cheapest(mesh, Levels.limits(mesh, 2, damping), 1);
    assertThat(levels.last()).isPositive();
    return new Setup(mesh, new Basis(2), damping, levels, 0, 1);
  }

  /** From noise, which holds every mode. */
  private static void assertDecays(Setup setup, int steps, List<String> components) {
    try (Backend cpu = Backends.open("cpu", 1)) {
      DgSolver solver = Cavity.solver(cpu, setup);
      Cavity.fillWithNoise(solver, new Random(9));
      double first = Cavity.energy(setup, solver, components);
      double before = first;
      for (int stretch = 0; stretch < 5; stretch++) {
        Cavity.run(solver, steps);
        double now = Cavity.energy(setup, solver, components);
        assertThat(now).isLessThan(Math.max(before, 1e-12 * first));
        before = now;
      }
    }
  }

  private static double mode(Vec3 at) {
    return Math.sin(K * at.x()) * Math.sin(K * at.y()) * Math.sin(K * at.z());
  }

  private static float[] pressure(Setup setup) {
    try (Backend cpu = Backends.open("cpu", 1)) {
      DgSolver solver = Cavity.solver(cpu, setup);
      solver.startFrom(CavityTest::mode);
      Cavity.run(solver, setup.steps());
      return Cavity.read(solver, "p");
    }
  }

  private static double errorOfMode(Setup setup) {
    float[] found = pressure(setup);
    float[] exact = new float[found.length];
    double phase = Math.cos(OMEGA * setup.steps() * setup.levels().step());
    int size = setup.basis().size();
    for (int n = 0; n < setup.mesh().cells() * size; n++) {
      exact[n] =
          (float) (phase * mode(setup.mesh().shape(n / size).at(setup.basis().node(n % size))));
    }
    return Cavity.distance(found, exact);
  }
}
