package org.stoneley.waves.internal.run;

import static org.stoneley.base.internal.Numbers.show;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.stoneley.formats.BadInputException;
import org.stoneley.propagation.internal.check.ErrorEstimator;
import org.stoneley.propagation.internal.check.Measurement;
import org.stoneley.propagation.internal.method.Refinement;
import org.stoneley.propagation.internal.method.Scheme;
import org.stoneley.propagation.internal.run.Methods;
import org.stoneley.propagation.internal.run.PlanKey;
import org.stoneley.propagation.internal.run.Plans;
import org.stoneley.propagation.internal.run.RunTimeModel;
import org.stoneley.waves.internal.input.SolverOptions;

/**
 * Decides which pass runs next, from those so far. A method runs its check, its first plan, and
 * then finer plans, each checked by the one before. docs/methods/accuracy.md states these rules for
 * users.
 */
final class RefinementPolicy {
  /** The share of the tolerance that a finer pass aims at, so that one more is seldom needed. */
  private static final double AIM = 0.7;

  /** The most that the resolution rises at once. It multiplies the work by 16. */
  private static final double LARGEST_RATIO = 2;

  /** Slower convergence is often a passing stage, so a projection does not count on it. */
  private static final double LOWEST_PROJECTED_ORDER = 2;

  /** The error has stopped falling when two passes in turn leave this share of it. */
  private static final double STALLED = 0.8;

  /**
   * A tolerance is out of reach if the pass that meets it would cost more than this many times the
   * first plan, and also more than {@link #ALWAYS_AFFORDABLE}.
   */
  private static final double LARGEST_GROWTH = 100;

  /** In seconds of one core. */
  private static final double ALWAYS_AFFORDABLE = 3600;

  /** How many steps of refinement may leave a plan as it was, as whole elements can. */
  private static final int MOST_IDLE_STEPS = 3;

  sealed interface Next {}

  /**
   * A pass to run.
   *
   * @param cost that of the passes which are projected to meet the tolerance
   */
  record Go(PlanKey plan, double cost) implements Next {}

  /** No pass will help, for this cause: one or more sentences. */
  record Stop(String cause) implements Next {}

  private final Passes passes;
  private final Plans plans;
  private final SolverOptions options;
  private final History history;
  private final double tolerance;

  RefinementPolicy(Passes passes, SolverOptions options, History history) {
    this.passes = passes;
    this.options = options;
    this.history = history;
    plans = passes.plans();
    tolerance = options.accuracy().tolerance();
  }

  /** Whether a pass serves only to check the next. */
  boolean isCheck(PlanKey plan) {
    return plan.factor() < plans.first(plan.method()).factor();
  }

  /** The first pass of a method: its check, unless there is to be none or none can be planned. */
  PlanKey opening(String method) {
    PlanKey first = plans.first(method);
    return options.verifies() ? check(first) : first;
  }

  /** The coarser plan that checks this one, or this one if none can run. */
  PlanKey check(PlanKey plan) {
    return distinct(
            plan.times(Refinement.CHECK.factor()),
            digest(plan, plans.get(plan)),
            Refinement.CHECK.factor())
        .filter(check -> passes.obstacle(check).isEmpty())
        .orElse(plan);
  }

  /** What follows a pass that is a check, or that has not met the tolerance. */
  Next after(PassRecord last) {
    String method = last.plan().method();
    if (isCheck(last.plan())) {
      return new Go(plans.first(method), 0);
    }
    if (!options.refines()) {
      return new Stop("A run whose spacing or time step is given is not refined.");
    }
    Next own = refined(method);
    boolean free = options.method().isEmpty() && !options.accuracy().fixesResolution();
    if (!free || (own instanceof Go && last.measurement() == null)) {
      return own;
    }
    Next best = own;
    List<String> causes = new ArrayList<>();
    for (Methods.Entry rival : plans.able()) {
      double toBeat = best instanceof Go go ? go.cost : Double.MAX_VALUE;
      Next next = own;
      if (!rival.name().equals(method)) {
        if (rival.worthFrom() >= toBeat) {
          continue;
        }
        next = history.sound(rival.name()).isEmpty() ? fresh(rival, last) : refined(rival.name());
      }
      switch (next) {
        case Go go -> best = go.cost < toBeat ? go : best;
        case Stop stop -> causes.add(stop.cause);
      }
    }
    if (best instanceof Go go && history.sound(go.plan.method()).isEmpty()) {
      return new Go(opening(go.plan.method()), go.cost);
    }
    return best instanceof Go ? best : new Stop(String.join(" ", causes));
  }

  /** The first plan of a method that has not run. */
  private Next fresh(Methods.Entry rival, PassRecord last) {
    PlanKey first = plans.first(rival.name());
    Optional<String> obstacle = passes.obstacle(first);
    if (obstacle.isPresent()) {
      return cannot(rival.name(), obstacle.get());
    }
    double cost = RunTimeModel.cost(plans.get(first).work(), true);
    return cost > budget(last.plan().method())
        ? tooCostly(rival.name(), cost)
        : new Go(first, cost);
  }

  /** A finer plan of a method that has run. */
  private Next refined(String method) {
    List<PassRecord> sound = history.sound(method);
    PassRecord last = sound.getLast();
    if (hasStalled(sound)) {
      return new Stop("By %s the error has stopped falling.".formatted(method));
    }
    double needed = ratioNeeded(last);
    double cost = last.cost() * RunTimeModel.growth(needed);
    if (cost > budget(method)) {
      return tooCostly(method, cost);
    }
    // A smaller step may fit where the one wanted does not.
    for (double ratio = Math.min(needed, LARGEST_RATIO); ; ratio /= Math.sqrt(Refinement.STEP)) {
      boolean least = ratio <= Refinement.STEP;
      Optional<PlanKey> finer =
          distinct(
              last.plan().times(least ? Refinement.STEP : ratio), last.digest(), Refinement.STEP);
      if (finer.isEmpty()) {
        return new Stop("The method %s has no finer plan for this case.".formatted(method));
      }
      Optional<String> obstacle = passes.obstacle(finer.get());
      if (obstacle.isEmpty()) {
        Scheme scheme = plans.get(finer.get());
        // A plan may have grown by more than its factor, or less.
        double rest = RunTimeModel.growth(Math.max(1, needed / Math.max(ratio, Refinement.STEP)));
        cost = RunTimeModel.passCost(scheme.work()) * rest;
        return cost > budget(method)
            ? tooCostly(method, cost)
            : new Go(finer.get(), RunTimeModel.leastCost(scheme.work().onMesh()) + cost);
      }
      plans.forget(finer.get());
      if (least) {
        return cannot(method, obstacle.get());
      }
    }
  }

  /** The rise in resolution that is projected to meet the tolerance. */
  private double ratioNeeded(PassRecord last) {
    Measurement measured = last.measurement();
    if (measured == null) {
      return Refinement.STEP;
    }
    Measurement.Entry worst = measured.worst();
    if (worst.difference() >= ErrorEstimator.UNRELATED) {
      return LARGEST_RATIO;
    }
    double order = Math.max(worst.order(), LOWEST_PROJECTED_ORDER);
    return Math.max(
        Refinement.STEP, StrictMath.pow(measured.bound() / (AIM * tolerance), 1 / order));
  }

  /** The first measurement rests on an assumed order, so it is not compared with later ones. */
  private static boolean hasStalled(List<PassRecord> sound) {
    int n = sound.size();
    return n >= 5
        && Math.min(sound.get(n - 1).error(), sound.get(n - 2).error())
            > STALLED * sound.get(n - 3).error();
  }

  private double budget(String method) {
    double first =
        history.sound(method).stream()
            .filter(pass -> !isCheck(pass.plan()))
            .mapToDouble(PassRecord::cost)
            .findFirst()
            .orElse(0);
    return Math.max(ALWAYS_AFFORDABLE, LARGEST_GROWTH * first);
  }

  /** Goes on by a ratio until the plan is not the one with this digest, or is refused. */
  private Optional<PlanKey> distinct(PlanKey from, String digest, double ratio) {
    PlanKey key = from;
    for (int step = 0; step < MOST_IDLE_STEPS; step++, key = key.times(ratio)) {
      try {
        if (!digest(key, plans.get(key)).equals(digest)) {
          return Optional.of(key);
        }
      } catch (BadInputException _) {
        return Optional.of(key);
      }
      plans.forget(key);
    }
    return Optional.empty();
  }

  private String digest(PlanKey key, Scheme scheme) {
    return RunFingerprint.ofPlan(key.method(), tolerance, scheme);
  }

  private static Stop cannot(String method, String obstacle) {
    return new Stop(
        "The next plan by %s cannot run: %s"
            .formatted(method, MethodChoice.firstSentence(obstacle)));
  }

  private static Stop tooCostly(String method, double cost) {
    return new Stop(
        "By %s the tolerance would take about %s hours of one core, which `refinement` can ask for."
            .formatted(method, show(cost / 3600, 2)));
  }
}
