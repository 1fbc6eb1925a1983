package org.stoneley.propagation.internal.fd;

import java.util.EnumSet;
import java.util.Optional;
import java.util.Set;
import org.stoneley.propagation.internal.fd.plan.FdDecisions;
import org.stoneley.propagation.internal.fd.plan.FdPlan;
import org.stoneley.propagation.internal.fd.plan.FdPlanner;
import org.stoneley.propagation.internal.method.Accuracy;
import org.stoneley.propagation.internal.method.Scheme;
import org.stoneley.propagation.internal.problem.Feature;
import org.stoneley.propagation.internal.problem.Problem;

/**
 * The method {@code fd}: finite differences of order 4 to 16 on a staggered grid, with leapfrog
 * steps (Virieux 1986). It takes fluids and isotropic or VTI solids with constant Q, under a flat
 * top, in 2D or 3D.
 *
 * <p>{@link FdPlanner} chooses the grid, and the package {@code physics} has the equations.
 */
public final class FiniteDifferences {
  private FiniteDifferences() {}

  /** Why this method cannot run a case, if it cannot. */
  public static Optional<String> obstacle(Problem problem) {
    Set<Feature> able =
        EnumSet.of(
            Feature.TWO_DIMENSIONS,
            Feature.SOLID,
            Feature.GRID,
            Feature.CROSSING_INTERFACES,
            Feature.OUTCROP,
            Feature.ANISOTROPY,
            Feature.CONSTANT_Q,
            Feature.CHANGING_MODEL);
    able.addAll(Feature.mapsOf(problem));
    return Feature.beyond(problem, able.toArray(Feature[]::new))
        .or(() -> Feature.boundedAnisotropy(problem));
  }

  /** Chooses the cheapest grid that meets the tolerance. */
  public static FdScheme plan(Problem problem, Accuracy accuracy) {
    return new FdScheme(FdPlanner.plan(problem, accuracy));
  }

  /** The scheme of a plan that the caller has made. */
  public static FdScheme of(FdPlan plan) {
    return new FdScheme(plan);
  }

  /** The scheme of decisions that were made for the same case. */
  public static Scheme build(Problem problem, Accuracy accuracy, FdDecisions decisions) {
    return new FdScheme(decisions.build(problem, accuracy));
  }
}
