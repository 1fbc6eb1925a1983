package org.stoneley.propagation.internal.dg;

import java.util.Optional;
import org.stoneley.earth.internal.MeshModel;
import org.stoneley.propagation.internal.dg.plan.DgDecisions;
import org.stoneley.propagation.internal.dg.plan.DgPlanner;
import org.stoneley.propagation.internal.method.Accuracy;
import org.stoneley.propagation.internal.method.Scheme;
import org.stoneley.propagation.internal.problem.Feature;
import org.stoneley.propagation.internal.problem.InitialPressure;
import org.stoneley.propagation.internal.problem.MaterialBounds;
import org.stoneley.propagation.internal.problem.Problem;

/**
 * The method {@code dg}: acoustics by nodal discontinuous Galerkin on tetrahedra, with local time
 * steps. Its mesh follows topography and any interfaces.
 *
 * <p>{@link DgPlanner} chooses the mesh and the degree, and {@code solve.Acoustics} has the
 * equations.
 */
public final class Galerkin {
  private Galerkin() {}

  /** Why this method cannot run a case, if it cannot. */
  public static Optional<String> obstacle(Problem problem) {
    InitialPressure initial = problem.initialPressure();
    if (initial != null && initial.isEndless() && !(problem.model() instanceof MeshModel)) {
      return Optional.of("its initial pressure runs on without end along an axis");
    }
    if (initial != null
        && problem.sources().stream().anyMatch(source -> source.wavelet().onset() < 0)) {
      return Optional.of("it has both an initial pressure and a wavelet that starts before time 0");
    }
    if (problem.bounds().filter(MaterialBounds::isLossy).isPresent()) {
      return Optional.of("its bounds allow Q");
    }
    return Feature.beyond(
        problem,
        Feature.TETRAHEDRA,
        Feature.GRID,
        Feature.TOPOGRAPHY,
        Feature.CURVED_INTERFACES,
        Feature.CROSSING_INTERFACES,
        Feature.OUTCROP,
        Feature.INITIAL_PRESSURE,
        Feature.PRESSURE_MAPS,
        Feature.CHANGING_MODEL);
  }

  /** Chooses the cheapest degree and mesh that meet the tolerance. */
  public static Scheme plan(Problem problem, Accuracy accuracy) {
    return new DgScheme(DgPlanner.plan(problem, accuracy), problem.largestShot());
  }

  /** The scheme of decisions that were made for the same case. */
  public static Scheme build(Problem problem, DgDecisions decisions) {
    return new DgScheme(decisions.build(problem), problem);
  }
}
