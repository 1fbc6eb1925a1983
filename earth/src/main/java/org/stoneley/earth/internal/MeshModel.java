package org.stoneley.earth.internal;

import java.io.Serializable;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.stoneley.base.Vec3;

/**
 * A user's mesh: cells of one shape, each of one material. Nodes, cells and faces count from 0, and
 * keep their numbers in the file for messages. A method checks that the cells are sound.
 */
public final class MeshModel implements EarthModel {
  /** What an outer face does to waves. */
  public enum Boundary {
    FREE,
    ABSORBING
  }

  /**
   * Cells or faces.
   *
   * @param nodes so many for each, one after another
   * @param kinds for each, the index of its material or of its boundary in {@link #BOUNDARIES}
   */
  @SuppressWarnings("ArrayRecordComponent") // Never compared.
  public record Items(int[] nodes, long[] numbers, int[] kinds) implements Serializable {}

  public static final List<Boundary> BOUNDARIES = List.of(Boundary.FREE, Boundary.ABSORBING);

  private final CellShape shape;
  private final double[] xyz;
  private final Items cells;
  private final List<Material> materials;
  private final Items faces;
  private final @Nullable Boundary otherwise;
  private transient @Nullable CellIndex index;

  /** Takes over the arrays. {@code xyz} holds three coordinates for each node. */
  public MeshModel(
      CellShape shape,
      double[] xyz,
      Items cells,
      List<Material> materials,
      Items faces,
      @Nullable Boundary otherwise) {
    this.shape = shape;
    this.xyz = xyz;
    this.cells = cells;
    this.materials = List.copyOf(materials);
    this.faces = faces;
    this.otherwise = otherwise;
  }

  public CellShape shape() {
    return shape;
  }

  public int nodeCount() {
    return xyz.length / 3;
  }

  public Vec3 node(int node) {
    return new Vec3(xyz[3 * node], xyz[3 * node + 1], xyz[3 * node + 2]);
  }

  public int cellCount() {
    return cells.numbers.length;
  }

  /** A cell's k-th node. */
  public int cellNode(int cell, int k) {
    return cells.nodes[shape.nodes() * cell + k];
  }

  public long cellNumber(int cell) {
    return cells.numbers[cell];
  }

  public List<Material> materials() {
    return materials;
  }

  public int materialIndex(int cell) {
    return cells.kinds[cell];
  }

  public Material material(int cell) {
    return materials.get(cells.kinds[cell]);
  }

  /** The faces that the case gives a boundary. */
  public int faceCount() {
    return faces.numbers.length;
  }

  /** A face's k-th corner, of {@link CellShape#faceCorners}, going round it either way. */
  public int faceNode(int face, int k) {
    return faces.nodes[shape.faceCorners() * face + k];
  }

  public long faceNumber(int face) {
    return faces.numbers[face];
  }

  public Boundary boundary(int face) {
    return BOUNDARIES.get(faces.kinds[face]);
  }

  /** The boundary of outer faces that are not listed, or null if such a face is an error. */
  public @Nullable Boundary otherwise() {
    return otherwise;
  }

  /** The point of a cell at coordinates of its reference cell. */
  public Vec3 position(int cell, Vec3 reference) {
    // From the first node, so that map coordinates cost no digits.
    Vec3 first = node(cellNode(cell, 0));
    return first.plus(offset(cell, reference));
  }

  Vec3 offset(int cell, Vec3 reference) {
    // A sum of Vec3s would allocate in the loop, and every picture of a mesh spends its time here.
    int first = 3 * cellNode(cell, 0);
    double x = 0;
    double y = 0;
    double z = 0;
    for (int k = 1; k < shape.nodes(); k++) {
      int node = 3 * cellNode(cell, k);
      double weight = shape.weight(k, reference);
      x += (xyz[node] - xyz[first]) * weight;
      y += (xyz[node + 1] - xyz[first + 1]) * weight;
      z += (xyz[node + 2] - xyz[first + 2]) * weight;
    }
    return new Vec3(x, y, z);
  }

  /** The cell that holds or touches a position, or -1. */
  public int cellAt(Vec3 position) {
    return index().holding(position);
  }

  /** Outside the mesh, the material of a cell nearby. */
  @Override
  public Material at(Vec3 position) {
    int cell = cellAt(position);
    return material(cell >= 0 ? cell : index().near(position));
  }

  /** The corner of the nodes' bounding box. */
  public Vec3 low() {
    return index().low();
  }

  public Vec3 high() {
    return index().high();
  }

  private synchronized CellIndex index() {
    if (index == null) {
      index = new CellIndex(this);
    }
    return index;
  }
}
