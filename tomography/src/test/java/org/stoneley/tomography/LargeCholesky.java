package org.stoneley.tomography;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.stoneley.parallel.task.Tasks;
import org.stoneley.tomography.internal.solve.Cholesky;
import org.stoneley.tomography.internal.solve.Dense;
import org.stoneley.tomography.internal.solve.Equation;
import org.stoneley.tomography.internal.solve.Lsqr;
import org.stoneley.tomography.internal.solve.RowBuilder;
import org.stoneley.tomography.internal.solve.SparseRow;
import org.stoneley.tomography.internal.solve.TileFile;

/** Factors the normal equations of one sparse problem on one thread, out of core or in it. */
final class LargeCholesky {
  private static final int SIZE = 20_000;

  private LargeCholesky() {}

  static void outOfCore(Path scratch) {
    List<Equation> equations = equations();

    try (TileFile file =
        TileFile.create(scratch.resolve("tiles.bin"), SIZE, Cholesky.width(SIZE))) {
      Cholesky cholesky = new Cholesky(file, Tasks.sequential());
      cholesky.assemble(equations);
      long start = System.nanoTime();
      cholesky.factor(_ -> {});
      report("out of core", start);
      double[] x = Normal.solve(file, Normal.rightSide(equations, SIZE));
      double[] y =
          new Lsqr(Tasks.sequential(), null, 1e-13, 1000)
              .solve(equations, new double[SIZE], _ -> {})
              .x();
      double apart =
          IntStream.range(0, SIZE).mapToDouble(i -> Math.abs(x[i] - y[i])).max().orElseThrow()
              / Arrays.stream(y).map(Math::abs).max().orElseThrow();
      System.out.printf(
          "differs from LSQR by %.1e of the largest unknown; %.0f MB in all%n",
          apart, Validate.peakMegabytes(ProcessHandle.current().pid()));
      assertThat(apart).isLessThan(1e-9);
    }
  }

  static void inCore() {
    double[] matrix = new double[SIZE * SIZE];
    for (Equation equation : equations()) {
      SparseRow row = equation.row();
      for (int a = 0; a < row.size(); a++) {
        for (int b = 0; b < row.size(); b++) {
          matrix[row.columns()[a] * SIZE + row.columns()[b]] +=
              (double) row.values()[a] * row.values()[b];
        }
      }
    }
    long start = System.nanoTime();
    Dense.factor(matrix, SIZE);
    report("in core", start);
  }

  /** Columns are drawn at random, so the factor is full. */
  private static List<Equation> equations() {
    Random random = new Random(1);
    RowBuilder row = new RowBuilder(SIZE);
    List<Equation> equations = new ArrayList<>();
    for (int i = 0; i < 3 * SIZE; i++) {
      random.ints(30, 0, SIZE).forEach(column -> row.add(column, random.nextDouble()));
      equations.add(new Equation(row.take(), random.nextGaussian(), 1));
    }
    return equations;
  }

  private static void report(String where, long start) {
    double seconds = Validate.seconds(start);
    System.out.printf(
        "%s: %d unknowns in %.1f s, %.1f GFlop/s%n",
        where, SIZE, seconds, Math.pow(SIZE, 3) / 3e9 / seconds);
  }
}
