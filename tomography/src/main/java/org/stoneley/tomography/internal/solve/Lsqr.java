package org.stoneley.tomography.internal.solve;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.Future;
import java.util.function.IntConsumer;
import org.jspecify.annotations.Nullable;
import org.stoneley.parallel.task.Shared;
import org.stoneley.parallel.task.Task;
import org.stoneley.parallel.task.Tasks;

/**
 * LSQR (Paige and Saunders 1982) on columns scaled to unit length. The rows are split into blocks
 * that stay with their workers. The split depends on the matrix alone and sums are taken in its
 * order, so every mode gives the same bits.
 *
 * @param backend where the sparse products run, or null for the workers' own threads
 * @param tolerance the part of its first size to which the gradient must fall
 */
public record Lsqr(Tasks tasks, @Nullable String backend, double tolerance, int mostSteps) {
  private static final long ENTRIES_A_BLOCK = 500_000;
  private static final int MOST_BLOCKS = 16;

  /** Each block on a device holds a context of its own. */
  private static final int MOST_DEVICE_BLOCKS = 4;

  @SuppressWarnings("ArrayRecordComponent") // Never compared.
  public record Result(double[] x, int steps, boolean converged) {}

  /** Minimises from a starting point, which is left as it is. */
  public Result solve(List<Equation> equations, double[] start, IntConsumer stepped) {
    List<MatrixBlock> parts = split(equations);
    List<Shared<MatrixBlock>> blocks = parts.stream().map(tasks::share).toList();
    try {
      double[][] u =
          parts.stream()
              .map(part -> part.equations.stream().mapToDouble(e -> e.residual(start)).toArray())
              .toArray(double[][]::new);
      return iterate(blocks, u, scales(equations, start.length), start.clone(), stepped);
    } finally {
      for (Shared<MatrixBlock> block : blocks) {
        try (block) {
          Tasks.await(tasks.submitTo(block, () -> block.get().release()));
        }
      }
    }
  }

  private Result iterate(
      List<Shared<MatrixBlock>> blocks,
      double[][] u,
      double[] scale,
      double[] x,
      IntConsumer stepped) {
    double[] v = new double[x.length];
    double[] lengths = bidiagonalise(blocks, u, v, -1, scale);
    double[] w = v.clone();
    double phiBar = lengths[0];
    double rhoBar = lengths[1];

    double wanted = tolerance * lengths[0] * lengths[1];
    double gradient = lengths[0] * lengths[1];
    int steps = 0;
    for (; steps < mostSteps && gradient > wanted; steps++) {
      lengths = bidiagonalise(blocks, u, v, lengths[1], scale);
      double rho = Math.hypot(rhoBar, lengths[0]);
      double cos = rhoBar / rho;
      double sin = lengths[0] / rho;
      double along = cos * phiBar / rho;
      double back = sin * lengths[1] / rho;
      for (int j = 0; j < x.length; j++) {
        x[j] += along * w[j] * scale[j];
        w[j] = v[j] - back * w[j];
      }
      rhoBar = -cos * lengths[1];
      phiBar *= sin;
      gradient = phiBar * Math.abs(rhoBar);
      stepped.accept(steps + 1);
    }
    return new Result(x, steps, gradient <= wanted);
  }

  /** One step of Golub and Kahan, on u and v in place. It gives β, then α. */
  private double[] bidiagonalise(
      List<Shared<MatrixBlock>> blocks, double[][] u, double[] v, double alpha, double[] scale) {
    double[] scaled = new double[v.length];
    Arrays.setAll(scaled, j -> scale[j] * v[j]);
    List<Future<MatrixBlock.Products>> running = new ArrayList<>();
    for (int b = 0; b < u.length; b++) {
      running.add(tasks.submitTo(blocks.get(b), task(blocks.get(b), scaled, alpha, u[b])));
    }
    double[] back = new double[v.length];
    double squares = 0;
    for (int b = 0; b < u.length; b++) {
      MatrixBlock.Products products = Tasks.await(running.get(b));
      u[b] = products.u();
      squares += squares(u[b]);
      Arrays.setAll(back, j -> back[j] + products.back()[j]);
    }
    double beta = Math.sqrt(squares);
    if (beta == 0) {
      return new double[2];
    }
    for (double[] part : u) {
      Arrays.setAll(part, i -> part[i] / beta);
    }
    Arrays.setAll(v, j -> scale[j] * back[j] / beta - beta * v[j]);
    double next = Math.sqrt(squares(v));
    Arrays.setAll(v, j -> next == 0 ? 0 : v[j] / next);
    return new double[] {beta, next};
  }

  private static Task<MatrixBlock.Products> task(
      Shared<MatrixBlock> block, double[] v, double alpha, double[] u) {
    return () -> block.get().multiply(v, alpha, u);
  }

  private List<MatrixBlock> split(List<Equation> equations) {
    long entries = equations.stream().mapToLong(e -> e.row().size()).sum();
    long share =
        Math.max(
            ENTRIES_A_BLOCK,
            Math.ceilDiv(entries, backend == null ? MOST_BLOCKS : MOST_DEVICE_BLOCKS));
    List<MatrixBlock> blocks = new ArrayList<>();
    long held = 0;
    for (int first = 0, i = 0; i < equations.size(); i++) {
      held += equations.get(i).row().size();
      if (held >= share || i == equations.size() - 1) {
        blocks.add(new MatrixBlock(equations.subList(first, i + 1), backend));
        first = i + 1;
        held = 0;
      }
    }
    return blocks;
  }

  private static double[] scales(List<Equation> equations, int unknowns) {
    double[] squares = new double[unknowns];
    for (Equation equation : equations) {
      SparseRow row = equation.row();
      for (int k = 0; k < row.size(); k++) {
        double entry = equation.weight() * row.values()[k];
        squares[row.columns()[k]] += entry * entry;
      }
    }
    return Arrays.stream(squares).map(sum -> sum > 0 ? 1 / Math.sqrt(sum) : 0).toArray();
  }

  private static double squares(double[] values) {
    double sum = 0;
    for (double value : values) {
      sum += value * value;
    }
    return sum;
  }
}
