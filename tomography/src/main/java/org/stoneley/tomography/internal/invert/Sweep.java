package org.stoneley.tomography.internal.invert;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import org.stoneley.parallel.task.Shared;
import org.stoneley.parallel.task.Task;
import org.stoneley.parallel.task.Tasks;
import org.stoneley.tomography.internal.predict.Tracing;
import org.stoneley.tomography.internal.solve.Equation;
import org.stoneley.tomography.internal.solve.Lsqr;

/**
 * Chooses the regularisation by cross-validation: each LSQR solution, a task, is fitted without a
 * fifth of the events and judged by how well it predicts them.
 */
public final class Sweep {
  private static final double[] STRENGTHS = {0.06, 0.15, 0.4, 1, 2.5, 6, 16};

  /** Damping over smoothing: the first, and those tried near the best strength. */
  private static final double RATIO = 0.2;

  private static final double[] OTHER_RATIOS = {0.05, 0.8};

  /** A matrix with more entries is judged on fewer folds, since each then holds plenty. */
  private static final double ENTRIES_FOR_ALL_FOLDS = 2e6;

  /**
   * One regularisation's score. Misfits are weighted rms values, in seconds.
   *
   * @param onCurve whether it belongs to the series that draws the L-curve
   */
  public record Score(
      Regularisation regularisation,
      boolean onCurve,
      double fitted,
      double leftOut,
      double modelNorm)
      implements Serializable {}

  @SuppressWarnings("ArrayRecordComponent") // Never compared.
  private record Problem(Linearised system, double[] weights, Prior prior, double[] start)
      implements Serializable {}

  private final Shared<Problem> problem;
  private final Settings settings;
  private final Tracing tracing;
  private final int folds;
  private final List<Score> scores = new ArrayList<>();

  private Sweep(Shared<Problem> problem, Settings settings, Tracing tracing, int folds) {
    this.problem = problem;
    this.settings = settings;
    this.tracing = tracing;
    this.folds = folds;
  }

  static List<Score> run(
      Linearised system,
      double[] weights,
      Prior prior,
      double[] start,
      Settings settings,
      Tracing tracing) {
    double entries = system.data.stream().mapToDouble(datum -> datum.row().size()).sum();
    int folds =
        Math.clamp(
            Math.round(Linearised.FOLDS * ENTRIES_FOR_ALL_FOLDS / entries), 1, Linearised.FOLDS);
    try (Shared<Problem> problem =
        tracing.tasks().share(new Problem(system, weights, prior, start))) {
      return new Sweep(problem, settings, tracing, folds).search();
    }
  }

  public static Score best(List<Score> scores) {
    return Collections.min(scores, Comparator.comparingDouble(Score::leftOut));
  }

  private List<Score> search() {
    List<Double> strengths = new ArrayList<>(Arrays.stream(STRENGTHS).boxed().toList());
    score("choosing the smoothing", strengths.stream().map(s -> of(s, RATIO)).toList(), true);
    double strength = strengths.get(scores.indexOf(best(scores)));
    // The best may lie beyond either end.
    for (int more = 0;
        more < 3
            && (strength == Collections.min(strengths) || strength == Collections.max(strengths));
        more++) {
      strengths.add(strength < 1 ? strength / 2.5 : strength * 2.5);
      score("choosing the smoothing", List.of(of(strengths.getLast(), RATIO)), true);
      double next = strengths.get(scores.indexOf(best(scores)));
      if (next == strength) {
        break;
      }
      strength = next;
    }
    score(
        "refining the smoothing",
        List.of(of(strength / 1.6, RATIO), of(strength * 1.6, RATIO)),
        true);
    if (Double.isNaN(settings.damping()) && Double.isNaN(settings.smoothing())) {
      double smoothing = best(scores).regularisation().smoothing();
      score(
          "choosing the damping",
          Arrays.stream(OTHER_RATIOS)
              .mapToObj(ratio -> of(smoothing * Math.pow(RATIO / ratio, 0.15), ratio))
              .toList(),
          false);
    }
    return scores;
  }

  /** What the user gave stays as it is. */
  private Regularisation of(double strength, double ratio) {
    return new Regularisation(
        Double.isNaN(settings.damping()) ? ratio * strength : settings.damping(),
        Double.isNaN(settings.smoothing()) ? strength : settings.smoothing());
  }

  private void score(String stage, List<Regularisation> candidates, boolean onCurve) {
    double[][] sums = new double[candidates.size()][5];
    int count = candidates.size() * folds;
    tracing
        .tasks()
        .<double[]>run(
            count,
            i -> task(problem, candidates.get(i / folds), i % folds),
            (result, i) -> {
              Arrays.setAll(sums[i / folds], k -> sums[i / folds][k] + result[k]);
              tracing.observer().progress(stage, i + 1, count);
            });
    for (int i = 0; i < sums.length; i++) {
      double[] sum = sums[i];
      scores.add(
          new Score(
              candidates.get(i),
              onCurve,
              Math.sqrt(sum[0] / sum[1]),
              Math.sqrt(sum[2] / sum[3]),
              sum[4] / folds));
    }
  }

  /** Gives the weighted squares and weights of the fitted picks, then of the rest, and the norm. */
  private static Task<double[]> task(Shared<Problem> shared, Regularisation candidate, int fold) {
    return () -> {
      Problem problem = shared.get();
      Linearised system = problem.system();
      List<Equation> equations = new ArrayList<>(problem.prior().equations(candidate));
      double[] kept = new double[system.data.size()];
      Arrays.setAll(kept, i -> system.data.get(i).fold() == fold ? 0 : problem.weights()[i]);
      system.equations(kept).stream().filter(e -> e.weight() > 0).forEach(equations::add);
      double[] x =
          new Lsqr(Tasks.sequential(), null, 3e-3, 150)
              .solve(equations, problem.start(), _ -> {})
              .x();
      double[] residuals = system.demeaned(system.residuals(x), problem.weights());
      double[] sums = {0, 0, 0, 0, problem.prior().norm(x)};
      for (int i = 0; i < residuals.length; i++) {
        int at = system.data.get(i).fold() == fold ? 2 : 0;
        sums[at] += problem.weights()[i] * residuals[i] * residuals[i];
        sums[at + 1] += problem.weights()[i];
      }
      return sums;
    };
  }
}
