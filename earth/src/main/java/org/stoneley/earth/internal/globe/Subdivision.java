package org.stoneley.earth.internal.globe;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.stoneley.base.Vec3;

/**
 * Red-green refinement (Bank, Sherman and Weiser 1983). Cells are cut in four until neighbours
 * differ by one level at most, and a cell left with a vertex on one edge is then cut in two.
 */
final class Subdivision {
  /** A midpoint has the same bits from either side of its edge, so it is its own key. */
  private final Map<Vec3, Integer> vertices = new LinkedHashMap<>();

  private List<Cell> leaves = new ArrayList<>();

  static Tessellation of(CellRefinement rule) {
    Subdivision subdivision = new Subdivision();
    Cell.faces().forEach(face -> subdivision.add(face, rule));
    subdivision.balance();
    return subdivision.close();
  }

  private void add(Cell cell, @Nullable CellRefinement rule) {
    CellRefinement inside = rule == null ? null : rule.within(cell);
    if (inside == null) {
      index(cell.a());
      index(cell.b());
      index(cell.c());
      leaves.add(cell);
    } else {
      cell.children().forEach(child -> add(child, inside));
    }
  }

  private void balance() {
    for (int before = 0; before < leaves.size(); ) {
      before = leaves.size();
      List<Cell> cells = leaves;
      leaves = new ArrayList<>();
      for (Cell cell : cells) {
        if (hanging(cell.a(), cell.b()) + hanging(cell.b(), cell.c()) + hanging(cell.c(), cell.a())
            > 1) {
          cell.children().forEach(child -> add(child, null));
        } else {
          leaves.add(cell);
        }
      }
    }
  }

  /** How many vertices lie inside an edge. */
  private int hanging(Vec3 a, Vec3 b) {
    Vec3 middle = Cell.between(a, b);
    return vertices.containsKey(middle) ? 1 + hanging(a, middle) + hanging(middle, b) : 0;
  }

  private Tessellation close() {
    IntStream.Builder corners = IntStream.builder();
    for (Cell cell : leaves) {
      Vec3[] v = {cell.a(), cell.b(), cell.c(), cell.a(), cell.b()};
      int edge = 0;
      while (edge < 2 && hanging(v[edge], v[edge + 1]) == 0) {
        edge++;
      }
      Integer middle = vertices.get(Cell.between(v[edge], v[edge + 1]));
      corners.add(index(v[edge + 2])).add(index(v[edge]));
      if (middle != null) {
        corners.add(middle).add(index(v[edge + 2])).add(middle);
      }
      corners.add(index(v[edge + 1]));
    }
    return new Tessellation(Tessellation.pack(vertices.keySet()), corners.build().toArray());
  }

  private int index(Vec3 vertex) {
    return vertices.computeIfAbsent(vertex, _ -> vertices.size());
  }
}
