package org.stoneley.tomography.internal.invert;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.stoneley.tomography.internal.locate.Hampel;
import org.stoneley.tomography.internal.solve.Equation;
import org.stoneley.tomography.internal.solve.RowBuilder;
import org.stoneley.tomography.internal.solve.SparseRow;

/** The picks that have rays, as equations in the unknowns near one model. */
final class Linearised implements Serializable {
  private static final long serialVersionUID = 1;
  static final int FOLDS = 5;

  /**
   * One pick's equation.
   *
   * @param value its time, less the part that the unknowns do not explain
   * @param error its stated or default error
   * @param fold the part of the data that it is left out with
   */
  record Datum(int pick, int event, SparseRow row, double value, double error, int fold)
      implements Serializable {}

  final Unknowns unknowns;
  final List<Datum> data;
  final List<int[]> clusters;
  private final List<int[]> byEvent;

  Linearised(Unknowns unknowns, List<Datum> data, List<int[]> clusters) {
    this.unknowns = unknowns;
    this.data = data;
    this.clusters = clusters;
    byEvent =
        IntStream.range(0, data.size())
            .boxed()
            .collect(
                Collectors.groupingBy(i -> data.get(i).event(), TreeMap::new, Collectors.toList()))
            .values()
            .stream()
            .map(numbers -> numbers.stream().mapToInt(Integer::intValue).toArray())
            .toList();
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

  /**
   * One representative equation a cluster: the weighted mean of its rays. The model's own error is
   * common to them, so n equal rays count as √n.
   */
  List<Equation> equations(double[] weights) {
    RowBuilder mean = new RowBuilder(unknowns.count());
    List<Equation> equations = new ArrayList<>(clusters.size());
    for (int[] cluster : clusters) {
      double total = Arrays.stream(cluster).mapToDouble(i -> weights[i]).sum();
      Datum centre = data.get(cluster[0]);
      if (cluster.length == 1 || total == 0) {
        equations.add(new Equation(centre.row(), centre.value(), Math.sqrt(total)));
        continue;
      }
      double value = 0;
      for (int i : cluster) {
        mean.add(data.get(i).row(), weights[i] / total);
        value += weights[i] / total * data.get(i).value();
      }
      long counted = Arrays.stream(cluster).filter(i -> weights[i] > 0).count();
      equations.add(
          new Equation(mean.take(), value, Math.sqrt(total / Math.sqrt((double) counted))));
    }
    return equations;
  }

  /** How many rays each node has a share in. */
  double[] hits() {
    double[] hits = new double[unknowns.grid.nodes()];
    data.stream()
        .flatMapToInt(datum -> Arrays.stream(datum.row().columns()))
        .filter(node -> node < hits.length)
        .forEach(node -> hits[node]++);
    return hits;
  }
}
