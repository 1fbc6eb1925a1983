package org.stoneley.propagation.internal.method;

import static org.stoneley.base.internal.Numbers.show;

import java.util.Collection;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.SequencedMap;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** The misfit that a plan expects from each cause, by snake_case name. */
public record ErrorBudget(SequencedMap<String, Double> causes) {
  /** Traces that have nothing in common differ by about this much. */
  private static final double UNRELATED = 1.4;

  private static final String WARNING = "The expected error is ";

  /** Causes are independent, so their squares add. */
  public static double combined(Collection<Double> errors) {
    return errors.stream().reduce(0.0, StrictMath::hypot);
  }

  /** This budget with another misfit from one cause. */
  public ErrorBudget with(String cause, double error) {
    SequencedMap<String, Double> changed = new LinkedHashMap<>(causes);
    changed.compute(cause, (_, _) -> error > 0 ? error : null);
    return new ErrorBudget(changed);
  }

  public double total() {
    return combined(causes.values());
  }

  /** The misfit from jumps that cut cells or elements. */
  public double atCutCells() {
    return combined(
        Stream.of("interfaces", "seabed", "averaging")
            .map(c -> causes.getOrDefault(c, 0.0))
            .toList());
  }

  /** The misfit of taking a grid's ramps for jumps, which no difference of two passes shows. */
  public double inEveryPass() {
    return causes.getOrDefault("ramps", 0.0);
  }

  /** Whether a sentence is one that {@link #warning} gives. */
  public static boolean isWarning(String sentence) {
    return sentence.startsWith(WARNING);
  }

  /** A warning if the total is over a tolerance, with the cure for the largest cause. */
  public Optional<String> warning(double tolerance, UnaryOperator<String> cure) {
    if (total() <= tolerance) {
      return Optional.empty();
    }
    String largest = Collections.max(causes.entrySet(), Map.Entry.comparingByValue()).getKey();
    return Optional.of(
        WARNING
            + "%s, over the tolerance of %s: %s."
                .formatted(
                    show(Math.min(total(), UNRELATED), 2), show(tolerance), cure.apply(largest)));
  }
}
