package org.stoneley.propagation.internal.dg;

import java.lang.management.ManagementFactory;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import org.stoneley.base.Vec3;
import org.stoneley.compute.internal.Backend;
import org.stoneley.compute.internal.backends.Backends;
import org.stoneley.propagation.internal.dg.mesh.DgMesher;
import org.stoneley.propagation.internal.dg.mesh.Slabs;
import org.stoneley.propagation.internal.dg.mesh.TetMesh;
import org.stoneley.propagation.internal.dg.solve.DgDiscretization;
import org.stoneley.propagation.internal.dg.solve.DgPml;
import org.stoneley.propagation.internal.dg.solve.DgSolver;
import org.stoneley.propagation.internal.dg.solve.TetBasis;
import org.stoneley.propagation.internal.dg.solve.TimeStepLevels;
import org.stoneley.propagation.internal.method.Solver;

/** The time and the memory of a cell, and the gain from local steps, on one thread. */
final class DgBenchmark {
  private static final double SECONDS = 3;

  private DgBenchmark() {}

  /** Takes the degrees to measure. */
  public static void main(String[] args) {
    Slabs bare = Slabs.none(Cavity.BOX);
    for (String arg : args) {
      int degree = Integer.parseInt(arg);
      TetMesh mesh = Cavity.mesh(Cavity.UNIFORM, Cavity.SIDE / (degree > 4 ? 10 : 16), bare);
      DgDiscretization discretization = Cavity.singleRate(mesh, degree, 1);
      try (Backend cpu = Backends.open("cpu", 1)) {
        System.out.printf(
            "degree %d, %d cells: %.3f microseconds a cell for a right-hand side with its update, %d bytes a cell%n",
            degree,
            mesh.cells(),
            1e6 * secondsAStep(discretization) / mesh.cells(),
            DgSolver.bytes(cpu, discretization, Cavity.silence(discretization), 0, 1)
                / mesh.cells());
      }
    }
    TetMesh graded =
        Cavity.mesh(
            Cavity.UNIFORM,
            Cavity.SIDE / 16,
            bare,
            new DgMesher.Focus(new Vec3(330, 410, 370), Cavity.SIDE / 128));
    DgPml none = Cavity.UNDAMPED;
    TimeStepLevels levels =
        TimeStepLevels.cheapest(graded, TimeStepLevels.limits(graded, 3, none), 1);
    DgDiscretization local = new DgDiscretization(graded, new TetBasis(3), none, levels, 0, 1);
    DgDiscretization single = Cavity.singleRate(graded, 3, 1);
    System.out.printf(
        "degree 3, cells 8 times smaller at one place, %s by level: local steps are %.1f times as fast%n",
        levels.counts(),
        secondsAStep(single) / single.levels().step() / (secondsAStep(local) / levels.step()));
  }

  /** The median over a few seconds, in this thread's own time. */
  private static double secondsAStep(DgDiscretization discretization) {
    try (Backend cpu = Backends.open("cpu", 1)) {
      Solver solver = Cavity.solver(cpu, discretization);
      Cavity.fillWithNoise(solver, new Random(1));
      List<Double> times = new ArrayList<>();
      for (double start = now(); now() < start + SECONDS; ) {
        double before = now();
        Cavity.run(solver, 4);
        times.add((now() - before) / 4);
      }
      Collections.sort(times);
      return times.get(times.size() / 2);
    }
  }

  private static double now() {
    return ManagementFactory.getThreadMXBean().getCurrentThreadCpuTime() * 1e-9;
  }
}
