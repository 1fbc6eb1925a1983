package org.stoneley.waves.internal.sem;

import java.util.DoubleSummaryStatistics;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.stoneley.earth.internal.GriddedModel;
import org.stoneley.earth.internal.Surface;
import org.stoneley.waves.internal.method.Accuracy;
import org.stoneley.waves.internal.method.Scheme;
import org.stoneley.waves.internal.problem.Domain;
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
            problem.model() instanceof GriddedModel grid && grid.interfaces().isMixed()
                ? obstacle(grid, problem.domain())
                : Optional.empty());
  }

  private static Optional<String> obstacle(GriddedModel grid, Domain domain) {
    Surface seabed = grid.interfaces().seabed().orElse(null);
    if (seabed == null) {
      return Optional.of("its grid is not one fluid over one solid");
    }
    Surface ground = domain.ground();
    DoubleSummaryStatistics water =
        domain
            .places(List.of(ground, seabed))
            .mapToDouble(at -> seabed.depthAt(at) - ground.depthAt(at))
            .summaryStatistics();
    return domain.freeTop() && water.getMin() <= 0 && water.getMax() > 0
        ? Optional.of("its grid has a shore, where the seabed cuts the surface")
        : Optional.empty();
  }

  /** Chooses the cheapest mesh and degree that meet the tolerance. */
  public static Scheme plan(Problem problem, Accuracy accuracy) {
    return new SemScheme(Planner.plan(problem, accuracy));
  }
}
