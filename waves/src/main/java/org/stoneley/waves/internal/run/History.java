package org.stoneley.waves.internal.run;

import static org.stoneley.base.internal.Numbers.show;

import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.SequencedMap;
import org.jspecify.annotations.Nullable;
import org.stoneley.propagation.internal.check.Comparison;
import org.stoneley.propagation.internal.check.ErrorEstimator;
import org.stoneley.propagation.internal.check.Measurement;
import org.stoneley.propagation.internal.check.Recording;
import org.stoneley.propagation.internal.method.Scheme;
import org.stoneley.propagation.internal.problem.Problem;
import org.stoneley.propagation.internal.run.Outcome;
import org.stoneley.propagation.internal.run.PlanKey;

/**
 * The passes of a run so far. It keeps the results of each method's latest {@link Pass}, against
 * which the error of its next is measured.
 */
final class History {
  /** The largest tolerance that a user can ask for. */
  private static final double LOOSEST = 0.5;

  private final List<PassRecord> passes;
  private final SequencedMap<String, Recording> latest;

  History() {
    this(List.of(), new LinkedHashMap<>());
  }

  History(List<PassRecord> passes, SequencedMap<String, Recording> latest) {
    this.passes = new ArrayList<>(passes);
    this.latest = latest;
  }

  List<PassRecord> passes() {
    return List.copyOf(passes);
  }

  SequencedMap<String, Recording> latest() {
    return latest;
  }

  /** The passes of one method that ran to their end, from coarse to fine. */
  List<PassRecord> sound(String method) {
    return passes.stream()
        .filter(pass -> pass.plan().method().equals(method) && pass.failure() == null)
        .toList();
  }

  /** Of each method's latest pass, the one with the least measured error. */
  Optional<PassRecord> best() {
    return latest.keySet().stream()
        .map(method -> sound(method).getLast())
        .min(Comparator.comparingDouble(PassRecord::error));
  }

  /** The results of the {@link #best} pass, which no other will better for this cause. */
  Outcome inaccurate(String cause, double tolerance) {
    PassRecord best = best().orElseThrow();
    Recording results = recording(best.plan().method());
    String reach =
        best.error() > LOOSEST
            ? "No tolerance is met."
            : "A tolerance of %s can be reached.".formatted(show(roundedUp(best.error())));
    return new Outcome(
        results.traces(),
        results.maps(),
        Outcome.Status.INACCURATE,
        Optional.of(String.join(" ", best.miss(tolerance), cause, reach, "The traces are kept.")),
        Optional.ofNullable(best.measurement()));
  }

  private static double roundedUp(double error) {
    return BigDecimal.valueOf(error).round(new MathContext(2, RoundingMode.UP)).doubleValue();
  }

  private Recording recording(String method) {
    return Objects.requireNonNull(latest.get(method));
  }

  double seconds() {
    return passes.stream().mapToDouble(PassRecord::seconds).sum();
  }

  /** The error of a pass that is not yet added, if its method has run before. */
  @Nullable Measurement measure(Problem problem, PlanKey plan, Scheme scheme, Recording results) {
    List<PassRecord> before = sound(plan.method());
    if (before.isEmpty()) {
      return null;
    }
    PassRecord last = before.getLast();
    Measurement earlier = last.measurement();
    double ratio = last.ratioTo(plan.factor(), scheme.spacing());
    return new Comparison(
            problem,
            recording(plan.method()),
            results,
            ratio,
            ErrorEstimator.assumedOrder(last.expected(), scheme.errors(), ratio),
            scheme.spacing() * plan.factor(),
            scheme.errors())
        .measure(
            earlier == null
                ? null
                : new Comparison.Earlier(
                    earlier,
                    before.get(before.size() - 2).ratioTo(last.plan().factor(), last.spacing())));
  }

  void add(PassRecord pass, Recording results) {
    passes.add(pass);
    if (pass.failure() == null) {
      latest.put(pass.plan().method(), results);
    }
  }
}
