package org.stoneley.waves.internal.fd;

import java.util.Optional;
import org.stoneley.waves.internal.fd.plan.Planner;
import org.stoneley.waves.internal.method.Accuracy;
import org.stoneley.waves.internal.problem.Problem;
import org.stoneley.waves.internal.problem.Trait;

/** The method {@code fd}. */
public final class FiniteDifferences {
  private FiniteDifferences() {}

  /** Why this method cannot run a case, if it cannot. */
  public static Optional<String> obstacle(Problem problem) {
    return Trait.beyond(
        problem,
        Trait.SOLID,
        Trait.GRID,
        Trait.CROSSING_INTERFACES,
        Trait.OUTCROP,
        Trait.CONSTANT_Q);
  }

  /** Chooses the cheapest grid that meets the tolerance. */
  public static FdScheme plan(Problem problem, Accuracy accuracy) {
    return new FdScheme(Planner.plan(problem, accuracy));
  }
}
