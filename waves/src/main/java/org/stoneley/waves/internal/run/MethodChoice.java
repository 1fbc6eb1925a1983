package org.stoneley.waves.internal.run;

import static org.stoneley.base.internal.Numbers.show;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import org.stoneley.formats.BadInputException;
import org.stoneley.propagation.internal.method.Refinement;
import org.stoneley.propagation.internal.method.Scheme;
import org.stoneley.propagation.internal.run.Methods;
import org.stoneley.propagation.internal.run.PlanKey;
import org.stoneley.propagation.internal.run.Plans;
import org.stoneley.propagation.internal.run.RunTimeModel;
import org.stoneley.waves.internal.input.SolverOptions;

/**
 * Chooses the plan that a run starts from: that of the method named, or else the cheapest that
 * expects to meet the tolerance and fits in memory. Collective.
 */
final class MethodChoice {
  /** A finer plan that expects this share of the error or more has met a limit of its method. */
  private static final double NO_GAIN = 0.9;

  private static final List<Double> LOOSER = List.of(0.001, 0.003, 0.01, 0.03, 0.1, 0.3);

  /** A plan, and why it is that method's, as a sentence. */
  record Choice(PlanKey key, String reason) {}

  private record Offer(PlanKey key, double cost, boolean misses) {}

  private final Passes passes;
  private final Plans plans;
  private final SolverOptions options;
  private final double tolerance;

  MethodChoice(Passes passes, SolverOptions options) {
    this.passes = passes;
    this.options = options;
    plans = passes.plans();
    tolerance = options.accuracy().tolerance();
  }

  Choice choose() {

    if (options.method().isPresent()) {
      return only(SolverOptions.methodNamed(options.method().get()), "It was asked for.");
    }
    List<Methods.Entry> able = plans.able();
    if (able.size() == 1) {
      return only(
          able.getFirst().name(), "It can run this case. " + String.join(" ", plans.unable()));
    }
    // A spacing, an order or a step means something else to each method.
    return options.accuracy().fixesResolution()
        ? only(able.getFirst().name(), "It is the first that can run this case.")
        : cheapest(able);
  }

  private Choice only(String method, String reason) {
    PlanKey key = plans.first(method);
    Optional<String> lack = passes.open(key).obstacle();
    if (lack.isPresent()) {
      throw new BadInputException(lack.get() + othersThatFit(method) + toleranceThatFits(method));
    }
    Optional<String> limit = knownMiss(key);
    if (limit.isPresent()) {
      throw new BadInputException(limit.get() + othersThatFit(method));
    }
    return new Choice(key, reason);
  }

  private Choice cheapest(List<Methods.Entry> able) {
    List<Methods.Entry> unplanned = new ArrayList<>(able);
    List<Offer> offers = new ArrayList<>();
    List<String> methods = new ArrayList<>();
    List<String> refusals = new ArrayList<>();
    while (!unplanned.isEmpty() || !offers.isEmpty()) {
      Optional<Offer> best =
          offers.stream().min(Comparator.comparing(Offer::misses).thenComparingDouble(Offer::cost));
      double toBeat = best.filter(o -> !o.misses).map(Offer::cost).orElse(Double.MAX_VALUE);
      if (!unplanned.isEmpty() && unplanned.getFirst().worthFrom() < toBeat) {
        String method = unplanned.removeFirst().name();
        try {
          offers.add(offer(plans.first(method)));
        } catch (BadInputException e) {
          methods.add(method);
          refusals.add(String.valueOf(e.getMessage()));
        }
        continue;
      }
      Offer offer = best.orElseThrow();
      offers.remove(offer);
      // A back end or a number of ranks that is refused is no reason to take another method.
      Optional<String> obstacle = passes.open(offer.key).obstacle().or(() -> knownMiss(offer.key));
      if (obstacle.isEmpty()) {
        offers.forEach(other -> plans.forget(other.key));
        StringBuilder reason =
            new StringBuilder("It costs least of the methods that can run this case.");
        for (int i = 0; i < methods.size(); i++) {
          reason.append(" Not %s: %s".formatted(methods.get(i), firstSentence(refusals.get(i))));
        }
        return new Choice(offer.key, reason.toString());
      }
      methods.add(offer.key.method());
      refusals.add(obstacle.get());
    }
    // The first method's cure is the one that most users can follow.
    String first = able.getFirst().name();
    String refusal = refusals.get(methods.indexOf(first));
    throw new BadInputException(
        refusals.stream().allMatch(refusal::equals)
            ? refusal
            : "%s That is by %s, and no other method can run it here.%s"
                .formatted(refusal, first, toleranceThatFits(first)));
  }

  private Offer offer(PlanKey key) {
    Scheme scheme = plans.get(key);
    return new Offer(
        key,
        RunTimeModel.cost(scheme.work(), options.verifies()),
        scheme.errors().total() > tolerance);
  }

  /** A miss that the plan expects, and that no refinement would mend. A check could not see it. */
  private Optional<String> knownMiss(PlanKey key) {
    double expected = plans.get(key).errors().total();
    if (!options.refines() || expected <= tolerance) {
      return Optional.empty();
    }
    try {
      if (plans.get(key.times(Refinement.STEP)).errors().total() < NO_GAIN * expected) {
        return Optional.empty();
      }
    } catch (BadInputException _) {
      // No finer plan exists, and the check will measure this one.
      return Optional.empty();
    }
    return Optional.of(
        "the method %s cannot reach a tolerance of %s here, since it expects an error of %s however it is refined. Give a tolerance over that, or run it unchecked with `verify = false`."
            .formatted(key.method(), show(tolerance), show(expected, 2)));
  }

  private String othersThatFit(String method) {
    List<String> fitting =
        plans.able().stream()
            .map(Methods.Entry::name)
            .filter(other ->
                !other.equals(method)
                    && passes.obstacle(plans.first(other)).isEmpty()
                    && knownMiss(plans.first(other)).isEmpty())
            .toList();
    return fitting.isEmpty()
        ? ""
        : " It would fit by `method = " + String.join(" or ", fitting) + "`.";
  }

  private String toleranceThatFits(String method) {
    for (double looser : options.accuracy().fixesResolution() ? List.<Double>of() : LOOSER) {
      if (looser > tolerance && passes.wouldRun(plans.first(method), looser)) {
        return " A tolerance of " + show(looser) + " would fit.";
      }
    }
    return "";
  }

  /** The cause in a refusal, without its cure. */
  static String firstSentence(String refusal) {
    return refusal.replaceFirst("(?s)\\. .*", ".");
  }
}
