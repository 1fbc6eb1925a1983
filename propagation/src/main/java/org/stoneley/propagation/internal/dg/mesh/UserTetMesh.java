package org.stoneley.propagation.internal.dg.mesh;

import static org.stoneley.base.internal.Numbers.show;

import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import org.stoneley.earth.internal.MeshModel;
import org.stoneley.formats.BadInputException;

/** Takes in a user's tetrahedra, and refuses unsound ones by their numbers in the file. */
public final class UserTetMesh {
  /** A cell with a lesser inradius for its size is flat. */
  private static final double FLAT = 1e-5;

  /** How far past an outer face to look for a cell, in heights of the face's own cell. */
  private static final double REACH = 1e-3;

  private final MeshModel model;
  private final MutableTetMesh draft = new MutableTetMesh();
  private final int[] across;

  private UserTetMesh(MeshModel model) {
    this.model = model;
    for (int node = 0; node < model.nodeCount(); node++) {
      draft.add(model.node(node));
    }
    for (int n = 0; n < model.cellCount(); n++) {
      int cell = n;
      int[] row = new int[5];
      Arrays.setAll(row, k -> k < 4 ? model.cellNode(cell, k) : model.materialIndex(cell));
      draft.cells.add(row);
    }
    checkShapes();
    across = draft.neighbours();
    checkFaces();
    checkConnected();
    readBoundaries();
  }

  /** The mesh with an absorbing layer. Only faces that lie in a side of the box can take one. */
  public static TetMesh of(MeshModel model, Slabs slabs) {
    MutableTetMesh draft = new UserTetMesh(model).draft;
    slabs.addTo(draft);
    return new TetMesh(
        draft, cell -> model.materials().get(draft.cells.get(cell)[MutableTetMesh.LABEL]));
  }

  /** A mesh whose cells are all left-handed is only mirrored. */
  private void checkShapes() {
    double total = cells().mapToDouble(cell -> draft.shape(cell).signedVolume()).sum();
    refuse(
        cell -> !(draft.shape(cell).inradius() > FLAT * draft.shape(cell).size()),
        "is flat: its corners lie in one plane, or nearly so. Mesh again with Mesh.Optimize = 1");
    refuse(
        cell -> draft.shape(cell).signedVolume() * total <= 0,
        "is inverted: its volume has the opposite sign to the others'. Mesh again, or if only"
            + " its nodes are out of order, swap two");
  }

  private void checkFaces() {
    for (int side = 0; side < across.length; side++) {
      int cell = side / 4;
      int other = across[side];
      Tetrahedron shape = draft.shape(cell);
      if (other < 0) {
        double[] beyond = new double[4];
        Arrays.fill(beyond, (1 + REACH) / 3);
        beyond[side % 4] = -REACH;
        int behind = model.cellAt(shape.at(beyond));
        if (behind >= 0 && behind != cell) {
          throw fault(
              cell,
              ("has a face that does not match element %s behind it. Volumes that touch must share"
                      + " their nodes: in Gmsh, use Coherence or BooleanFragments")
                  .formatted(model.cellNumber(behind)));
        }
      } else if (across[other] != side
          || shape.barycentric(draft.shape(other / 4).corners().get(other % 4))[side % 4] > 0) {
        throw fault(
            cell,
            ("overlaps another at the face that it shares with element %s. Remove volumes that"
                    + " are meshed twice")
                .formatted(model.cellNumber(other / 4)));
      }
    }
  }

  private void checkConnected() {
    int[] piece = new int[draft.cells.size()];
    int[] queue = new int[piece.length];
    int end = 0;
    int largest = 0;
    int most = 0;
    for (int seed = 0; seed < piece.length; seed++) {
      int first = end;
      if (piece[seed] == 0) {
        piece[seed] = seed + 1;
        queue[end++] = seed;
      }
      for (int next = first; next < end; next++) {
        for (int side = 4 * queue[next]; side < 4 * queue[next] + 4; side++) {
          if (across[side] >= 0 && piece[across[side] / 4] == 0) {
            piece[across[side] / 4] = seed + 1;
            queue[end++] = across[side] / 4;
          }
        }
      }
      if (end - first > most) {
        most = end - first;
        largest = seed + 1;
      }
    }
    int main = largest;
    refuse(
        cell -> piece[cell] != main,
        "is not connected to the rest of the mesh by any face. Remove it, or join the volumes"
            + " with Coherence or BooleanFragments");
  }

  private void readBoundaries() {
    Map<Face, Integer> listed = new LinkedHashMap<>();
    for (int n = 0; n < model.faceCount(); n++) {
      listed.put(Face.of(model.faceNode(n, 0), model.faceNode(n, 1), model.faceNode(n, 2)), n);
    }
    for (int side = 0; side < across.length; side++) {
      if (across[side] < 0) {
        Face face = Face.opposite(draft.cells.get(side / 4), side % 4);
        Integer number = listed.remove(face);
        MeshModel.Boundary kind = number == null ? model.otherwise() : model.boundary(number);
        if (kind == null) {
          throw fault(
              side / 4,
              "has an outer face with no boundary. Put that surface in a physical group, and say"
                  + " in the case whether it is free or absorbing");
        } else if (kind == MeshModel.Boundary.FREE) {
          draft.free.add(face);
        }
      }
    }
    if (!listed.isEmpty()) {
      throw new BadInputException(
          ("in the mesh, element %s is a boundary triangle that matches no outer face of a"
                  + " tetrahedron. Give boundaries only to surfaces on the outside of the mesh.")
              .formatted(model.faceNumber(listed.values().iterator().next())));
    }
  }

  private IntStream cells() {
    return IntStream.range(0, draft.cells.size());
  }

  private void refuse(IntPredicate unsound, String why) {
    int[] found = cells().filter(unsound).toArray();
    if (found.length > 0) {
      throw fault(
          found[0],
          found.length == 1 ? why : why + ". " + found.length + " elements are like this");
    }
  }

  private BadInputException fault(int cell, String why) {
    return new BadInputException(
        "in the mesh, element %s near %s m %s."
            .formatted(model.cellNumber(cell), show(draft.shape(cell).centre()), why));
  }
}
