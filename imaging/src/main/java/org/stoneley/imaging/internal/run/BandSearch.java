package org.stoneley.imaging.internal.run;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.stoneley.imaging.internal.model.BoundedLbfgs;
import org.stoneley.imaging.internal.run.FwiRecord.BandHistory;

/**
 * The iterations of one band. They end when the held-back shots stop improving, and the model that
 * suited those best is kept.
 */
final class BandSearch {
  /**
   * A band ends once so many iterations together have lowered the misfit by less than this share.
   */
  private static final int PATIENCE = 5;

  private static final double LEAST_GAIN = 0.01;

  private final BandCost cost;
  private final BoundedLbfgs optimiser;
  private BandHistory history;
  private float[] best;

  /** Starts a band from its base model. */
  BandSearch(BandCost cost, int unknowns, BandHistory planned) {
    this.cost = cost;
    history = planned;
    best = new float[unknowns];
    optimiser = new BoundedLbfgs(cost, cost.at(best), List.of());
    note();
  }

  /** Goes on from the {@link #arrays} of a band that was under way. */
  BandSearch(BandCost cost, BandHistory history, ImagingState state) {
    this.cost = cost;
    this.history = history;
    best = state.array("best");
    cost.illuminate(state.array("illumination"));
    List<BoundedLbfgs.Pair> pairs = new ArrayList<>();
    for (int n = 0; state.arrays().containsKey("step" + n); n++) {
      pairs.add(new BoundedLbfgs.Pair(state.array("step" + n), state.array("change" + n)));
    }
    float[] x = state.array("x");
    optimiser =
        new BoundedLbfgs(
            cost,
            new BoundedLbfgs.Point(
                x, history.used().getLast() + cost.penalty(x), state.array("gradient")),
            pairs);
  }

  Map<String, float[]> arrays() {
    Map<String, float[]> arrays = new HashMap<>();
    arrays.put("x", optimiser.point().x());
    arrays.put("gradient", optimiser.point().gradient());
    arrays.put("best", best);
    arrays.put("illumination", cost.illumination());
    for (int n = 0; n < optimiser.pairs().size(); n++) {
      arrays.put("step" + n, optimiser.pairs().get(n).step());
      arrays.put("change" + n, optimiser.pairs().get(n).change());
    }
    return arrays;
  }

  BandHistory history() {
    return history;
  }

  /** The unknowns of the iteration that is kept. */
  float[] best() {
    return best;
  }

  /**
   * Takes one more iteration, or else ends the band. It gives the cause of a line search that
   * fails.
   */
  Optional<String> advance(int mostIterations) {
    List<Double> judged = history.judged();
    int done = judged.size() - 1;
    if (done >= mostIterations) {
      end("it reached its limit of iterations");
    } else if (done >= PATIENCE
        && Collections.min(judged)
            > (1 - LEAST_GAIN) * Collections.min(judged.subList(0, done + 1 - PATIENCE))) {
      end(
          history.heldBack().isEmpty()
              ? "the misfit stopped falling"
              : "the held-back shots stopped improving");
    } else {
      Optional<String> failure = optimiser.step();
      failure.ifPresentOrElse(cause -> end("the line search failed, because " + cause), this::note);
      return failure;
    }
    return Optional.empty();
  }

  private void note() {
    history =
        new BandHistory(
            history.frequency(),
            history.misfit(),
            history.spacing(),
            Stream.concat(history.used().stream(), Stream.of(cost.used())).toList(),
            Stream.concat(history.heldBack().stream(), cost.heldBack().stream()).toList(),
            "");
    best = history.best() == history.used().size() - 1 ? optimiser.point().x() : best;
  }

  private void end(String why) {
    history =
        new BandHistory(
            history.frequency(),
            history.misfit(),
            history.spacing(),
            history.used(),
            history.heldBack(),
            why);
  }
}
