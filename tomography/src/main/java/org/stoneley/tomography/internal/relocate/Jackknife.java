package org.stoneley.tomography.internal.relocate;

import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.stoneley.base.Listener;
import org.stoneley.parallel.task.Shared;
import org.stoneley.parallel.task.Task;
import org.stoneley.parallel.task.Tasks;
import org.stoneley.tomography.internal.locate.Hampel;
import org.stoneley.tomography.internal.locate.Solution;

/**
 * The errors of a relocation, by resampling its stations. Times at one station share errors: a pick
 * is in many pairs, and so is a waveform or a wrong path. So the phases at the stations are put
 * into groups, each group is left out in turn, and the covariance is the sum of the squares of the
 * moves that follow. Those moves come from the last normal equations.
 *
 * <p>An event with few stations gets a noisy covariance that way. So it is drawn towards the formal
 * one, scaled as the resampling scales it for most events.
 */
final class Jackknife {
  private static final int MOST_GROUPS = 32;

  /** An error needs no more precise a solution. */
  private static final double TOLERANCE = 3e-3;

  /** The degrees of freedom that the formal covariance counts for. */
  private static final double FORMAL_FREEDOM = 6;

  /** No group is taken to decide more of an event's place than this. */
  private static final double MOST_LEVERAGE = 0.9;

  private final Paths paths;
  private final PairEquations equations;
  private final float[] slopes;
  private final int groups;
  private final int[] groupOf;

  /**
   * For each event: the resampled covariance, and the sums of its groups' leverages and squares.
   */
  private final double[][] covariances;

  private final double[] leverages;
  private final double[] leverageSquares;

  Jackknife(Paths paths, PairEquations equations, float[] slopes) {
    this.paths = paths;
    this.equations = equations;
    this.slopes = slopes;
    groups = Math.min(MOST_GROUPS, paths.channels());
    double[] weights = new double[paths.channels()];
    for (int ray = 0; ray < paths.count(); ray++) {
      weights[paths.channelNumber(ray)] += equations.rayWeights[ray];
    }
    // Each channel, from the weightiest down, joins the group that has least so far.
    groupOf = new int[weights.length];
    double[] loads = new double[groups];
    List<Integer> all = IntStream.range(0, groups).boxed().toList();
    IntStream.range(0, weights.length)
        .boxed()
        .sorted(Comparator.comparingDouble(channel -> -weights[channel]))
        .forEachOrdered(channel -> {
          groupOf[channel] = Collections.min(all, Comparator.comparingDouble(g -> loads[g]));
          loads[groupOf[channel]] += weights[channel];
        });
    covariances = new double[paths.events()][16];
    leverages = new double[paths.events()];
    leverageSquares = new double[paths.events()];
  }

  /**
   * Gives each clustered event's errors at 95%, relative to its cluster's centroid.
   *
   * @param prior the inverse variance with which each unknown is held to its start
   */
  IntFunction<Solution.Errors> run(int[] events, double[] prior, Tasks tasks, Listener listener) {
    try (Shared<PairEquations> shared = tasks.share(equations)) {
      tasks.<double[]>run(
          groups,
          group -> task(shared, pulls(group, prior)),
          (moves, group) -> {
            add(events, moves, leveragesOf(group));
            listener.progress("resampling", group + 1, groups);
          });
    }
    double scale =
        Hampel.median(
            IntStream.of(events)
                .mapToDouble(event ->
                    IntStream.range(0, 3)
                            .mapToDouble(k ->
                                covariances[event][5 * k] / equations.ownCovariance(event, k, k))
                            .sum()
                        / 3));
    return event -> errors(event, Math.max(scale, 1));
  }

  private static Task<double[]> task(Shared<PairEquations> equations, double[] pulls) {
    return () -> equations.get().solve(pulls, TOLERANCE);
  }

  /** The pull of a group's residuals on each unknown, with its share of an error in the start. */
  private double[] pulls(int group, double[] prior) {
    SplittableRandom random = new SplittableRandom(group);
    double[] pulls = new double[prior.length];
    Arrays.setAll(pulls, i -> (random.nextBoolean() ? 1 : -1) * Math.sqrt(prior[i] / groups));
    for (int ray = 0; ray < paths.count(); ray++) {
      if (isIn(ray, group)) {
        equations.addPull(ray, pulls, paths.event(ray));
      }
    }
    return pulls;
  }

  private boolean isIn(int ray, int group) {
    return groupOf[paths.channelNumber(ray)] == group && equations.rayWeights[ray] > 0;
  }

  /**
   * How many of each event's four unknowns a group decides. Its residuals are small by that much.
   */
  private double[] leveragesOf(int group) {
    double[] own = new double[paths.events()];
    for (int ray = 0; ray < paths.count(); ray++) {
      if (isIn(ray, group)) {
        double[] row = {slopes[3 * ray], slopes[3 * ray + 1], slopes[3 * ray + 2], 1};
        int event = paths.event(ray);
        for (int k = 0; k < 16; k++) {
          own[event] +=
              equations.rayWeights[ray]
                  * row[k / 4]
                  * row[k % 4]
                  * equations.ownCovariance(event, k / 4, k % 4);
        }
      }
    }
    return own;
  }

  private void add(int[] events, double[] moves, double[] own) {
    for (int event : events) {
      double restored = 1 / (1 - Math.min(own[event], MOST_LEVERAGE));
      for (int k = 0; k < 16; k++) {
        covariances[event][k] += restored * moves[4 * event + k / 4] * moves[4 * event + k % 4];
      }
      leverages[event] += own[event];
      leverageSquares[event] += own[event] * own[event];
    }
  }

  private Solution.Errors errors(int event, double scale) {
    double telling = leverages[event] * leverages[event] / Math.max(leverageSquares[event], 1e-12);
    // About half of the groups have a say in any one direction.
    double freedom = Math.max(0, telling - 4) / 2;
    double share = freedom / (freedom + FORMAL_FREEDOM);
    double[] blend = new double[16];
    Arrays.setAll(
        blend,
        k ->
            share * covariances[event][k]
                + (1 - share) * scale * equations.ownCovariance(event, k / 4, k % 4));
    return Solution.Errors.of(blend, freedom + FORMAL_FREEDOM);
  }
}
