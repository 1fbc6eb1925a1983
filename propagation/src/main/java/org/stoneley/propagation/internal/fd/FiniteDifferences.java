package org.stoneley.propagation.internal.fd;

import java.util.EnumSet;
import java.util.Optional;
import java.util.Set;
import org.stoneley.propagation.internal.fd.plan.FdDecisions;
import org.stoneley.propagation.internal.fd.plan.FdPlanner;
import org.stoneley.propagation.internal.method.Accuracy;
import org.stoneley.propagation.internal.method.Scheme;
import org.stoneley.propagation.internal.problem.Feature;
import org.stoneley.propagation.internal.problem.Problem;

/**
 * The method {@code fd}: finite differences of order 4 to 16 on a staggered grid, with leapfrog
 * steps (Virieux 1986). It takes fluids and solids with constant Q, under a flat top.
 *
 * <p>{@link FdPlanner} chooses the grid, and the package {@code physics} has the equations.
 */
public final class FiniteDifferences {
  private FiniteDifferences() {}

  /** Why this method cannot run a case, if it cannot. */
  public static Optional<String> obstacle(Problem problem) {
    Set<Feature> able =
        EnumSet.of(
            Feature.SOLID,
            Feature.GRID,
            Feature.CROSSING_INTERFACES,
            Feature.OUTCROP,
            Feature.CONSTANT_Q,
            Feature.CHANGING_MODEL);
    able.addAll(Feature.mapsOf(problem));
    return Feature.beyond(problem, able.toArray(Feature[]::new));
  }

  /** Chooses the cheapest grid that meets the tolerance. */
  public static FdScheme plan(Problem problem, Accuracy accuracy) {
    return new FdScheme(FdPlanner.plan(problem, accuracy));
  }

  /** The scheme of decisions that were made for the same case. */
  public static Scheme build(Problem problem, Accuracy accuracy, FdDecisions decisions) {
    return new FdScheme(decisions.build(problem, accuracy));
  }
}
