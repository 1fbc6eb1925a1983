package org.stoneley.propagation.internal.sem.plan;

import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/**
 * Makes the candidate meshes of one kind of model (a box, a globe or a file), among which {@link
 * SemMeshSearch} chooses.
 */
interface SemMesher {
  /** One way to mesh, which may turn out to have no room. */
  interface Recipe extends Function<AbsorbingSides, Optional<CandidateMesh>> {}

  /** Meshes in which the slowest wave takes no longer than {@code transit} to cross an element. */
  List<Recipe> recipes(SemResolution resolution, double transit, double refinement);

  /** The speed of the ground that a user's spacing is meant for. */
  double slowest();

  /** The highest degree that is worth trying. */
  int highestDegree();

  /** The share of the tolerance for the estimates of dispersion and interpolation together. */
  default double share() {
    return SemMeshSearch.SHARE;
  }

  /**
   * Whether the ground has detail inside elements, so that the error follows the spacing of nodes.
   */
  default boolean isRough() {
    return false;
  }
}
