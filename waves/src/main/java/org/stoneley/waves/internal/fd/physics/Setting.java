package org.stoneley.waves.internal.fd.physics;

import org.jspecify.annotations.Nullable;
import org.stoneley.waves.internal.fd.grid.Grid;
import org.stoneley.waves.internal.fd.medium.Averager;
import org.stoneley.waves.internal.fd.medium.SeabedDistance;
import org.stoneley.waves.internal.signal.Relaxation;

/**
 * What every form of the equations is built from.
 *
 * @param averager of the whole model, or of its solid if there is a seabed
 * @param seabed a boundary between fluid and solid that cuts cells, if there is one
 */
public record Setting(
    Grid grid,
    Units units,
    Averager averager,
    @Nullable Seabed seabed,
    AbsorbingLayers absorbing,
    Relaxation relaxation) {
  /** Where the boundary lies, and the material of the fluid. */
  public record Seabed(SeabedDistance distance, Averager fluid) {}
}
