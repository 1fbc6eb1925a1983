package org.stoneley.waves.internal.fd.physics;

import java.util.ArrayList;
import java.util.List;
import org.stoneley.compute.internal.Backend;
import org.stoneley.compute.internal.kernel.Axis;
import org.stoneley.compute.internal.kernel.Box;
import org.stoneley.compute.internal.kernel.Expr;
import org.stoneley.compute.internal.kernel.Field;
import org.stoneley.waves.internal.fd.grid.Grid;
import org.stoneley.waves.internal.fd.grid.GridAxis;

/**
 * Convolutional perfectly matched layers (Komatitsch and Martin 2007).
 *
 * <p>Inside one, a derivative D across it becomes {@code D + ψ}, where ψ is a fading memory of D.
 * The main kernels run over the whole grid as if there were no layer, and a kernel for each side
 * adds what ψ contributes. So edges and corners need no code, and the interior pays nothing.
 *
 * @param sides the sides that absorb
 * @param shift the angular frequency below which a layer stretches waves more than it damps them
 * @param dragAfter the seconds of stepping after which the sides drag on a solid, or infinity
 */
public record AbsorbingLayers(List<Side> sides, double shift, double dragAfter) {
  /**
   * The layer on one side.
   *
   * @param cells its thickness
   * @param damping the rate at its outer edge, in 1/s; it grows as the square of the depth
   */
  public record Side(int axis, boolean high, int cells, double damping) {}

  /** How the names of the layers' fields begin. */
  public static final String PREFIX = "pml";

  /** The rate of drag over that of damping. Soil nine times slower than its rock needs 0.05. */
  private static final double DRAG = 0.15;

  /** A box of the grid in which derivatives along one axis have a memory. */
  record Zone(String name, int axis, Box box, Fading atFaces, Fading atCentres) {
    Fading fading(boolean faces) {
      return faces ? atFaces : atCentres;
    }
  }

  /** The profiles of one step of a memory. */
  record Fading(Field keep, Field gain) {
    Expr next(Field memory, Expr derivative) {
      return keep.times(memory).plus(gain.times(derivative));
    }

    /**
     * The change in a velocity from one step of drag. A matched layer feeds guided waves whose
     * phase and energy travel opposite ways. Drag starves them, but it reflects, so it starts late.
     */
    Expr drag(Field velocity) {
      return gain.times(DRAG).times(velocity);
    }
  }

  /** The zones, each with a margin of cells on its inner side. Zones that would overlap merge. */
  List<Zone> zones(Grid grid, double step, int margin, Allocator memory) {
    List<Zone> zones = new ArrayList<>();
    for (int axis = 0; axis < 3; axis++) {
      Axis along = Grid.AXES.get(axis);
      int cells = grid.axis(axis).cells();
      int low = width(axis, false, margin);
      int high = width(axis, true, margin);
      if (low + high >= cells) {
        zones.add(zone(along.name(), grid, axis, grid.box(), step, memory));
        continue;
      }
      if (low > 0) {
        zones.add(zone(along + "-", grid, axis, grid.box().with(along, 0, low), step, memory));
      }
      if (high > 0) {
        Box box = grid.box().with(along, cells - high, cells);
        zones.add(zone(along + "+", grid, axis, box, step, memory));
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

  private Zone zone(String name, Grid grid, int axis, Box box, double step, Allocator memory) {
    Fading[] fadings = new Fading[2];
    for (int f = 0; f < 2; f++) {
      boolean face = f == 0;
      String prefix = PREFIX + name + (face ? ".face" : ".centre");
      fadings[f] =
          new Fading(
              memory.profile(
                  prefix + ".keep", box, axis, i -> rates(grid, axis, face, i).keep(step)),
              memory.profile(
                  prefix + ".gain", box, axis, i -> rates(grid, axis, face, i).gain(step)));
    }
    return new Zone(PREFIX + name, axis, box, fadings[0], fadings[1]);
  }

  private record Rates(double damping, double shift) {
    double keep(double step) {
      return StrictMath.exp(-(damping + shift) * step);
    }

    double gain(double step) {
      return damping == 0 ? 0 : damping / (damping + shift) * (keep(step) - 1);
    }
  }

  private Rates rates(Grid grid, int axis, boolean face, int index) {
    GridAxis points = grid.axis(axis);
    double place = index + (face ? 0 : 0.5);
    for (Side side : sides) {
      double depth = 1 - (side.high ? points.cells() - place : place) / side.cells;
      if (side.axis == axis && depth > 0) {
        return new Rates(side.damping * depth * depth, shift * (1 - 0.75 * depth));
      }
    }
    return new Rates(0, shift);
  }
}
