package org.stoneley.tomography.internal.invert;

import java.io.Serializable;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.ToIntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.stoneley.tomography.internal.locate.Hampel;
import org.stoneley.tomography.internal.solve.SparseRow;

/**
 * An inversion's travel times, linearised about one model: an equation in the unknowns for each
 * pick that has a ray.
 */
final class Linearised implements Serializable {
  private static final long serialVersionUID = 1;

  /**
   * One pick's equation.
   *
   * @param station the column of its station's term, or {@link Unknowns#NONE}
   * @param value its time, less the part that the unknowns do not explain
   * @param error its stated or default error
   */
  record Datum(int pick, int event, int station, SparseRow row, double value, double error)
      implements Serializable {}

  final Unknowns unknowns;
  final List<Datum> data;
  final List<int[]> clusters;
  private final List<int[]> byEvent;
  private final Map<Integer, int[]> byStation;

  Linearised(Unknowns unknowns, List<Datum> data, List<int[]> clusters) {
    this.unknowns = unknowns;
    this.data = data;
    this.clusters = clusters;
    byEvent = List.copyOf(grouped(Datum::event).values());
    byStation = grouped(Datum::station);
    byStation.remove(Unknowns.NONE);
  }

  private Map<Integer, int[]> grouped(ToIntFunction<Datum> key) {
    return IntStream.range(0, data.size())
        .boxed()
        .collect(
            Collectors.groupingBy(
                i -> key.applyAsInt(data.get(i)),
                TreeMap::new,
                Collectors.collectingAndThen(
                    Collectors.toList(),
                    numbers -> numbers.stream().mapToInt(Integer::intValue).toArray())));
  }

  /** The data of each station term's column. */
  Map<Integer, int[]> byStation() {
    return byStation;
  }

  /** Of the matrix, before any rays are merged. */
  double entries() {
    return data.stream().mapToDouble(datum -> datum.row().size()).sum();
  }

  /** Seconds. */
  double[] residuals(double[] x) {
    return data.stream().mapToDouble(datum -> datum.value() - datum.row().dot(x)).toArray();
  }

  /** Sets each event's time term to the median that its picks ask for, and gives the residuals. */
  double[] centre(double[] x) {
    double[] residuals = residuals(x);
    for (int[] own : unknowns.perEvent == 0 ? List.<int[]>of() : byEvent) {
      double median = Hampel.median(Arrays.stream(own).mapToDouble(i -> residuals[i]));
      x[unknowns.event(data.get(own[0]).event())] += median;
      Arrays.stream(own).forEach(i -> residuals[i] -= median);
    }
    return residuals;
  }

  /** The residuals less each event's weighted mean, if events have terms. */
  double[] demeaned(double[] residuals, double[] weights) {
    double[] left = residuals.clone();
    for (int[] own : unknowns.perEvent == 0 ? List.<int[]>of() : byEvent) {
      double total = Arrays.stream(own).mapToDouble(i -> weights[i]).sum();
      double mean =
          total == 0
              ? 0
              : Arrays.stream(own).mapToDouble(i -> weights[i] * residuals[i]).sum() / total;
      Arrays.stream(own).forEach(i -> left[i] -= mean);
    }
    return left;
  }

  /**
   * The residuals less what each event's own unknowns can explain, by Gram-Schmidt on their
   * columns. Those are fitted to an event's kept picks or, if it has none, to all of its picks.
   */
  double[] lessEventTerms(double[] residuals, double[] weights, double[] kept) {
    double[] left = residuals.clone();
    for (int[] own : byEvent) {
      boolean fitted = Arrays.stream(own).anyMatch(i -> kept[i] > 0);
      double[] w = Arrays.stream(own).mapToDouble(i -> fitted ? kept[i] : weights[i]).toArray();
      // A fitted event's move is in the solution already, held by its prior.
      int count = fitted ? Math.min(unknowns.perEvent, 1) : unknowns.perEvent;
      double[][] columns = new double[count + 1][own.length];
      for (int k = 0; k < own.length; k++) {
        float[] values = data.get(own[k]).row().values();
        for (int j = 0; j < count; j++) {
          columns[j][k] = values[values.length - unknowns.perEvent + j];
        }
        columns[count][k] = residuals[own[k]];
      }
      double negligible = 1e-10 * Arrays.stream(w).sum();
      for (int j = 0; j < count; j++) {
        double[] basis = columns[j];
        double square = product(basis, basis, w);
        for (int later = j + 1; later <= count && square > negligible; later++) {
          double[] column = columns[later];
          double part = product(basis, column, w) / square;
          Arrays.setAll(column, k -> column[k] - part * basis[k]);
        }
      }
      for (int k = 0; k < own.length; k++) {
        left[own[k]] = columns[count][k];
      }
    }
    return left;
  }

  private static double product(double[] a, double[] b, double[] weights) {
    return IntStream.range(0, a.length).mapToDouble(k -> weights[k] * a[k] * b[k]).sum();
  }

  /** The typical residual in units of its pick's error. An event's only pick says nothing of it. */
  double spread(double[] residuals) {
    IntStream telling =
        byEvent.stream()
            .filter(own -> own.length > 2 * Math.min(unknowns.perEvent, 1))
            .flatMapToInt(Arrays::stream);
    double spread = Hampel.spread(telling.mapToDouble(i -> residuals[i] / data.get(i).error()));
    // Times are not traced more closely than a few milliseconds.
    return Math.max(
        spread, 0.003 / data.stream().mapToDouble(Datum::error).average().orElseThrow());
  }

  /** Each pick's robust weight, from 0 to 1. */
  double[] trust(double[] residuals, boolean robust) {
    double spread = spread(residuals);
    return IntStream.range(0, residuals.length)
        .mapToDouble(i -> robust ? Hampel.weight(residuals[i] / (spread * data.get(i).error())) : 1)
        .toArray();
  }

  /** Each pick's weight in the sum of squares, if its error is to be multiplied by a scale. */
  double[] weights(double[] trust, double scale) {
    return IntStream.range(0, trust.length)
        .mapToDouble(i -> trust[i] / Math.pow(scale * data.get(i).error(), 2))
        .toArray();
  }

  /** How many rays each node has a share in. */
  double[] hits() {
    return hits(data.stream().map(Datum::row));
  }

  double[] hits(Stream<SparseRow> rays) {
    double[] hits = new double[unknowns.grid.nodes()];
    rays.flatMapToInt(row -> Arrays.stream(row.columns()))
        .filter(node -> node < hits.length)
        .forEach(node -> hits[node]++);
    return hits;
  }
}
