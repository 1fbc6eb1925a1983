package org.stoneley.propagation.internal.dg.mesh;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.ToDoubleFunction;
import org.stoneley.base.Bounds;
import org.stoneley.base.Vec3;

/**
 * Fills a box with cubes of six tetrahedra, and bisects those until each is small enough (Maubach
 * 1995). Only three shapes arise, and faces always match. Where cubes have been split evenly in
 * twelve, a swap of edges gives the body-centred lattice, whose cells are nearly regular.
 */
final class GradedLattice {
  /** A point is three whole numbers, in units of a cube's side halved this often. */
  private static final int HALVINGS = 14;

  private static final int[][] PATHS = {
    {0, 1, 2}, {0, 2, 1}, {1, 0, 2}, {1, 2, 0}, {2, 0, 1}, {2, 1, 0}
  };

  /** Each shape's {@link Tetrahedron#size} in a unit cube, the second after the swap. */
  private static final double[] SIZES = {Math.sqrt(2), 1, Math.sqrt(0.75)};

  /** Halving a cell for less than this would cost more than it gains. */
  private static final double SLACK = 1.08;

  private static final int GENERATION = MutableTetMesh.LABEL;

  private record Site(int x, int y, int z) {
    @Override
    public int hashCode() {
      return Long.hashCode(MutableTetMesh.edge(x, y) + MutableTetMesh.edge(z, -1) * 31 + x);
    }

    @Override
    public boolean equals(Object other) {
      return other instanceof Site site && x == site.x && y == site.y && z == site.z;
    }
  }

  private final MutableTetMesh draft = new MutableTetMesh();
  private final List<Site> sites = new ArrayList<>();
  private final Map<Site, Integer> numbers = new HashMap<>();
  private final Bounds box;
  private final int[] cubes = new int[3];
  private final double side;

  private GradedLattice(Bounds box, double side) {
    this.box = box;
    this.side = side;
    for (int axis = 0; axis < 3; axis++) {
      cubes[axis] = cubes(box.size(axis), side);
    }
  }

  private static int cubes(double length, double side) {
    return (int) Math.max(1, Math.ceil(length / side - 0.2));
  }

  /**
   * @param side about that of the largest cubes
   * @param wanted the largest size that a cell may have where it is
   */
  static MutableTetMesh of(Bounds box, double side, ToDoubleFunction<Tetrahedron> wanted) {
    GradedLattice lattice = new GradedLattice(box, side);
    List<int[]> cells = new ArrayList<>();
    for (int[] root : lattice.roots()) {
      lattice.refine(root, wanted, cells);
    }
    for (int before = 0; before < cells.size(); ) {
      before = cells.size();
      List<int[]> matched = new ArrayList<>(before);
      cells.forEach(cell -> lattice.match(cell, matched));
      cells = matched;
    }
    lattice.swapEdges(cells);
    return lattice.draft;
  }

  private List<int[]> roots() {
    List<int[]> roots = new ArrayList<>();
    for (int cube = 0; cube < cubes[0] * cubes[1] * cubes[2]; cube++) {
      for (int[] path : PATHS) {
        int[] at = {cube % cubes[0], cube / cubes[0] % cubes[1], cube / cubes[0] / cubes[1]};
        int[] cell = new int[5];
        for (int corner = 0; corner < 4; corner++) {
          cell[corner] = number(new Site(at[0] << HALVINGS, at[1] << HALVINGS, at[2] << HALVINGS));
          at[path[corner % 3]]++;
        }
        roots.add(cell);
      }
    }
    return roots;
  }

  private void refine(int[] cell, ToDoubleFunction<Tetrahedron> wanted, List<int[]> leaves) {
    int generation = cell[GENERATION];
    double size = SIZES[generation % 3] * side / (1 << (generation / 3));
    if (generation < 3 * (HALVINGS - 1)
        && size > SLACK * wanted.applyAsDouble(Tetrahedron.of(draft.points, cell))) {
      halves(cell).forEach(half -> refine(half, wanted, leaves));
    } else {
      leaves.add(cell);
    }
  }

  /** Bisects a cell for as long as a neighbour has put a point on one of its edges. */
  private void match(int[] cell, List<int[]> leaves) {
    for (int i = 1; i < 4 && cell[GENERATION] < 3 * (HALVINGS - 1); i++) {
      for (int j = 0; j < i; j++) {
        if (numbers.containsKey(middle(cell[i], cell[j]))) {
          halves(cell).forEach(half -> match(half, leaves));
          return;
        }
      }
    }
    leaves.add(cell);
  }

  private List<int[]> halves(int[] cell) {
    int far = 3 - cell[GENERATION] % 3;
    int[] first = cell.clone();
    first[far] = number(middle(cell[0], cell[far]));
    first[GENERATION]++;
    int[] second = first.clone();
    System.arraycopy(cell, 1, second, 0, far);
    return List.of(first, second);
  }

  /** Four cells around the diagonal between two cubes go around the line of their centres. */
  private void swapEdges(List<int[]> cells) {
    Map<Long, List<int[]>> rings = new LinkedHashMap<>();
    for (int[] cell : cells) {
      if (cell[GENERATION] % 3 == 1) {
        rings
            .computeIfAbsent(MutableTetMesh.edge(cell[0], cell[2]), _ -> new ArrayList<>(4))
            .add(cell);
      } else {
        keep(cell[0], cell[1], cell[2], cell[3]);
      }
    }
    for (List<int[]> ring : rings.values()) {
      int[] first = ring.getFirst();
      int[] centres = ring.stream().mapToInt(cell -> cell[3]).distinct().toArray();
      for (int[] cell : ring) {
        if (ring.size() == 4) {
          keep(centres[0], centres[1], cell[1], cell[3] == centres[0] ? first[0] : first[2]);
        } else {
          keep(cell[0], cell[1], cell[2], cell[3]);
        }
      }
    }
  }

  private void keep(int a, int b, int c, int d) {
    draft.cells.add(new int[] {a, b, c, d, MutableTetMesh.UNLABELLED});
  }

  private Site middle(int a, int b) {
    Site one = sites.get(a);
    Site two = sites.get(b);
    return new Site((one.x + two.x) / 2, (one.y + two.y) / 2, (one.z + two.z) / 2);
  }

  private int number(Site site) {
    return numbers.computeIfAbsent(
        site,
        _ -> {
          sites.add(site);
          return draft.add(new Vec3(along(0, site.x), along(1, site.y), along(2, site.z)));
        });
  }

  private double along(int axis, int index) {
    double share = (double) index / (cubes[axis] << HALVINGS);
    return (1 - share) * box.low().get(axis) + share * box.high().get(axis);
  }
}
