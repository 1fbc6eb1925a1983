package org.stoneley.tomography;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.stoneley.compute.internal.backends.Backends;
import org.stoneley.formats.Outside;
import org.stoneley.parallel.task.Tasks;
import org.stoneley.tomography.internal.solve.Cholesky;
import org.stoneley.tomography.internal.solve.Equation;
import org.stoneley.tomography.internal.solve.Lsqr;
import org.stoneley.tomography.internal.solve.RowBuilder;
import org.stoneley.tomography.internal.solve.TileFile;

class SolveTest {
  private static final int UNKNOWNS = 300;

  @TempDir Path folder;

  private static List<Equation> equations(int count) {
    Random random = new Random(1);
    RowBuilder row = new RowBuilder(UNKNOWNS);
    List<Equation> equations = new ArrayList<>();
    for (int i = 0; i < count; i++) {
      random
          .ints(1 + i % 90, 0, UNKNOWNS)
          .forEach(column -> row.add(column, random.nextGaussian() + 0.3));
      equations.add(new Equation(row.take(), random.nextGaussian(), 0.5 + random.nextDouble()));
    }
    return equations;
  }

  private static double[] lsqr(List<Equation> equations, Tasks tasks, String backend) {
    Lsqr.Result result =
        new Lsqr(tasks, backend, backend == null ? 1e-12 : 1e-6, 500)
            .solve(equations, new double[UNKNOWNS], _ -> {});
    assertThat(result.converged()).isTrue();
    return result.x();
  }

  @Test
  void choleskyAgreesWithLsqrAndItsInverseIsOne() {
    List<Equation> equations = equations(1500);
    double[] right = Normal.rightSide(equations, UNKNOWNS);
    Path file = folder.resolve("tiles");
    double[] x;
    try (TileFile tiles = TileFile.create(file, UNKNOWNS, 64)) {
      Cholesky cholesky = new Cholesky(tiles, new Travelling());
      cholesky.assemble(equations);
      cholesky.factor(_ -> {});
      x = Normal.solve(tiles, right);
      cholesky.invert(_ -> {});
    }
    assertThat(x).containsExactly(lsqr(equations, Tasks.sequential(), null), within(1e-10));
    TileFile.Entries inverse = TileFile.map(file, UNKNOWNS);
    assertThat(
            IntStream.range(0, UNKNOWNS)
                .mapToDouble(i ->
                    IntStream.range(0, UNKNOWNS)
                        .mapToDouble(j -> inverse.get(i, j) * right[j])
                        .sum())
                .toArray())
        .containsExactly(x, within(1e-10));
  }

  @Test
  void splitRowsGiveTheSameBitsInEveryMode() {
    List<Equation> equations = equations(30_000);
    try (Tasks threads = Tasks.concurrent(3)) {
      assertThat(lsqr(equations, threads, null)).isEqualTo(lsqr(equations, new Travelling(), null));
    }
  }

  @Test
  void productsRunOnEveryBackEndAlike() {
    List<Equation> equations = equations(1500);
    double[] onCpu = lsqr(equations, Tasks.sequential(), "cpu");
    assertThat(onCpu).containsExactly(lsqr(equations, Tasks.sequential(), null), within(1e-5));
    try {
      Backends.open("opencl", 1).close();
    } catch (IllegalArgumentException absent) {
      Outside.need(false, absent.getMessage());
    }
    assertThat(lsqr(equations, Tasks.sequential(), "opencl")).isEqualTo(onCpu);
  }
}
