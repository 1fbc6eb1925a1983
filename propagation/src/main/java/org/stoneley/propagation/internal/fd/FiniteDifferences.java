package org.stoneley.propagation.internal.fd;

import java.util.Optional;
import org.stoneley.propagation.internal.fd.plan.FdPlanner;
import org.stoneley.propagation.internal.method.Accuracy;
import org.stoneley.propagation.internal.problem.Feature;
import org.stoneley.propagation.internal.problem.Problem;

/** The method {@code fd}. */
public final class FiniteDifferences {
  private FiniteDifferences() {}

  /** Why this method cannot run a case, if it cannot. */
  public static Optional<String> obstacle(Problem problem) {
    return Feature.beyond(
        problem,
        Feature.SOLID,
        Feature.GRID,
        Feature.CROSSING_INTERFACES,
        Feature.OUTCROP,
        Feature.CONSTANT_Q,
        Feature.CHANGING_MODEL);
  }

  /** Chooses the cheapest grid that meets the tolerance. */
  public static FdScheme plan(Problem problem, Accuracy accuracy) {
    return new FdScheme(FdPlanner.plan(problem, accuracy));
  }
}
