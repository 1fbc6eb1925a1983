package org.stoneley.propagation.internal.fd.reach;

import java.util.stream.IntStream;
import org.stoneley.propagation.internal.fd.grid.FdAxis;
import org.stoneley.propagation.internal.fd.grid.FdGrid;
import org.stoneley.propagation.internal.fd.grid.Stagger;

/**
 * A finite-difference grid in coarse blocks, on which travel times are found. They are numbered
 * with z fastest, then y.
 *
 * @param side the cells of a block along each axis
 */
record Blocks(FdGrid grid, int side, int nx, int ny, int nz) {
  private static final int SMALLEST_SIDE = 4;

  /** Travel times through so many blocks take about a tenth of a second. */
  private static final int MOST_BLOCKS = 1 << 19;

  static Blocks of(FdGrid grid) {
    for (int side = SMALLEST_SIDE; ; side++) {
      int nx = Math.ceilDiv(grid.axis(0).cells(), side);
      int ny = Math.ceilDiv(grid.axis(1).cells(), side);
      int nz = Math.ceilDiv(grid.axis(2).cells(), side);
      if ((long) nx * ny * nz <= MOST_BLOCKS) {
        return new Blocks(grid, side, nx, ny, nz);
      }
    }
  }

  int count(int axis) {
    return axis == 0 ? nx : axis == 1 ? ny : nz;
  }

  int size() {
    return nx * ny * nz;
  }

  int index(int i, int j, int k) {
    return (i * ny + j) * nz + k;
  }

  /** The block that holds a cell, or the nearest one. */
  int holding(int axis, int cell) {
    return Math.clamp(Math.floorDiv(cell, side), 0, count(axis) - 1);
  }

  /** The true place of a cell's centre, or of the nearest cell's. */
  double place(int axis, int cell) {
    return grid.place(Stagger.NORMAL, axis, Math.clamp(cell, 0, grid.axis(axis).cells() - 1));
  }

  /**
   * The metres across each block of an axis. Stretched cells count as unstretched ones, since waves
   * that are too short for them do not keep to their speed.
   */
  double[] widths(int axis) {
    FdAxis points = grid.axis(axis);
    return IntStream.range(0, count(axis))
        .mapToDouble(block ->
            IntStream.range(block * side, Math.min(points.cells(), (block + 1) * side))
                .mapToDouble(
                    i -> points.weight(false, i) * Math.min(1, grid.mapping(axis).width(false, i)))
                .sum())
        .toArray();
  }
}
