package org.stoneley.waves.internal.sem.plan;

import static org.stoneley.earth.internal.Numbers.show;

import java.util.Arrays;
import java.util.Optional;
import java.util.stream.IntStream;
import org.stoneley.earth.internal.GriddedModel;
import org.stoneley.earth.internal.Material;
import org.stoneley.earth.internal.Plane;
import org.stoneley.earth.internal.Relief;
import org.stoneley.earth.internal.Surface;
import org.stoneley.earth.internal.Vec3;

/**
 * Where a gridded model turns from fluid to solid: halfway between the two samples of each column.
 */
public final class Seabed {
  private final GriddedModel grid;
  private final int nx;
  private final int ny;

  /** The index of the first solid sample in each column. */
  private final int[] floors;

  Seabed(GriddedModel grid) {
    this.grid = grid;
    nx = grid.vs().count(0);
    ny = grid.vs().count(1);
    floors = new int[nx * ny];
    for (int n = 0; n < floors.length; n++) {
      while (floors[n] < grid.vs().count(2) && grid.vs().get(n / ny, n % ny, floors[n]) == 0) {
        floors[n]++;
      }
    }
  }

  static boolean isIn(GriddedModel grid) {
    return grid.vs().min() == 0 && grid.vs().max() > 0;
  }

  /** Why elements cannot follow a grid's fluid. */
  public static Optional<String> obstacle(GriddedModel grid) {
    if (!isIn(grid)) {
      return Optional.empty();
    }
    Seabed seabed = new Seabed(grid);
    int depth = grid.vs().count(2);
    for (int n = 0; n < seabed.floors.length; n++) {
      int i = n / seabed.ny;
      int j = n % seabed.ny;
      int floor = seabed.floors[n];
      if (floor == 0
          || floor == depth
          || IntStream.range(floor, depth).anyMatch(k -> grid.vs().get(i, j, k) == 0)) {
        return Optional.of(
            "its grid is not one fluid over one solid, under "
                + show(grid.position(i, j, 0))
                + " m");
      }
    }
    return Optional.empty();
  }

  Surface surface() {
    double[] depths = Arrays.stream(floors).mapToDouble(k -> depth(k - 0.5)).toArray();
    if (Arrays.stream(floors).distinct().count() == 1) {
      return Plane.atDepth(depths[0]);
    }
    Vec3 origin = grid.origin();
    return new Relief(
        origin.x(), origin.y(), grid.spacing().x(), grid.spacing().y(), nx, ny, depths);
  }

  /** The material of one side at a position, or at the nearest depth that has none of the other. */
  Material at(Vec3 position, boolean fluid) {
    int i = (int) Math.floor((position.x() - grid.origin().x()) / grid.spacing().x());
    int j = (int) Math.floor((position.y() - grid.origin().y()) / grid.spacing().y());
    double z = position.z();
    for (int n = 0; n < 4; n++) {
      int floor = floors[Math.clamp(i + n / 2, 0, nx - 1) * ny + Math.clamp(j + n % 2, 0, ny - 1)];
      z = fluid ? Math.min(z, depth(floor - 1.000001)) : Math.max(z, depth(floor));
    }
    return grid.at(new Vec3(position.x(), position.y(), z));
  }

  private double depth(double index) {
    return grid.origin().z() + index * grid.spacing().z();
  }
}
