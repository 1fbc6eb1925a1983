package org.stoneley.propagation.internal.check;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.stoneley.propagation.internal.check.Measurement.Entry;
import org.stoneley.propagation.internal.method.ErrorBudget;
import org.stoneley.propagation.internal.method.TraceTable;
import org.stoneley.propagation.internal.problem.Fibres;
import org.stoneley.propagation.internal.problem.Problem;

/**
 * Compares a coarser and a finer pass of one method over a problem, to estimate the finer one's
 * error at each receiver and in each map.
 *
 * @param ratio the resolution of the finer over that of the coarser
 * @param assumedOrder of convergence, unless three passes show a lower one
 * @param firstSpacing the spacing of the method's first plan, in metres
 * @param expected the finer plan's own estimates
 */
public record Comparison(
    Problem problem,
    Recording coarse,
    Recording fine,
    double ratio,
    double assumedOrder,
    double firstSpacing,
    ErrorBudget expected) {

  /** The measurement of the coarser pass, and the ratio of resolutions that it was made at. */
  public record Earlier(Measurement measurement, double ratio) {}

  /**
   * What a receiver records: a signal, one under its floor, or under that and unlike the check's.
   */
  enum Level {
    LOUD,
    QUIET,
    NOISE
  }

  /** The misfit between the passes, or for noise the error itself. */
  record Difference(String name, double value, Level level) {}

  public Measurement measure(@Nullable Earlier earlier) {
    List<Difference> maps = new ArrayList<>();
    for (int i = 0; i < fine.maps().size(); i++) {
      maps.addAll(
          MapMisfit.between(problem, coarse.maps().get(i), fine.maps().get(i), firstSpacing));
    }
    return earlier == null
        ? new Measurement(entries(receivers(), List.of(), 0), entries(maps, List.of(), 0))
        : new Measurement(
            entries(receivers(), earlier.measurement.receivers(), earlier.ratio),
            entries(maps, earlier.measurement.maps(), earlier.ratio));
  }

  private List<Entry> entries(List<Difference> now, List<Entry> earlier, double earlierRatio) {
    Map<String, Double> slow = slowOrders();
    return IntStream.range(0, now.size())
        .mapToObj(i -> {
          Difference d = now.get(i);
          double assumed = Math.min(assumedOrder, slow.getOrDefault(d.name, assumedOrder));
          double order =
              earlier.isEmpty()
                  ? assumed
                  : ErrorEstimator.order(
                      assumed, earlier.get(i).difference(), earlierRatio, d.value, ratio);
          boolean noise = d.level == Level.NOISE;
          double likely = noise ? d.value : ErrorEstimator.likelyError(d.value, ratio, order);
          double bound = noise ? d.value : ErrorEstimator.error(d.value, ratio, order);
          return new Entry(
              d.name,
              d.value,
              order,
              StrictMath.hypot(likely, expected.inEveryPass()),
              StrictMath.hypot(bound, expected.inEveryPass()),
              d.level != Level.LOUD);
        })
        .toList();
  }

  /** The receivers at which errors fall more slowly than plans expect, with their orders. */
  private Map<String, Double> slowOrders() {
    Map<String, Double> orders = new HashMap<>();
    KinkedField.receivers(problem, firstSpacing)
        .forEach(name -> orders.put(name, KinkedField.ORDER));
    if (KinkedField.hasWetSource(problem, firstSpacing)) {
      problem.receivers().forEach(r -> orders.put(r.name(), KinkedField.WET_ORDER));
    }
    if (expected.atCutCells() > 0) {
      problem
          .receivers()
          .forEach(r ->
              Fibres.sampled(r)
                  .forEach(at ->
                      orders.merge(
                          r.name(), CutJumps.order(problem, at, firstSpacing), Math::min)));
    }
    return orders;
  }

  private List<Difference> receivers() {
    TraceTable traces = fine.traces();
    List<List<String>> components = List.copyOf(traces.byReceiver().values());
    double[] norms = new double[components.size()];
    double[] gaps = new double[components.size()];
    for (int r = 0; r < norms.length; r++) {
      double norm = 0;
      double gap = 0;
      for (String name : components.get(r)) {
        float[] a = coarse.traces().trace(name);
        float[] b = traces.trace(name);
        for (int i = 0; i < b.length; i++) {
          double d = (double) a[i] - b[i];
          gap += d * d;
          norm += (double) b[i] * b[i];
        }
      }
      norms[r] = Math.sqrt(norm);
      gaps[r] = Math.sqrt(gap);
    }
    double[] floors = NoiseFloor.of(problem, norms, gaps);
    return IntStream.range(0, norms.length)
        .filter(r -> !problem.isSingular(problem.receivers().get(r)))
        .mapToObj(r -> judged(problem.receivers().get(r).name(), gaps[r], norms[r], floors[r]))
        .toList();
  }

  private static Difference judged(String name, double gap, double norm, double floor) {
    if (norm >= floor) {
      return new Difference(name, misfit(gap, norm), Level.LOUD);
    }
    // The truth is then nothing, so all that the finer pass records is its error.
    return gap > ErrorEstimator.UNRELATED * norm
        ? new Difference(name, norm / (NoiseFloor.FOR_NOISE * floor), Level.NOISE)
        : new Difference(name, gap / floor, Level.QUIET);
  }

  /** Something against nothing at all counts as a misfit of 1. */
  static double misfit(double gap, double norm) {
    return gap == 0 ? 0 : norm == 0 ? 1 : gap / norm;
  }
}
