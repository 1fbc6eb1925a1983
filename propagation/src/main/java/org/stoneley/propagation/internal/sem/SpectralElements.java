package org.stoneley.propagation.internal.sem;

import java.util.DoubleSummaryStatistics;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.stoneley.base.Surface;
import org.stoneley.earth.internal.GriddedModel;
import org.stoneley.earth.internal.LayeredModel;
import org.stoneley.propagation.Domain;
import org.stoneley.propagation.internal.method.Accuracy;
import org.stoneley.propagation.internal.method.Scheme;
import org.stoneley.propagation.internal.problem.Feature;
import org.stoneley.propagation.internal.problem.Problem;
import org.stoneley.propagation.internal.sem.plan.CrossedLayers;
import org.stoneley.propagation.internal.sem.plan.SemDecisions;
import org.stoneley.propagation.internal.sem.plan.SemPlanner;

/**
 * The method {@code sem}: spectral elements on hexahedra, with Gauss-Lobatto-Legendre (GLL) nodes
 * and so a diagonal mass matrix (Komatitsch and Tromp 1999). It takes fluids and anisotropic solids
 * with constant Q, in a 2D or 3D box or on the globe.
 *
 * <p>{@link SemPlanner} chooses the mesh and the degree, and the package {@code physics} has the
 * equations.
 */
public final class SpectralElements {
  private SpectralElements() {}

  /** Why it cannot run a case. */
  public static Optional<String> obstacle(Problem problem) {
    Set<Feature> able =
        EnumSet.of(
            Feature.GLOBE,
            Feature.TWO_DIMENSIONS,
            Feature.HEXAHEDRA,
            Feature.SOLID,
            Feature.GRID,
            Feature.TOPOGRAPHY,
            Feature.CURVED_INTERFACES,
            Feature.ANISOTROPY,
            Feature.TILTED_ANISOTROPY,
            Feature.CONSTANT_Q,
            Feature.CHANGING_MODEL);
    Optional<String> unbounded = Feature.boundedAnisotropy(problem);
    if (unbounded.isPresent()) {
      return unbounded;
    }
    // The mesh grows past an absorbing top to take in an interface, but not past the ground.
    if (!problem.domain().freeTop()) {
      able.add(Feature.OUTCROP);
    }
    // Crossing planes under a level top are left to fd, in which they run on outside the box.
    if (problem.domain().is2D()
        && problem.model() instanceof LayeredModel layered
        && (problem.domain().topography() != null
            || Feature.of(problem).containsKey(Feature.CURVED_INTERFACES))) {
      if (new CrossedLayers(layered, problem.domain()).hasShore()) {
        return Optional.of(
            "it has a shore, where a seabed meets the surface or another layer's top");
      }
      able.addAll(List.of(Feature.OUTCROP, Feature.CROSSING_INTERFACES));
    }
    able.addAll(Feature.mapsOf(problem));
    return Feature.beyond(problem, able.toArray(Feature[]::new))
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
    return new SemScheme(SemPlanner.plan(problem, accuracy));
  }

  /** The scheme of decisions that were made for the same case. */
  public static Scheme build(Problem problem, SemDecisions decisions) {
    return new SemScheme(decisions.build(problem));
  }
}
