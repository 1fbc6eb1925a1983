package org.stoneley.tomography.internal.invert;

import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.stoneley.base.Listener;
import org.stoneley.base.internal.Draft;
import org.stoneley.base.internal.Folders;
import org.stoneley.base.internal.Numbers;
import org.stoneley.formats.BadInputException;
import org.stoneley.tomography.internal.grid.InversionGrid;
import org.stoneley.tomography.internal.picks.Pick;
import org.stoneley.tomography.internal.predict.Tracing;
import org.stoneley.tomography.internal.ray.SeismicPhase;
import org.stoneley.tomography.internal.solve.Cholesky;
import org.stoneley.tomography.internal.solve.Dense;
import org.stoneley.tomography.internal.solve.Equation;
import org.stoneley.tomography.internal.solve.SparseRow;
import org.stoneley.tomography.internal.solve.TileFile;

/**
 * The posterior covariance matrix of an inversion's unknowns, which stays on disk. From it follow
 * each node's standard deviation and resolution, and the error of a predicted travel time.
 */
public final class Covariance {
  /** The file of so many unknowns takes 14 GB, and the work grows as their cube. */
  static final int MOST_UNKNOWNS = 60_000;

  /** Each node's standard deviation in percent, and its diagonal entry of the resolution matrix. */
  @SuppressWarnings("ArrayRecordComponent") // Never compared.
  public record Appraisal(double[] deviation, double[] resolution) {}

  private final Unknowns unknowns;
  private final TileFile.Entries entries;

  Covariance(Unknowns unknowns, Path file) {
    this.unknowns = unknowns;
    entries = TileFile.map(file, unknowns.count());
  }

  /** Refuses a matrix that is past the limit or would not fit on the disk. */
  static void requireRoom(int unknowns, Path directory) {
    if (unknowns > MOST_UNKNOWNS) {
      throw new BadInputException(
          "`covariance` takes up to %s unknowns, and nodes and terms come to %s. Use fewer events, or `event_terms = false`."
              .formatted(MOST_UNKNOWNS, unknowns));
    }
    long bytes = TileFile.bytes(unknowns, Cholesky.width(unknowns));
    if (Folders.nearestExisting(directory).toFile().getUsableSpace() < bytes) {
      throw new BadInputException(
          "The covariance needs %s, and %s has less free. Choose another `output`."
              .formatted(Numbers.showBytes(bytes), directory));
    }
  }

  /** Writes the inverse of AᵀA, whose equations must have errors of 1. */
  static Covariance compute(
      Unknowns unknowns, List<Equation> equations, Path file, Tracing tracing) {
    if (!Dense.isNative()) {
      tracing
          .listener()
          .warning(
              "No BLAS is installed, so the covariance is computed in Java. OpenBLAS is many times faster.");
    }
    try (Draft draft = Draft.ofFile(file)) {
      invert(unknowns.count(), equations, draft.path(), tracing);
      draft.publish();
    }
    return new Covariance(unknowns, file);
  }

  private static void invert(int size, List<Equation> equations, Path file, Tracing tracing) {
    Listener listener = tracing.listener();
    try (TileFile tiles = TileFile.create(file, size, Cholesky.width(size))) {
      Cholesky cholesky = new Cholesky(tiles, tracing.tasks());
      long n = tiles.tiles();
      cholesky.assemble(equations);
      cholesky.factor(j -> listener.progress("factoring", j * (3 * n - 2L * j) * j, n * n * n));
      cholesky.invert(
          j -> listener.progress("inverting", n * n * n - (n - j) * (n - j) * (n - j), n * n * n));
    } catch (ArithmeticException e) {
      throw new BadInputException("The covariance is singular. Give a larger `damping`.", e);
    }
  }

  /** The resolution is I - C PᵀP, where P holds the prior's equations. */
  Appraisal appraise(List<Equation> prior) {
    double[] resolution = new double[unknowns.count()];
    Arrays.fill(resolution, 1);
    for (Equation equation : prior) {
      SparseRow row = equation.row();
      for (int a = 0; a < row.size(); a++) {
        resolution[row.columns()[a]] -=
            equation.weight()
                * equation.weight()
                * row.values()[a]
                * dot(row, row.columns()[a], row.size());
      }
    }
    return new Appraisal(
        IntStream.range(0, unknowns.count())
            .mapToDouble(i -> Math.sqrt(entries.get(i, i)))
            .toArray(),
        resolution);
  }

  public InversionGrid grid() {
    return unknowns.grid;
  }

  /**
   * The standard deviation in seconds of a pick's predicted time, given its ray's row on the grid.
   * It is NaN if a leg is of a wave that was not inverted, whose error is unknown and not 0.
   */
  public double deviation(SparseRow ray, Pick pick) {
    SeismicPhase phase = pick.phase();
    if (phase == null
        || !Stream.of(phase.upFirst(), phase.down(), phase.up())
            .allMatch(wave ->
                wave == null || grid().sheets().stream().anyMatch(sheet -> sheet.wave() == wave))) {
      return Double.NaN;
    }
    SparseRow row = unknowns.withStation(ray, pick);
    double variance = 0;
    for (int a = 0; a < row.size(); a++) {
      int column = row.columns()[a];
      variance +=
          row.values()[a]
              * (2 * dot(row, column, a) + row.values()[a] * entries.get(column, column));
    }
    return Math.sqrt(Math.max(variance, 0));
  }

  /** A column of the covariance times a row's first entries. */
  private double dot(SparseRow row, int column, int count) {
    double sum = 0;
    for (int b = 0; b < count; b++) {
      sum += row.values()[b] * entries.get(row.columns()[b], column);
    }
    return sum;
  }
}
