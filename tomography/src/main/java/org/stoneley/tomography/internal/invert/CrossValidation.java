package org.stoneley.tomography.internal.invert;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.stoneley.parallel.task.Shared;
import org.stoneley.parallel.task.Task;
import org.stoneley.parallel.task.Tasks;
import org.stoneley.tomography.internal.locate.Hampel;
import org.stoneley.tomography.internal.predict.Tracing;
import org.stoneley.tomography.internal.solve.Lsqr;

/**
 * Chooses the regularisation by cross-validation: each LSQR solution, a task, is fitted without one
 * of the {@link Folds} and judged by how well it predicts it.
 *
 * <p>Where the picks say little, the least score falls anywhere along a flat curve. So of the
 * strengths within one standard error of the best, the one nearest to a usual strength is taken.
 * Prediction also ignores what a model does where no left-out ray tests it, so the strength then
 * rises until a checkerboard comes back without overshoot.
 */
public final class CrossValidation {
  private static final double[] STRENGTHS = {0.06, 0.15, 0.4, 1, 2.5, 6, 16};

  /** It allows changes of about a percent. */
  private static final double USUAL = 1;

  /** The ratios between strengths in the first series, and near the chosen one. */
  private static final double COARSE = 2.5;

  private static final double FINE = 1.6;

  /** Damping over smoothing: the first, and those tried near the chosen strength. */
  private static final double RATIO = 0.2;

  private static final double[] OTHER_RATIOS = {0.05, 0.8};

  /** Another ratio is taken only if it predicts better by so many standard errors. */
  private static final double CLEARLY = 2;

  /** The most that a checkerboard may come back as, in parts of its amplitude. */
  private static final double OVERSHOOT = 1.6;

  /** A strength that the user fixed in part may never be enough. */
  private static final int MOST_RISES = 12;

  /** A matrix with more entries is judged on fewer folds, since each then holds plenty. */
  private static final double ENTRIES_FOR_ALL_FOLDS = 2e6;

  /** Solutions that are only compared need less precision than the one that is kept. */
  private static final double TOLERANCE = 3e-3;

  /** Where most rays are merged, the first gradient is mostly that of the terms, and misleads. */
  private static final double TOLERANCE_IF_MERGED = 3e-4;

  private static final int MOST_STEPS = 150;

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

  /** The chosen regularisation, and the score of each that was tried. */
  record Choice(Regularisation regularisation, List<Score> scores) {}

  /** A score, with the loss of each block of left-out picks. */
  @SuppressWarnings("ArrayRecordComponent") // Never compared.
  private record Candidate(double strength, double ratio, Score score, double[] losses) {
    /** Whether it predicts worse by over so many standard errors of the blocks' differences. */
    boolean isWorseThan(Candidate other, double errors) {
      double[] differences =
          IntStream.range(0, losses.length)
              .filter(block -> losses[block] + other.losses[block] > 0)
              .mapToDouble(block -> losses[block] - other.losses[block])
              .toArray();
      int n = differences.length;
      double sum = Arrays.stream(differences).sum();
      double squares = Arrays.stream(differences).map(d -> Math.pow(d - sum / n, 2)).sum();
      return n > 1 && sum > errors * Math.sqrt(squares * n / (n - 1));
    }
  }

  /** One fold's sums of squares, each with the sum of its weights. */
  @SuppressWarnings("ArrayRecordComponent") // Never compared.
  private record Sums(
      double fitted, double fittedWeight, double[] losses, double leftWeight, double norm)
      implements Serializable {}

  private record Trial(LeastSquaresProblem problem, Folds folds) implements Serializable {}

  private final LeastSquaresProblem problem;
  private final Shared<Trial> shared;
  private final InversionSettings settings;
  private final Tracing tracing;
  private final int folds;
  private final List<Candidate> tried = new ArrayList<>();

  private CrossValidation(
      LeastSquaresProblem problem,
      Shared<Trial> shared,
      InversionSettings settings,
      Tracing tracing) {
    this.problem = problem;
    this.shared = shared;
    this.settings = settings;
    this.tracing = tracing;
    folds =
        Math.clamp(
            Math.round(Folds.COUNT * ENTRIES_FOR_ALL_FOLDS / problem.system().entries()),
            1,
            Folds.COUNT);
  }

  static Choice run(
      LeastSquaresProblem problem, Folds folds, InversionSettings settings, Tracing tracing) {
    try (Shared<Trial> shared = tracing.tasks().share(new Trial(problem, folds))) {
      return new CrossValidation(problem, shared, settings, tracing).search();
    }
  }

  private Choice search() {
    score("choosing the smoothing", RATIO, STRENGTHS);
    // The best may lie beyond either end.
    for (int more = 0; more < 3 && isAtAnEnd(preferred().strength); more++) {
      double end = preferred().strength;
      score("choosing the smoothing", RATIO, end < USUAL ? end / COARSE : end * COARSE);
    }
    score(
        "refining the smoothing", RATIO, preferred().strength / FINE, preferred().strength * FINE);
    Candidate chosen = preferred();
    if (Double.isNaN(settings.damping()) && Double.isNaN(settings.smoothing())) {
      Candidate onCurve = chosen;
      for (double ratio : OTHER_RATIOS) {
        score("choosing the damping", ratio, onCurve.strength * Math.pow(RATIO / ratio, 0.15));
        chosen = chosen.isWorseThan(tried.getLast(), CLEARLY) ? tried.getLast() : chosen;
      }
    }
    double strength = chosen.strength;
    for (int rises = 0;
        rises < MOST_RISES && !settings.grid().radial() && overshoots(of(strength, chosen.ratio));
        rises++) {
      strength *= FINE;
    }
    Regularisation taken = of(strength, chosen.ratio);
    if (tried.stream().noneMatch(candidate -> candidate.score.regularisation().equals(taken))) {
      score("refining the smoothing", chosen.ratio, strength);
    }
    return new Choice(taken, tried.stream().map(Candidate::score).toList());
  }

  private boolean isAtAnEnd(double strength) {
    return tried.stream().allMatch(other -> other.strength >= strength)
        || tried.stream().allMatch(other -> other.strength <= strength);
  }

  private Candidate preferred() {
    Candidate best = Collections.min(tried, Comparator.comparingDouble(c -> c.score.leftOut()));
    return tried.stream()
        .filter(candidate -> !candidate.isWorseThan(best, 1))
        .min(Comparator.comparingDouble(c -> Math.abs(Math.log(c.strength / USUAL))))
        .orElse(best);
  }

  private boolean overshoots(Regularisation candidate) {
    Lsqr lsqr = lsqr(problem.system(), tracing.tasks());
    double[] solution =
        problem
            .solve(
                candidate,
                lsqr,
                step -> tracing.listener().progress("testing the damping", step, MOST_STEPS))
            .x();
    double peak = Checkerboard.run(problem, candidate, solution, Double.NaN, lsqr).peak();
    return peak > OVERSHOOT * Checkerboard.AMPLITUDE;
  }

  private static Lsqr lsqr(Linearised system, Tasks tasks) {
    boolean merged = 2 * system.clusters.size() < system.data.size();
    return new Lsqr(tasks, null, merged ? TOLERANCE_IF_MERGED : TOLERANCE, MOST_STEPS);
  }

  /** What the user gave stays as it is. */
  private Regularisation of(double strength, double ratio) {
    return new Regularisation(
        Double.isNaN(settings.damping()) ? ratio * strength : settings.damping(),
        Double.isNaN(settings.smoothing()) ? strength : settings.smoothing());
  }

  private void score(String stage, double ratio, double... strengths) {
    List<Regularisation> candidates =
        DoubleStream.of(strengths).mapToObj(strength -> of(strength, ratio)).toList();
    List<Sums> sums = new ArrayList<>();
    int count = strengths.length * folds;
    tracing
        .tasks()
        .<Sums>run(
            count,
            i -> task(shared, candidates.get(i / folds), i % folds),
            (result, i) -> {
              sums.add(result);
              tracing.listener().progress(stage, i + 1, count);
            });
    for (int i = 0; i < strengths.length; i++) {
      List<Sums> own = sums.subList(i * folds, (i + 1) * folds);
      double[] losses = new double[own.getFirst().losses.length];
      Arrays.setAll(losses, block -> own.stream().mapToDouble(sum -> sum.losses[block]).sum());
      Score score =
          new Score(
              candidates.get(i),
              ratio == RATIO,
              rms(
                  own.stream().mapToDouble(Sums::fitted),
                  own.stream().mapToDouble(Sums::fittedWeight)),
              rms(Arrays.stream(losses), own.stream().mapToDouble(Sums::leftWeight)),
              own.stream().mapToDouble(Sums::norm).sum() / folds);
      tried.add(new Candidate(strengths[i], ratio, score, losses));
    }
  }

  private static double rms(DoubleStream squares, DoubleStream weights) {
    double total = weights.sum();
    return total == 0 ? 0 : Math.sqrt(squares.sum() / total);
  }

  private static Task<Sums> task(Shared<Trial> shared, Regularisation candidate, int fold) {
    return () -> {
      LeastSquaresProblem problem = shared.get().problem();
      Folds folds = shared.get().folds();
      Linearised system = problem.system();
      double[] weights = problem.weights();
      double[] kept = new double[weights.length];
      Arrays.setAll(kept, i -> folds.fold()[i] == fold ? 0 : weights[i]);
      double[] x =
          problem.weighted(kept).solve(candidate, lsqr(system, Tasks.sequential()), _ -> {}).x();
      double[] residuals = system.lessEventTerms(system.residuals(x), weights, kept);
      double[] losses = new double[folds.blocks()];
      double fitted = 0;
      double fittedWeight = 0;
      double leftWeight = 0;
      for (int[] cluster : system.clusters) {
        double share = 1 / Math.sqrt(cluster.length);
        for (int i : cluster) {
          // A left-out station's wrong clock must not outweigh all the rest.
          double loss = share * 2 * Hampel.loss(residuals[i] * Math.sqrt(weights[i]));
          if (folds.fold()[i] == fold) {
            losses[folds.block()[i]] += loss;
            leftWeight += share * weights[i];
          } else {
            fitted += loss;
            fittedWeight += share * weights[i];
          }
        }
      }
      return new Sums(fitted, fittedWeight, losses, leftWeight, problem.prior().norm(x));
    };
  }
}
