package org.stoneley.propagation.internal.sem.plan;

import org.jspecify.annotations.Nullable;
import org.stoneley.propagation.internal.sem.mesh.GllBasis;
import org.stoneley.propagation.internal.sem.mesh.HexMesh;

/**
 * A spectral-element mesh that the planner considers, with its absorbing layers and its error
 * estimates, before its time step is known.
 *
 * @param elements how many it has, which may be too many to build
 * @param size the width of the elements in the slowest ground, in metres
 * @param transit the longest that the slowest body wave takes to cross an element
 * @param relief the misfit of the polynomials that follow curved surfaces
 * @param averaging and that of jumps inside elements
 * @param nearField the distance from a source within which its field is not resolved
 * @param layout the values that give this mesh again, or null for a user's
 */
record CandidateMesh(
    HexMesh mesh,
    long elements,
    SemResolution resolution,
    double size,
    double transit,
    double relief,
    double averaging,
    double nearField,
    @Nullable Layout layout) {
  /** What a mesher decided of a mesh. */
  sealed interface Layout permits BoxLayout, GlobeMesher.Sizing {}

  GllBasis basis() {
    return resolution.basis();
  }
}
