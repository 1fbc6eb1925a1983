package org.stoneley.propagation.internal.kspace;

import java.util.Optional;
import org.stoneley.propagation.internal.kspace.plan.KSpaceDecisions;
import org.stoneley.propagation.internal.kspace.plan.KSpacePlanner;
import org.stoneley.propagation.internal.method.Accuracy;
import org.stoneley.propagation.internal.method.Scheme;
import org.stoneley.propagation.internal.problem.Feature;
import org.stoneley.propagation.internal.problem.Problem;

/** The method {@code kspace}: pseudo-spectral acoustics with a k-space correction in time. */
public final class KSpace {
  private KSpace() {}

  /** Why it cannot run a case, as a clause. */
  public static Optional<String> obstacle(Problem problem) {

    return Feature.beyond(
            problem,
            Feature.GRID,
            Feature.CURVED_INTERFACES,
            Feature.CROSSING_INTERFACES,
            Feature.OUTCROP,
            Feature.NONLINEARITY,
            Feature.POWER_LAW,
            Feature.INITIAL_PRESSURE,
            Feature.PRESSURE_MAPS,
            Feature.CHANGING_MODEL)
        .map(clause ->
            clause.equals(Feature.of(problem).get(Feature.CONSTANT_Q))
                ? clause + ", where kspace takes a power law (absorption and absorption_power)"
                : clause);
  }

  public static Scheme plan(Problem problem, Accuracy accuracy) {
    return build(problem, accuracy, new KSpacePlanner(problem, accuracy).decide());
  }

  /** The scheme of decisions that were made for the same case. */
  public static Scheme build(Problem problem, Accuracy accuracy, KSpaceDecisions decisions) {
    return new KSpaceScheme(problem, accuracy, decisions.build(problem.largestShot()));
  }
}
