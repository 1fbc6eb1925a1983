package org.stoneley.propagation.internal.bench;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.stoneley.compute.internal.Backend;
import org.stoneley.compute.internal.Program;
import org.stoneley.compute.internal.backends.Timing;
import org.stoneley.compute.internal.kernel.Field;
import org.stoneley.compute.internal.kernel.GridKernel;
import org.stoneley.compute.internal.kernel.Kernel;
import org.stoneley.propagation.internal.fd.FdScheme;
import org.stoneley.propagation.internal.fd.FiniteDifferences;
import org.stoneley.propagation.internal.fd.physics.FdAbsorbingLayers;
import org.stoneley.propagation.internal.fd.physics.FdEquations;
import org.stoneley.propagation.internal.method.Solver;
import org.stoneley.propagation.internal.verify.StandingStrain;

/**
 * A result of {@code stoneley bench}: the speed of finite differences on one {@link Workload}.
 * Rates are in grid points a second, absorbing layers included.
 *
 * @param whole the rate of a run from rest, with absorbing layers, a source and receivers
 * @param interior the rate of the main kernels alone, on the field that the run has left
 * @param bytesPerPoint the memory beside the absorbing layers' own, with halos and padding
 * @param kernels the time of each kernel of a step, alone
 */
public record Throughput(
    long points,
    int steps,
    double whole,
    double interior,
    double bytesPerPoint,
    List<Timing> kernels) {
  /** The speed of the spectral-element stiffness kernel, with its gather and its scatter. */
  public record Elements(long count, Timing timing) {}

  private static final double SECONDS = 4;
  private static final int DEGREE = 4;

  /** Runs a workload for a few seconds. Its fields stay allocated until the back end is closed. */
  public static Throughput measure(Workload workload, int size, Backend backend) {
    FdScheme scheme = FiniteDifferences.plan(workload.problem(size), workload.accuracy());
    List<Field> fields = new ArrayList<>();
    FdEquations equations =
        scheme.equations((name, shape) -> {
          fields.add(backend.allocate(name, shape));
          return fields.getLast();
        });
    Solver solver = scheme.startWithoutWindow(backend, equations);
    float[][] raw = new float[scheme.channels()][scheme.steps()];
    int steps = 0;
    long start = System.nanoTime();
    while (steps + Solver.MAX_BATCH <= scheme.steps()
        && secondsSince(start) < SECONDS * Math.min(1, size / 128.0)) {
      solver.advance(steps, Solver.MAX_BATCH, raw);
      steps += Solver.MAX_BATCH;
    }
    double whole = (double) scheme.points() * steps / secondsSince(start);

    Program main = backend.compile(mainKernels(equations));
    start = System.nanoTime();
    for (int done = 0; done < steps; done += Solver.MAX_BATCH) {
      main.run(steps + done, Solver.MAX_BATCH);
    }
    backend.finish();
    double interior = (double) scheme.points() * steps / secondsSince(start);

    List<Timing> kernels =
        equations.kernels(0).stream()
            .map(GridKernel.class::cast)
            .map(kernel -> Timing.of(backend, kernel.name(), kernel))
            .toList();

    long bytes =
        fields.stream()
            .filter(field -> !field.name().startsWith(FdAbsorbingLayers.PREFIX))
            .mapToLong(field -> backend.bytes(field.shape()))
            .sum();
    return new Throughput(
        scheme.points(), steps, whole, interior, (double) bytes / scheme.points(), kernels);
  }

  /**
   * Times the stiffness of spectral elements that have about as many points as a cube of half the
   * size.
   */
  public static Elements measureElements(int size, Backend backend) {
    int side = size / 2 / DEGREE;
    return new Elements(
        (long) side * side * side,
        Timing.of(backend, "stiffness", new StandingStrain(DEGREE, side).kernel(backend)));
  }

  private static List<List<Kernel>> mainKernels(FdEquations equations) {
    return IntStream.range(0, equations.phases())
        .mapToObj(step ->
            equations.kernels(step).stream()
                .filter(kernel ->
                    kernel instanceof GridKernel grid
                        && !grid.name().contains(FdAbsorbingLayers.PREFIX))
                .toList())
        .toList();
  }

  private static double secondsSince(long nanos) {
    return 1e-9 * (System.nanoTime() - nanos);
  }
}
