package org.stoneley.propagation.internal.dg.mesh;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.stoneley.base.Vec3;

/** A tetrahedral mesh that the dg mesher is still building, before it becomes a {@link TetMesh}. */
final class MutableTetMesh {
  final List<Vec3> points = new ArrayList<>();

  /** Four points and then a label, which the cells that are made from it inherit. */
  final List<int[]> cells = new ArrayList<>();

  static final int LABEL = 4;
  static final int UNLABELLED = -1;

  /** The faces on which pressure vanishes. Other faces on the outside absorb. */
  final Set<Face> free = new HashSet<>();

  int add(Vec3 point) {
    points.add(point);
    return points.size() - 1;
  }

  Tetrahedron shape(int cell) {
    return Tetrahedron.of(points, cells.get(cell));
  }

  /** The cells around each point. */
  int[][] stars() {
    int[] counts = new int[points.size()];
    for (int[] cell : cells) {
      for (int corner = 0; corner < 4; corner++) {
        counts[cell[corner]]++;
      }
    }
    int[][] stars = new int[counts.length][];
    for (int point = 0; point < stars.length; point++) {
      stars[point] = new int[counts[point]];
    }
    for (int cell = cells.size() - 1; cell >= 0; cell--) {
      for (int corner = 0; corner < 4; corner++) {
        int point = cells.get(cell)[corner];
        stars[point][--counts[point]] = cell;
      }
    }
    return stars;
  }

  /** For face f of cell e, at 4 e + f, the same face of another cell, or -1. */
  int[] neighbours() {
    int[][] stars = stars();
    int[] across = new int[4 * cells.size()];
    for (int side = 0; side < across.length; side++) {
      Face face = Face.opposite(cells.get(side / 4), side % 4);
      across[side] = -1;
      for (int other : stars[face.a()]) {
        int corner = other == side / 4 ? -1 : face.cornerOf(cells.get(other));
        if (corner >= 0) {
          across[side] = 4 * other + corner;
          break;
        }
      }
    }
    return across;
  }

  static long edge(int a, int b) {
    // An odd factor keeps keys apart, and spreads their hashes.
    return ((long) Math.min(a, b) << 32 | Math.max(a, b)) * 0x9E3779B97F4A7C15L;
  }
}
