package org.stoneley.tomography.internal.grid;

import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import org.stoneley.earth.internal.globe.Cell;
import org.stoneley.earth.internal.globe.CellRefinement;
import org.stoneley.tomography.internal.picks.Pick;

/**
 * How many rays cross a cell of the sphere and each of the cells within it, by which {@link
 * GridDesign} refines an inversion's grid. A cell counts as empty unless its rays are varied: one
 * bundle from a single event or to a single station resolves nothing.
 */
record HitCount(int rays, Map<Cell, HitCount> children) {
  /** No cell with fewer rays is split. */
  static final int FEWEST_RAYS = 24;

  private static final int FEWEST_ENDS = 3;

  /** Points of rays near one sheet, in the order of the rays. */
  @SuppressWarnings("ArrayRecordComponent") // Never compared.
  record Points(double[] xyz, int[] rays) {}

  /** The counts over the globe, down to cells whose edges are {@code finest} degrees or so. */
  static HitCount of(Points points, List<Pick> picks, double finest) {
    return new HitCount(
        0,
        within(
            Cell.faces(),
            IntStream.range(0, points.rays().length).toArray(),
            points,
            picks,
            finest));
  }

  /** Whether half of a cell's edge is nearer to so many degrees than the whole is. */
  static boolean isSplit(Cell cell, double finest) {
    return cell.degrees() / 2 >= finest / Math.sqrt(2);
  }

  private static Map<Cell, HitCount> within(
      List<Cell> cells, int[] numbers, Points points, List<Pick> picks, double finest) {
    Map<Cell, HitCount> counted = new HashMap<>();
    for (Cell cell : cells) {
      int[] inside = !isSplit(cell, finest) ? new int[0] : cell.select(numbers, points.xyz());
      Set<Integer> events = new HashSet<>();
      Set<String> stations = new HashSet<>();
      int rays = 0;
      for (int k = 0; k < inside.length; k++) {
        int ray = points.rays()[inside[k]];
        if (k == 0 || ray != points.rays()[inside[k - 1]]) {
          rays++;
          if (Math.min(events.size(), stations.size()) < FEWEST_ENDS) {
            events.add(picks.get(ray).event());
            stations.add(picks.get(ray).station());
          }
        }
      }
      if (rays >= FEWEST_ENDS && Math.min(events.size(), stations.size()) >= FEWEST_ENDS) {
        counted.put(
            cell, new HitCount(rays, within(cell.children(), inside, points, picks, finest)));
      }
    }
    return counted;
  }

  /** Splits the cells that so many rays cross. */
  CellRefinement refinement(double threshold) {
    return cell -> {
      HitCount inside = children.get(cell);
      return inside == null || inside.rays < threshold ? null : inside.refinement(threshold);
    };
  }
}
