package org.stoneley.propagation.internal.dg;

import static org.apache.commons.math3.util.CombinatoricsUtils.factorialDouble;

import java.util.Arrays;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.IntToDoubleFunction;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.apache.commons.math3.linear.MatrixUtils;
import org.apache.commons.math3.linear.RealMatrix;
import org.stoneley.base.Bounds;
import org.stoneley.base.Vec3;
import org.stoneley.compute.internal.Backend;
import org.stoneley.compute.internal.kernel.Field;
import org.stoneley.earth.internal.CellShape;
import org.stoneley.earth.internal.LayeredModel;
import org.stoneley.earth.internal.Material;
import org.stoneley.earth.internal.MeshModel;
import org.stoneley.parallel.Communicator;
import org.stoneley.propagation.Domain;
import org.stoneley.propagation.TimeAxis;
import org.stoneley.propagation.internal.dg.mesh.DgMesher;
import org.stoneley.propagation.internal.dg.mesh.Slabs;
import org.stoneley.propagation.internal.dg.mesh.TetMesh;
import org.stoneley.propagation.internal.dg.mesh.UserTetMesh;
import org.stoneley.propagation.internal.dg.solve.DgDiscretization;
import org.stoneley.propagation.internal.dg.solve.DgPml;
import org.stoneley.propagation.internal.dg.solve.DgSolver;
import org.stoneley.propagation.internal.dg.solve.Stations;
import org.stoneley.propagation.internal.dg.solve.TetBasis;
import org.stoneley.propagation.internal.dg.solve.TimeStepLevels;
import org.stoneley.propagation.internal.method.Solver;
import org.stoneley.propagation.internal.problem.Problem;

/** A box of fluid with no source, on a mesh and at a degree that a test chooses. */
public final class Cavity {
  static final double SIDE = 1000;
  static final Material WATER = Material.lossless(1500, 0, 1000);
  static final LayeredModel UNIFORM = new LayeredModel(List.of(WATER), List.of());
  static final Domain CUBE = new Domain(new Vec3(0, 0, 0), new Vec3(SIDE, SIDE, SIDE), true);
  static final Bounds BOX = new Bounds(CUBE.low(), CUBE.high());
  static final List<String> COMPONENTS = List.of("p", "vx", "vy", "vz");

  static final DgPml UNDAMPED = new DgPml(Slabs.none(BOX), List.of(), 0);

  private static final Map<Integer, double[][]> MASSES = new ConcurrentHashMap<>();

  private Cavity() {}

  static TetMesh mesh(LayeredModel model, double size, Slabs slabs, DgMesher.Focus... foci) {
    DoubleSummaryStatistics speeds =
        model.layers().stream().mapToDouble(Material::vp).summaryStatistics();
    var sizes =
        new DgMesher.Sizes(
            size,
            speeds.getMin(),
            size * speeds.getMax() / speeds.getMin(),
            List.of(foci),
            _ -> true);
    return DgMesher.mesh(
        new Domain(slabs.box().low(), slabs.box().high(), true), model, sizes, slabs);
  }

  /** The same cells as a user's mesh, numbered from 101, with one boundary all round. */
  static MeshModel model(TetMesh mesh, MeshModel.Boundary boundary, UnaryOperator<int[]> edit) {
    double[] xyz = new double[3 * mesh.points().size()];
    Arrays.setAll(xyz, n -> mesh.points().get(n / 3).get(n % 3));
    int[] nodes = new int[4 * mesh.cells()];
    Arrays.setAll(
        nodes,
        n ->
            mesh.corners(n / 4)[
                n % 4 < 2 && mesh.shape(n / 4).signedVolume() < 0 ? 1 - n % 4 : n % 4]);
    int[] edited = edit.apply(nodes);
    List<Material> materials =
        IntStream.range(0, mesh.cells()).mapToObj(mesh::material).distinct().toList();
    int[] kinds = new int[edited.length / 4];
    Arrays.setAll(kinds, cell -> materials.indexOf(mesh.material(cell % mesh.cells())));
    var cells =
        new MeshModel.Items(edited, LongStream.range(101, 101L + kinds.length).toArray(), kinds);
    var faces = new MeshModel.Items(new int[0], new long[0], new int[0]);
    return new MeshModel(CellShape.TETRAHEDRON, xyz, cells, materials, faces, boundary);
  }

  /** With a free surface all round. */
  static TetMesh closed(TetMesh mesh) {
    return UserTetMesh.of(
        model(mesh, MeshModel.Boundary.FREE, nodes -> nodes), Slabs.none(mesh.bounds()));
  }

  /** Steps of at most {@code longest}, and a whole number of them in the duration. */
  static DgDiscretization setup(
      TetMesh mesh, int degree, DgPml pml, double longest, double duration) {
    int steps = (int) Math.ceil(duration / longest);
    TimeStepLevels levels =
        TimeStepLevels.within(mesh, TimeStepLevels.limits(mesh, degree, pml), duration / steps);
    return new DgDiscretization(mesh, new TetBasis(degree), pml, levels, 0, steps);
  }

  static DgDiscretization singleRate(TetMesh mesh, int degree, double duration) {
    return setup(
        mesh,
        degree,
        UNDAMPED,
        Arrays.stream(TimeStepLevels.limits(mesh, degree, UNDAMPED)).min().orElseThrow(),
        duration);
  }

  static Stations silence(DgDiscretization discretization) {
    return new Stations(
        new Problem(CUBE, new TimeAxis(1, 2), UNIFORM, 0, List.of(), List.of()), discretization);
  }

  static DgSolver solver(Backend backend, DgDiscretization discretization) {
    return new DgSolver(backend, Communicator.alone(), discretization, silence(discretization));
  }

  static void run(Solver solver, int steps, float[]... raw) {
    for (int done = 0; done < steps; done += Solver.MAX_BATCH) {
      solver.advance(done, Math.min(Solver.MAX_BATCH, steps - done), raw);
    }
  }

  /** A field of the state, a cell after another. */
  static float[] read(Solver solver, String name) {
    Field field = field(solver, name);
    float[] values = new float[(int) field.shape().box().points()];
    field.read(field.shape().box(), values);
    return values;
  }

  static void write(Solver solver, String name, float[] values) {
    field(solver, name).write(field(solver, name).shape().box(), values);
  }

  static void fillWithNoise(Solver solver, Random random) {
    for (String name : COMPONENTS) {
      float[] values = read(solver, name);
      for (int n = 0; n < values.length; n++) {
        values[n] = (float) random.nextGaussian();
      }
      write(solver, name, values);
    }
  }

  /** A field times the mass matrix over the bulk modulus. */
  static double[] weighted(DgDiscretization discretization, float[] values) {
    double[][] mass =
        MASSES.computeIfAbsent(discretization.basis().degree(), _ -> mass(discretization.basis()));
    double[] weighted = new double[values.length];
    for (int cell = 0; cell < discretization.mesh().cells(); cell++) {
      Material fluid = discretization.mesh().material(cell);
      double scale =
          discretization.mesh().shape(cell).volume() / (fluid.density() * fluid.vp() * fluid.vp());
      for (int i = 0; i < mass.length; i++) {
        for (int j = 0; j < mass.length; j++) {
          weighted[cell * mass.length + i] += scale * mass[i][j] * values[cell * mass.length + j];
        }
      }
    }
    return weighted;
  }

  /** The energy of some components. */
  static double energy(DgDiscretization discretization, Solver solver, List<String> components) {
    double sum = 0;
    for (String name : components) {
      float[] values = read(solver, name);
      double[] weighted = weighted(discretization, values);
      sum += IntStream.range(0, values.length).mapToDouble(n -> values[n] * weighted[n] / 2).sum();
    }
    return sum;
  }

  /** The 2-norm of the difference, relative to the second. */
  public static double distance(float[] a, float[] b) {
    IntToDoubleFunction square = n -> (double) b[n] * b[n];
    double apart = IntStream.range(0, a.length).mapToDouble(n -> Math.pow(a[n] - b[n], 2)).sum();
    return Math.sqrt(apart / IntStream.range(0, a.length).mapToDouble(square).sum());
  }

  private static Field field(Solver solver, String name) {
    return solver.state().stream()
        .filter(field -> field.name().equals(name))
        .findFirst()
        .orElseThrow();
  }

  /** The means of the polynomials' products over a cell, from those of the monomials in λ. */
  private static double[][] mass(TetBasis basis) {
    int p = basis.degree();
    int n = p + 1;
    List<int[]> powers =
        IntStream.range(0, n * n * n)
            .mapToObj(
                i -> new int[] {i % n, i / n % n, i / n / n, p - i % n - i / n % n - i / n / n})
            .filter(power -> power[3] >= 0)
            .toList();
    RealMatrix values = MatrixUtils.createRealMatrix(basis.size(), basis.size());
    RealMatrix means = values.copy();
    for (int a = 0; a < basis.size(); a++) {
      for (int b = 0; b < basis.size(); b++) {
        double value = 1;
        double mean = 6 / factorialDouble(2 * p + 3);
        for (int c = 0; c < 4; c++) {
          value *= Math.pow(basis.node(a)[c], powers.get(b)[c]);
          mean *= factorialDouble(powers.get(a)[c] + powers.get(b)[c]);
        }
        values.setEntry(a, b, value);
        means.setEntry(a, b, mean);
      }
    }
    RealMatrix inverse = MatrixUtils.inverse(values);
    return inverse.transpose().multiply(means).multiply(inverse).getData();
  }
}
