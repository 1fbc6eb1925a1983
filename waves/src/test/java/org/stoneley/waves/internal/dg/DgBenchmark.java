package org.stoneley.waves.internal.dg;

import java.lang.management.ManagementFactory;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import org.stoneley.compute.internal.Backend;
import org.stoneley.compute.internal.backends.Backends;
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
      Setup setup = Cavity.singleRate(mesh, degree, 1);
      try (Backend cpu = Backends.open("cpu", 1)) {
        System.out.printf(
            "degree %d, %d cells: %.3f microseconds a cell for a right-hand side with its update, %d bytes a cell%n",
            degree,
            mesh.cells(),
            1e6 * secondsAStep(setup) / mesh.cells(),
            DgSolver.bytes(cpu, setup, Cavity.silence(setup), 0, 1) / mesh.cells());
      }
    }
    TetMesh graded =
        Cavity.mesh(
            Cavity.UNIFORM,
            Cavity.SIDE / 16,
            bare,
            new Mesher.Focus(new Vec3(330, 410, 370), Cavity.SIDE / 128));
    Damping none = Cavity.UNDAMPED;
    Levels levels = Levels.cheapest(graded, Levels.limits(graded, 3, none), 1);
    Setup local = new Setup(graded, new Basis(3), none, levels, 0, 1);
    Setup single = Cavity.singleRate(graded, 3, 1);
    System.out.printf(
        "degree 3, cells 8 times smaller at one place, %s by level: local steps are %.1f times as fast%n",
        levels.counts(),
        secondsAStep(single) / single.levels().step() / (secondsAStep(local) / levels.step()));
  }

  /** The median over a few seconds, in this thread's own time. */
  private static double secondsAStep(Setup setup) {
    try (Backend cpu = Backends.open("cpu", 1)) {
      Solver solver = Cavity.solver(cpu, setup);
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
