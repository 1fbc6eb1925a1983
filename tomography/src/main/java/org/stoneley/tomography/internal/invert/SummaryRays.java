package org.stoneley.tomography.internal.invert;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.stoneley.tomography.internal.invert.Linearised.Datum;
import org.stoneley.tomography.internal.solve.Equation;
import org.stoneley.tomography.internal.solve.RowBuilder;
import org.stoneley.tomography.internal.solve.SparseRow;

/**
 * The picks' equations, with each cluster of similar rays merged.
 *
 * <p>A cluster's summary ray is the weighted mean of its n equations. The model's own error is
 * common to them, so they count as √n. The mean alone would not fix the terms of the n events,
 * which could then absorb any model. So the cluster also gives n - 1 contrasts: the difference
 * between the means of its two halves, and so on within each half. Their errors are independent of
 * each other and of the mean's. The rays are alike, so a contrast keeps only the events' columns,
 * and all of them together take n log n entries.
 */
final class SummaryRays {
  private final Linearised system;
  private final double[] weights;
  private final double[] x;
  private final RowBuilder builder;
  private final List<Equation> means = new ArrayList<>();
  private final List<Equation> contrasts = new ArrayList<>();

  /** Of each event's picks: the whole weight, and that of those which are merged with no other. */
  private final double[] whole;

  private final double[] unmerged;

  /** The weighted mean of some picks' equations in their events' unknowns alone. */
  private record Mean(SparseRow row, double value, double weight) {}

  /**
   * @param weights of each pick in the sum of squares; one with none is left out
   * @param x the model whose times the contrasts take as given
   */
  SummaryRays(Linearised system, double[] weights, double[] x) {
    this.system = system;
    this.weights = weights;
    this.x = x;
    builder = new RowBuilder(system.unknowns.count());
    whole = new double[system.unknowns.events];
    unmerged = new double[whole.length];
    for (int[] cluster : system.clusters) {
      int[] counted = Arrays.stream(cluster).filter(i -> weights[i] > 0).toArray();
      for (int i : counted) {
        whole[system.data.get(i).event()] += weights[i];
        unmerged[system.data.get(i).event()] += counted.length == 1 ? weights[i] : 0;
      }
      if (counted.length > 0) {
        means.add(summary(counted));
      }
      if (counted.length > 1 && system.unknowns.perEvent > 0) {
        contrast(counted, 0, counted.length);
      }
    }
  }

  /** The summary rays, and then the contrasts. */
  List<Equation> equations() {
    List<Equation> all = new ArrayList<>(means);
    all.addAll(contrasts);
    return all;
  }

  /**
   * The standard deviation of a summary ray of unit weight. At the solution, their sum of squares
   * and the prior's have one degree of freedom a ray, less one for each event's time term that the
   * contrasts do not fix. The contrasts' own scatter is far smaller, and says nothing of it.
   */
  double noise(List<Equation> prior, double[] solution) {
    double freedom = means.size();
    for (int event = 0; system.unknowns.perEvent > 0 && event < whole.length; event++) {
      freedom -= whole[event] > 0 ? unmerged[event] / whole[event] : 0;
    }
    return Math.hypot(Equation.norm(means, solution), Equation.norm(prior, solution))
        / Math.sqrt(Math.max(1, freedom));
  }

  private Equation summary(int[] picks) {
    if (picks.length == 1) {
      Datum only = system.data.get(picks[0]);
      return new Equation(only.row(), only.value(), Math.sqrt(weights[picks[0]]));
    }
    double total = Arrays.stream(picks).mapToDouble(i -> weights[i]).sum();
    double value = 0;
    for (int i : picks) {
      builder.add(system.data.get(i).row(), weights[i] / total);
      value += weights[i] / total * system.data.get(i).value();
    }
    return new Equation(builder.take(), value, Math.sqrt(total / Math.sqrt(picks.length)));
  }

  /** Adds the contrasts among a range of picks, and gives their mean. */
  private Mean contrast(int[] picks, int from, int to) {
    if (to - from == 1) {
      Datum datum = system.data.get(picks[from]);
      SparseRow own = datum.row().from(system.unknowns.event(0));
      return new Mean(own, datum.value() - datum.row().dot(x) + own.dot(x), weights[picks[from]]);
    }
    Mean a = contrast(picks, from, (from + to) / 2);
    Mean b = contrast(picks, (from + to) / 2, to);
    double total = a.weight + b.weight;
    contrasts.add(
        new Equation(sum(a, 1, b, -1), a.value - b.value, Math.sqrt(a.weight * b.weight / total)));
    return new Mean(
        sum(a, a.weight / total, b, b.weight / total),
        (a.weight * a.value + b.weight * b.value) / total,
        total);
  }

  private SparseRow sum(Mean a, double ofA, Mean b, double ofB) {
    builder.add(a.row, ofA);
    builder.add(b.row, ofB);
    return builder.take();
  }
}
