package org.stoneley.waves.internal.fd;

import org.stoneley.waves.internal.fd.plan.Planner;
import org.stoneley.waves.internal.method.Accuracy;
import org.stoneley.waves.internal.problem.Problem;

/** The method {@code fd}. */
public final class FiniteDifferences {
  private FiniteDifferences() {}

  /** Chooses the cheapest grid that meets the tolerance. */
  public static FdScheme plan(Problem problem, Accuracy accuracy) {
    return new FdScheme(Planner.plan(problem, accuracy));
  }
}
