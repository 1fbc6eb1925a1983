package org.stoneley.waves.internal.sem.plan;

import java.util.List;
import org.stoneley.waves.internal.sem.mesh.HexMesh;
import org.stoneley.waves.internal.sem.mesh.Lobatto;
import org.stoneley.waves.internal.sem.physics.Layers;

/**
 * A mesh with its absorbing layers, before its time step is known.
 *
 * @param elements how many it has, which may be too many to build
 * @param size the width of the elements in the slowest ground, in metres
 * @param transit the longest that the slowest body wave takes to cross an element
 * @param echo the misfit that the layers are expected to cost
 * @param relief and that of the polynomials that follow curved surfaces
 */
record Draft(
    HexMesh mesh,
    long elements,
    Resolution resolution,
    List<Layers.Side> sides,
    double size,
    double transit,
    double echo,
    double relief) {
  Lobatto basis() {
    return resolution.basis();
  }
}
