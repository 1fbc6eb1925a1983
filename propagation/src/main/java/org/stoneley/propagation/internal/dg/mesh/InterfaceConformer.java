package org.stoneley.propagation.internal.dg.mesh;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.ToDoubleFunction;
import org.stoneley.base.Vec3;

/**
 * Makes a mesh follow one interface. Points near it move onto it, and the edges that still cross it
 * are split, much as Labelle and Shewchuk (2007) fit a lattice to a surface.
 */
final class InterfaceConformer {
  /** A point that cannot move counts as on the interface within this many inradii of it. */
  private static final double NEGLIGIBLE = 0.02;

  /** A move may always shrink cells to this, since a cut would do no better. */
  private static final double SHRINK = 0.4;

  private record Crossing(int from, int to, double share, double length) {}

  private final MutableTetMesh draft;
  private final VertexConstraints constraints;
  private final ToDoubleFunction<Vec3> below;
  private final int surface;
  private final List<Double> heights = new ArrayList<>();

  /**
   * @param below the depth of a point under the interface
   * @param surface its number, which is the label of the cells under it
   */
  InterfaceConformer(
      MutableTetMesh draft,
      VertexConstraints constraints,
      ToDoubleFunction<Vec3> below,
      int surface) {
    this.draft = draft;
    this.constraints = constraints;
    this.below = below;
    this.surface = surface;
    draft.points.forEach(point -> heights.add(below.applyAsDouble(point)));
  }

  /** Cuts the cells that have no label yet, and labels those under the interface. */
  void cut() {
    snap();
    Map<Long, Integer> splits = new HashMap<>();
    List<Crossing> crossings = crossings();
    crossings.sort(Comparator.comparingDouble(crossing -> -crossing.length));
    for (Crossing crossing : crossings) {
      int point = draft.add(meeting(crossing.from, crossing.to));
      heights.add(0.0);
      constraints.between(point, crossing.from, crossing.to);
      splits.put(MutableTetMesh.edge(crossing.from, crossing.to), point);
    }
    List<int[]> whole = List.copyOf(draft.cells);
    draft.cells.clear();
    whole.forEach(cell -> split(cell, splits));
    for (int[] cell : draft.cells) {
      if (cell[MutableTetMesh.LABEL] == MutableTetMesh.UNLABELLED) {
        label(cell);
      }
    }
  }

  private void label(int[] cell) {
    double sum = 0;
    for (int corner = 0; corner < 4; corner++) {
      sum += heights.get(cell[corner]);
      if (heights.get(cell[corner]) == 0) {
        constraints.bind(cell[corner], surface);
      }
    }
    if ((sum == 0 ? below.applyAsDouble(Tetrahedron.of(draft.points, cell).centre()) : sum) >= 0) {
      cell[MutableTetMesh.LABEL] = surface;
    }
  }

  private void snap() {
    MeshSmoother smoother = new MeshSmoother(draft, _ -> 1);
    List<Crossing> crossings = crossings();
    crossings.sort(Comparator.comparingDouble(Crossing::share));
    Map<Integer, Double> sizes = new HashMap<>();
    crossings.forEach(crossing -> sizes.computeIfAbsent(crossing.from, smoother::worst));
    for (Crossing crossing : crossings) {
      int point = crossing.from;
      if (crosses(point, crossing.to)) {
        List<Vec3> places = new ArrayList<>();
        constraints.projection(point, below).ifPresent(places::add);
        for (int other : smoother.neighbours(point)) {
          if (crosses(point, other) && constraints.allows(point, other)) {
            places.add(meeting(point, other));
          }
        }
        double size = sizes.getOrDefault(point, 0.0);
        if (smoother.moveToBest(
                point, places, size * Math.clamp(crossing.share, NEGLIGIBLE, SHRINK))
            || Math.abs(heights.get(point)) < NEGLIGIBLE * size) {
          heights.set(point, 0.0);
        }
      }
    }
  }

  /** Each from the end that is nearer to the interface. */
  private List<Crossing> crossings() {
    Map<Long, Crossing> crossings = new LinkedHashMap<>();
    for (int[] cell : draft.cells) {
      for (int i = 1; i < 4 && cell[MutableTetMesh.LABEL] == MutableTetMesh.UNLABELLED; i++) {
        for (int j = 0; j < i; j++) {
          if (crosses(cell[i], cell[j])) {
            crossings.putIfAbsent(
                MutableTetMesh.edge(cell[i], cell[j]), crossing(cell[i], cell[j]));
          }
        }
      }
    }
    return new ArrayList<>(crossings.values());
  }

  private Crossing crossing(int a, int b) {
    double share = heights.get(a) / (heights.get(a) - heights.get(b));
    double length = draft.points.get(a).minus(draft.points.get(b)).length();
    return share <= 0.5 ? new Crossing(a, b, share, length) : new Crossing(b, a, 1 - share, length);
  }

  private boolean crosses(int a, int b) {
    return heights.get(a) * heights.get(b) < 0;
  }

  /** By false position, which is exact at once for a plane. */
  private Vec3 meeting(int from, int to) {
    Vec3[] ends = {draft.points.get(from), draft.points.get(to)};
    double[] at = {heights.get(from), heights.get(to)};
    Vec3 guess = ends[0];
    for (int pass = 0; pass < 4; pass++) {
      guess = ends[0].plus(ends[1].minus(ends[0]).times(at[0] / (at[0] - at[1])));
      double height = below.applyAsDouble(guess);
      int end = height * at[0] > 0 ? 0 : 1;
      ends[end] = guess;
      at[end] = height;
    }
    return guess;
  }

  /** All cells take their edges in one order, so they split a shared face alike. */
  private void split(int[] cell, Map<Long, Integer> splits) {
    int[] first = {Integer.MAX_VALUE, 0, 0};
    for (int i = 1; i < 4; i++) {
      for (int j = 0; j < i; j++) {
        if (crosses(cell[i], cell[j])) {
          int point = splits.getOrDefault(MutableTetMesh.edge(cell[i], cell[j]), Integer.MAX_VALUE);
          first = point < first[0] ? new int[] {point, i, j} : first;
        }
      }
    }
    if (first[0] == Integer.MAX_VALUE) {
      draft.cells.add(cell);
      return;
    }
    for (int end : Arrays.copyOfRange(first, 1, 3)) {
      int[] half = cell.clone();
      half[end] = first[0];
      split(half, splits);
    }
  }
}
