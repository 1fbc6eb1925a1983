package org.stoneley.propagation.internal.fd.physics;

import java.util.ArrayList;
import java.util.List;
import org.stoneley.compute.internal.Backend;
import org.stoneley.compute.internal.kernel.Axis;
import org.stoneley.compute.internal.kernel.Box;
import org.stoneley.propagation.internal.fd.grid.FdGrid;

/**
 * The layers around the box: a {@link Cpml} for a fluid of one density, and else a {@link
 * SupergridFilter}. The main kernels run over the whole grid, and kernels on each zone add what
 * absorbs. So edges and corners need no code, and the interior pays nothing.
 *
 * @param sides the sides that absorb
 * @param frequency the angular frequency that they are tuned to: for a PML that below which it
 *     stretches waves more than it damps them, and for a supergrid the middle of the band
 */
public record FdAbsorbingLayers(List<Side> sides, double frequency) {
  /** How the names of the layers' fields and kernels begin. */
  public static final String PREFIX = "absorb";

  /**
   * The layer on one side.
   *
   * @param cells its thickness
   * @param strength a PML's damping at its outer edge in 1/s, or a supergrid's growth
   */
  public record Side(int axis, boolean high, int cells, double strength) {}

  /** A box of the grid that holds the layers across one axis. */
  record Zone(String name, int axis, Box box) {}

  /** The zones, each with a margin of cells on its inner side. Zones that would overlap merge. */
  List<Zone> zones(FdGrid grid, int margin) {
    List<Zone> zones = new ArrayList<>();
    for (int axis = 0; axis < 3; axis++) {
      Axis along = FdGrid.AXES.get(axis);
      String name = PREFIX + along;
      int cells = grid.axis(axis).cells();
      int low = width(axis, false, margin);
      int high = width(axis, true, margin);
      if (low + high >= cells) {
        zones.add(new Zone(name, axis, grid.box()));
        continue;
      }
      if (low > 0) {
        zones.add(new Zone(name + "-", axis, grid.box().with(along, 0, low)));
      }
      if (high > 0) {
        zones.add(new Zone(name + "+", axis, grid.box().with(along, cells - high, cells)));
      }
    }
    // Those that span whole rows go first, so that a back end can fuse them with the main kernel.
    return zones.reversed();
  }

  private int width(int axis, boolean high, int margin) {
    int unit = axis == 0 ? Backend.ALIGNMENT : 1;
    return sides.stream()
        .filter(side -> side.axis == axis && side.high == high)
        .mapToInt(side -> Math.ceilDiv(side.cells + margin, unit) * unit)
        .sum();
  }
}
