package org.stoneley.propagation.internal.fd.physics;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.stoneley.propagation.internal.fd.grid.FdGrid;
import org.stoneley.propagation.internal.fd.medium.Averager;
import org.stoneley.propagation.internal.fd.medium.SeabedDistance;
import org.stoneley.propagation.internal.signal.Relaxation;

/**
 * The discrete problem from which every form of the equations is built: the grid, the units, the
 * averaged medium, the absorbing layers and the attenuation.
 *
 * @param motion the axes along which a solid moves
 * @param averager of the whole model, or of its solid if there is a seabed
 * @param seabed a boundary between fluid and solid that cuts cells, if there is one
 */
public record FdDiscretization(
    FdGrid grid,
    List<Integer> motion,
    FdUnits units,
    Averager averager,
    @Nullable Seabed seabed,
    FdAbsorbingLayers absorbing,
    Relaxation relaxation) {
  /** Where the boundary lies, and the material of the fluid. */
  public record Seabed(SeabedDistance distance, Averager fluid) {}
}
