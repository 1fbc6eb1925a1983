package org.stoneley.tomography.internal.invert;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.stoneley.base.Vec3;
import org.stoneley.tomography.internal.grid.GridSheet;
import org.stoneley.tomography.internal.grid.InversionGrid;
import org.stoneley.tomography.internal.solve.Equation;
import org.stoneley.tomography.internal.solve.Lsqr;

/**
 * The checkerboard test of what an inversion's data resolve: a known pattern of anomalies, and what
 * the same rays, weights, noise and regularisation recover of it.
 *
 * @param size of a square, in degrees
 * @param recovered at each node, as the input is
 * @param correlation of the two, at the nodes that many rays reach and that can hold the squares
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared.
public record Checkerboard(double size, double[] input, double[] recovered, double correlation) {
  /** In percent. */
  public static final double AMPLITUDE = 3;

  private static final int SHEETS_A_SQUARE = 3;
  private static final int MANY_RAYS = 20;

  /**
   * @param size of a square, or NaN for four cells of the grid where rays are dense
   * @param solution of the real data, whose misfit gives the noise
   */
  static Checkerboard run(
      LeastSquaresProblem problem,
      Regularisation strength,
      double[] solution,
      double size,
      Lsqr lsqr) {
    Linearised system = problem.system();
    SummaryRays rays = problem.rays();
    List<Equation> prior = problem.prior().equations(strength);
    double noise = rays.noise(prior, solution);
    InversionGrid grid = system.unknowns.grid;
    double[] hits = system.hits();
    double[] cells =
        grid.sheets().stream()
            .flatMapToDouble(sheet -> Arrays.stream(sheet.cellSizes()))
            .map(Math::toDegrees)
            .toArray();
    double square = Double.isNaN(size) ? defaultSize(cells, hits) : size;
    double[] input = new double[system.unknowns.count()];
    for (GridSheet sheet : grid.sheets()) {
      long above =
          grid.sheets().stream()
              .filter(other -> other.sharesStackWith(sheet) && other.depth() < sheet.depth())
              .count();
      double amplitude = above / SHEETS_A_SQUARE % 2 == 0 ? AMPLITUDE : -AMPLITUDE;
      // A whole number of pairs of squares fits round the globe.
      double turns = Math.max(1, Math.rint(180 / square));
      sheet
          .nodes()
          .forEach(node -> {
            Vec3 u = sheet.direction(node);
            input[node] =
                amplitude
                    * Math.sin(turns * Math.asin(u.z()))
                    * Math.sin(turns * Math.atan2(u.y(), u.x()));
          });
    }
    Random random = new Random(1);
    List<Equation> equations = new ArrayList<>(prior);
    for (Equation equation : rays.equations()) {
      equations.add(
          new Equation(
              equation.row(),
              equation.row().dot(input) + noise * random.nextGaussian() / equation.weight(),
              equation.weight()));
    }
    double[] recovered = lsqr.solve(equations, new double[input.length], _ -> {}).x();
    double[] sums = new double[3];
    for (int node = 0; node < hits.length; node++) {
      if (hits[node] >= MANY_RAYS && cells[node] < 0.6 * square) {
        sums[0] += input[node] * recovered[node];
        sums[1] += input[node] * input[node];
        sums[2] += recovered[node] * recovered[node];
      }
    }
    return new Checkerboard(
        square,
        Arrays.copyOf(input, hits.length),
        Arrays.copyOf(recovered, hits.length),
        sums[0] / Math.sqrt(sums[1] * sums[2]));
  }

  /** The largest change that came back at any node, in percent. */
  public double peak() {
    return Arrays.stream(recovered).map(Math::abs).max().orElse(0);
  }

  /** Four of the finer cells among those that many rays reach. */
  private static double defaultSize(double[] cells, double[] hits) {
    double[] sizes =
        IntStream.range(0, cells.length)
            .filter(node -> hits[node] >= MANY_RAYS)
            .mapToDouble(node -> cells[node])
            .sorted()
            .toArray();
    return sizes.length == 0 ? 40 : Math.min(40, 4 * sizes[sizes.length / 20]);
  }
}
