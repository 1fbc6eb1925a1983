package org.stoneley.tomography.internal.solve;

import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.IntConsumer;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.stoneley.parallel.task.Shared;
import org.stoneley.parallel.task.Task;
import org.stoneley.parallel.task.Tasks;

/**
 * An out-of-core, left-looking blocked Cholesky factorisation. One column of tiles is in memory,
 * earlier columns stream past it from disk, and each update of a tile is a task. A tile's updates
 * come in a fixed order, so every mode gives the same bits.
 */
public final class Cholesky {
  /** The column of tiles may take this many bytes. */
  private static final long COLUMN_BYTES = 170_000_000;

  private static final int WIDEST = 1024;

  private final TileFile file;
  private final Tasks tasks;
  private final int n;
  private final int tiles;
  private final double[][] column;

  /** Arrays that no task holds. Reusing them keeps the heap near what is live. */
  private final Deque<double[]> spare = new ArrayDeque<>();

  public Cholesky(TileFile file, Tasks tasks) {
    this.file = file;
    this.tasks = tasks;
    n = file.width();
    tiles = file.tiles();
    column = new double[tiles][n * n];
  }

  /** The width of tiles for a matrix: as wide as memory allows, and a near divisor of its size. */
  public static int width(int size) {
    int widest =
        Math.clamp(
            COLUMN_BYTES / ((long) Double.BYTES * size), 64, Math.clamp(size / 4, 64, WIDEST));
    return Math.ceilDiv(Math.ceilDiv(size, Math.ceilDiv(size, widest)), 8) * 8;
  }

  /** Fills the file with AᵀA, a tile a task. */
  public void assemble(List<Equation> equations) {
    int width = n;
    try (Shared<List<Equation>> shared = tasks.share(List.copyOf(equations))) {
      for (int row = 0; row < tiles; row++) {
        int i = row;
        tasks.<double[]>run(
            i + 1,
            j -> () -> normals(shared.get(), i * width, j * width, width),
            (tile, j) -> file.write(i, j, tile));
      }
    }
  }

  private static double[] normals(List<Equation> equations, int top, int left, int n) {
    double[] tile = new double[n * n];
    for (Equation equation : equations) {
      SparseRow row = equation.row();
      int first = row.firstFrom(top);
      int end = row.firstFrom(top + n);
      for (int b = row.firstFrom(left);
          first < end && b < row.size() && row.columns()[b] < left + n;
          b++) {
        double factor = equation.weight() * equation.weight() * row.values()[b];
        int at = (row.columns()[b] - left) * n - top;
        for (int a = first; a < end; a++) {
          tile[at + row.columns()[a]] += factor * row.values()[a];
        }
      }
    }
    return tile;
  }

  /** Replaces the matrix with L. It reports the columns of tiles that are done. */
  public void factor(IntConsumer done) {
    int width = n;
    for (int j = 0; j < tiles; j++) {
      int diagonal = j;
      IntStream.range(j, tiles).forEach(i -> file.read(i, diagonal, column[i]));
      for (int earlier = 0; earlier < j; earlier++) {
        int k = earlier;
        double[] pivot = borrow(j, k);
        update(
            j,
            tiles,
            i -> i == diagonal ? null : borrow(i, k),
            (c, a) ->
                a == null
                    ? () -> Dense.subtractSquare(c, pivot, width)
                    : () -> Dense.subtract(c, "N", a, "T", pivot, width));
        spare.push(pivot);
      }
      update(j, j + 1, _ -> null, (c, _) -> () -> Dense.factor(c, width));
      double[] lower = column[j];
      update(j + 1, tiles, _ -> null, (c, _) -> () -> Dense.divide(c, "R", "T", lower, width));
      save(j, done);
    }
  }

  /** Replaces L with (L Lᵀ)⁻¹. A column of the inverse needs only later columns of L. */
  public void invert(IntConsumer done) {
    for (int j = 0; j < tiles; j++) {
      IntStream.range(j, tiles).forEach(i -> Arrays.fill(column[i], 0));
      for (int k = 0; k < n; k++) {
        column[j][k * n + k] = 1;
      }
      for (int k = j; k < tiles; k++) {
        eliminate(k, "N", k + 1, tiles);
      }
      for (int k = tiles - 1; k >= j; k--) {
        eliminate(k, "T", j, k);
      }
      save(j, done);
    }
  }

  /** A step of substitution with L or Lᵀ: solves for tile k, and takes it out of others. */
  private void eliminate(int k, String op, int from, int to) {
    int width = n;
    update(
        k,
        k + 1,
        _ -> borrow(k, k),
        (c, a) -> () -> Dense.divide(c, "L", op, Objects.requireNonNull(a), width));
    double[] solved = column[k];
    update(
        from,
        to,
        i -> borrow(Math.max(i, k), Math.min(i, k)),
        (c, a) -> () -> Dense.subtract(c, op, Objects.requireNonNull(a), "N", solved, width));
  }

  private interface Operands {
    double @Nullable [] of(int i);
  }

  private interface Step {
    Task<double[]> on(double[] tile, double @Nullable [] operand);
  }

  /**
   * Runs a task on each tile in a range of the column, with an operand that is read just in time.
   */
  private void update(int from, int to, Operands operands, Step step) {
    Map<Integer, double[]> lent = new HashMap<>();
    tasks.<double[]>run(
        to - from,
        index -> {
          double[] operand = operands.of(from + index);
          if (operand != null) {
            lent.put(index, operand);
          }
          return step.on(column[from + index], operand);
        },
        (tile, index) -> {
          column[from + index] = tile;
          Optional.ofNullable(lent.remove(index)).ifPresent(spare::push);
        });
  }

  private double[] borrow(int i, int j) {
    return file.read(i, j, spare.isEmpty() ? new double[n * n] : spare.pop());
  }

  private void save(int j, IntConsumer done) {
    IntStream.range(j, tiles).forEach(i -> file.write(i, j, column[i]));
    done.accept(j + 1);
  }
}
