package org.stoneley.propagation.internal.dg.mesh;

import java.util.Arrays;
import java.util.List;
import java.util.function.IntFunction;
import org.stoneley.base.Bounds;
import org.stoneley.base.Vec3;
import org.stoneley.earth.internal.Material;

/**
 * Tetrahedra that meet face to face, each of one fluid. Cells follow a space-filling curve, so that
 * neighbours are near in memory, and each lists its corners in rising order.
 */
public final class TetMesh {
  /** What lies across a face where pressure vanishes. */
  public static final int FREE = -2;

  /** What lies across a face that lets waves out. */
  public static final int ABSORBING = -1;

  private static final int CURVE_BITS = 10;

  private final List<Vec3> points;
  private final int[] corners;
  private final int[] across;
  private final Material[] materials;
  private final int[] labels;
  private final Bounds bounds;

  /** Uses up the unfinished mesh. Materials go by its order of cells. */
  TetMesh(MutableTetMesh draft, IntFunction<Material> material) {
    points = List.copyOf(draft.points);
    bounds = Bounds.of(points);
    int count = draft.cells.size();
    long[] order = new long[count];
    Arrays.setAll(order, cell -> alongCurve(draft.shape(cell).centre()) << 32 | cell);
    Arrays.sort(order);
    materials = new Material[count];
    Arrays.setAll(materials, cell -> material.apply((int) order[cell]));
    List<int[]> unsorted = List.copyOf(draft.cells);
    corners = new int[4 * count];
    labels = new int[count];
    for (int cell = 0; cell < count; cell++) {
      int[] own = unsorted.get((int) order[cell]);
      labels[cell] = Math.max(0, own[MutableTetMesh.LABEL]);
      Arrays.sort(own, 0, 4);
      draft.cells.set(cell, own);
      System.arraycopy(own, 0, corners, 4 * cell, 4);
    }
    across = draft.neighbours();
    for (int side = 0; side < across.length; side++) {
      if (across[side] < 0 && draft.free.contains(Face.opposite(corners(side / 4), side % 4))) {
        across[side] = FREE;
      }
    }
  }

  private TetMesh(TetMesh same, IntFunction<Material> material) {
    points = same.points;
    corners = same.corners;
    across = same.across;
    labels = same.labels;
    bounds = same.bounds;
    materials = new Material[same.cells()];
    Arrays.setAll(materials, material);
  }

  /** The same cells, with another material in each. */
  public TetMesh withMaterials(IntFunction<Material> material) {
    return new TetMesh(this, material);
  }

  /** The number of a cell's layer, or of its region in a user's mesh. */
  public int label(int cell) {
    return labels[cell];
  }

  public int cells() {
    return materials.length;
  }

  public List<Vec3> points() {
    return points;
  }

  public Bounds bounds() {
    return bounds;
  }

  public int[] corners(int cell) {
    return Arrays.copyOfRange(corners, 4 * cell, 4 * cell + 4);
  }

  public Tetrahedron shape(int cell) {
    return Tetrahedron.of(points, corners(cell));
  }

  public Material material(int cell) {
    return materials[cell];
  }

  /** {@code 4 e + f} for face f of the neighbour e, or {@link #FREE} or {@link #ABSORBING}. */
  public int across(int cell, int face) {
    return across[4 * cell + face];
  }

  /** Morton's order. */
  private long alongCurve(Vec3 point) {
    long place = 0;
    double side = bounds.longestSide();
    for (int axis = 0; axis < 3; axis++) {
      long index = (long) ((point.get(axis) - bounds.low().get(axis)) / side * (1 << CURVE_BITS));
      place |= Long.expand(index, 0x9249249L << axis);
    }
    return place;
  }
}
