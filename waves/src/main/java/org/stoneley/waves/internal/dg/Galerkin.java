package org.stoneley.waves.internal.dg;

import java.util.Optional;
import org.stoneley.earth.internal.MeshModel;
import org.stoneley.waves.internal.dg.plan.Planner;
import org.stoneley.waves.internal.method.Accuracy;
import org.stoneley.waves.internal.method.Scheme;
import org.stoneley.waves.internal.problem.InitialPressure;
import org.stoneley.waves.internal.problem.Problem;
import org.stoneley.waves.internal.problem.Trait;

/** The method {@code dg}. */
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
    return Trait.beyond(
        problem,
        Trait.TETRAHEDRA,
        Trait.GRID,
        Trait.TOPOGRAPHY,
        Trait.CURVED_INTERFACES,
        Trait.CROSSING_INTERFACES,
        Trait.OUTCROP,
        Trait.INITIAL_PRESSURE);
  }

  /** Chooses the cheapest degree and mesh that meet the tolerance. */
  public static Scheme plan(Problem problem, Accuracy accuracy) {
    return new DgScheme(Planner.plan(problem, accuracy));
  }
}
