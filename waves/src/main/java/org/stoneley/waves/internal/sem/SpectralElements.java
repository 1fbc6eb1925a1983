package org.stoneley.waves.internal.sem;

import java.util.EnumSet;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.stoneley.earth.internal.GriddedModel;
import org.stoneley.waves.internal.method.Accuracy;
import org.stoneley.waves.internal.method.Scheme;
import org.stoneley.waves.internal.problem.Problem;
import org.stoneley.waves.internal.problem.Trait;
import org.stoneley.waves.internal.sem.plan.Planner;

/** The method {@code sem}. */
public final class SpectralElements {
  private SpectralElements() {}

  /** Why it cannot run a case. */
  public static Optional<String> obstacle(Problem problem) {
    Map<Trait, String> traits = Trait.of(problem);
    Set<Trait> able =
        EnumSet.of(
            Trait.GLOBE,
            Trait.HEXAHEDRA,
            Trait.SOLID,
            Trait.GRID,
            Trait.TOPOGRAPHY,
            Trait.CURVED_INTERFACES,
            Trait.ANISOTROPY,
            Trait.CONSTANT_Q);
    // The mesh grows past an absorbing top to take in an interface, but not past the ground.
    if (!problem.domain().freeTop()) {
      able.add(Trait.OUTCROP);
    }
    if (traits.containsKey(Trait.SOLID) || traits.containsKey(Trait.GLOBE)) {
      able.add(Trait.PGV_MAP);
    }
    return Trait.beyond(problem, able.toArray(Trait[]::new))
        .or(() ->
            problem.model() instanceof GriddedModel grid
                    && grid.interfaces().isMixed()
                    && grid.interfaces().seabed().isEmpty()
                ? Optional.of("its grid is not one fluid over one solid")
                : Optional.empty());
  }

  /** Chooses the cheapest mesh and degree that meet the tolerance. */
  public static Scheme plan(Problem problem, Accuracy accuracy) {
    return new SemScheme(Planner.plan(problem, accuracy));
  }
}
