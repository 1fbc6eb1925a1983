package org.stoneley.waves.internal.kspace;

import java.util.Optional;
import org.stoneley.waves.internal.kspace.plan.Planner;
import org.stoneley.waves.internal.method.Accuracy;
import org.stoneley.waves.internal.method.Scheme;
import org.stoneley.waves.internal.problem.Problem;
import org.stoneley.waves.internal.problem.Trait;

/** The method {@code kspace}: pseudo-spectral acoustics with a k-space correction in time. */
public final class KSpace {
  private KSpace() {}

  /** Why it cannot run a case, as a clause. */
  public static Optional<String> obstacle(Problem problem) {

    return Trait.beyond(
            problem,
            Trait.GRID,
            Trait.CURVED_INTERFACES,
            Trait.CROSSING_INTERFACES,
            Trait.OUTCROP,
            Trait.NONLINEARITY,
            Trait.POWER_LAW,
            Trait.INITIAL_PRESSURE,
            Trait.PRESSURE_MAPS)
        .map(clause ->
            clause.equals(Trait.of(problem).get(Trait.CONSTANT_Q))
                ? clause + ", where kspace takes a power law (absorption and absorption_power)"
                : clause);
  }

  public static Scheme plan(Problem problem, Accuracy accuracy) {
    return new KSpaceScheme(
        new Planner(problem, accuracy).design(), accuracy.decomposition().subdomains());
  }
}
