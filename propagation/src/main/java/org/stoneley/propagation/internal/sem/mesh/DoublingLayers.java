package org.stoneley.propagation.internal.sem.mesh;

import java.util.Arrays;
import java.util.List;
import org.stoneley.base.Vec3;

/**
 * A block of hexahedra in horizontal element layers, on a lattice of whole numbers. An element
 * layer may halve the number of elements along x or along y, so two of them make the elements below
 * twice as wide.
 *
 * <p>A halving element layer joins two cells above to one below with three elements. They leave a
 * vertex halfway down one side, so every other group is mirrored.
 */
public final class DoublingLayers {
  /** What an element layer does to the number of elements. */
  public enum Kind {
    PLAIN,
    HALVE_X,
    HALVE_Y
  }

  /** For each of the three elements: across and down at its four corners, across fastest. */
  private static final int[][] GROUP = {
    {0, 0, 1, 0, 0, 2, 1, 1}, {1, 0, 2, 0, 1, 1, 2, 1}, {1, 1, 2, 1, 0, 2, 2, 2}
  };

  /** The cells of the lattice along x and y, and those at each end that are never joined. */
  private final int[] counts;

  private final int[] margins;
  private final List<Kind> elementLayers;

  /** For each element layer, the cells of the lattice in an element's width at its top. */
  private final int[][] widths;

  private final long[] starts;

  /** The counts are those at the top. Every halving must divide them. */
  DoublingLayers(int nx, int ny, List<Kind> elementLayers) {
    this(new int[] {nx, ny}, new int[2], elementLayers);
  }

  /** The counts include a margin at each end. Every halving must divide what lies between. */
  DoublingLayers(int[] counts, int[] margins, List<Kind> elementLayers) {
    this.counts = counts;
    this.margins = margins;
    this.elementLayers = List.copyOf(elementLayers);
    widths = new int[elementLayers.size() + 1][];
    widths[0] = new int[] {1, 1};
    starts = new long[elementLayers.size() + 1];
    for (int c = 0; c < elementLayers.size(); c++) {
      widths[c + 1] =
          new int[] {widths[c][0] * (halves(c, 0) ? 2 : 1), widths[c][1] * (halves(c, 1) ? 2 : 1)};
      starts[c + 1] = starts[c] + (long) pieces(c, 0) * pieces(c, 1);
    }
  }

  long elements() {
    return starts[elementLayers.size()];
  }

  int layerOf(int element) {
    int found = Arrays.binarySearch(starts, element);
    return found >= 0 ? found : -found - 2;
  }

  /**
   * The x and y of each corner, and its level: twice the element layer at the element layer's top.
   */
  int[] corners(int element) {
    int c = layerOf(element);
    int local = (int) (element - starts[c]);
    int[] corners = new int[24];
    for (int corner = 0; corner < 8; corner++) {
      corners[3 * corner + 2] = 2 * (c + (corner >> 2));
    }
    putCorners(c, 0, local % pieces(c, 0), corners);
    putCorners(c, 1, local / pieces(c, 0), corners);
    return corners;
  }

  private boolean halves(int elementLayer, int axis) {
    return elementLayers.get(elementLayer) == (axis == 0 ? Kind.HALVE_X : Kind.HALVE_Y);
  }

  /** The cells between the margins, at the bottom of an element layer. */
  private int cells(int elementLayer, int axis) {
    return (counts[axis] - 2 * margins[axis]) / widths[elementLayer + 1][axis];
  }

  /** The elements in a row. The vertex that an odd group leaves splits the margin beside it. */
  private int pieces(int elementLayer, int axis) {
    int cells = cells(elementLayer, axis);
    return halves(elementLayer, axis)
        ? 3 * cells + (2 + cells % 2) * margins[axis]
        : cells + 2 * margins[axis];
  }

  /** Sets what an element's place in its row along one axis decides. */
  private void putCorners(int c, int axis, int piece, int[] corners) {
    int margin = margins[axis];
    int group = halves(c, axis) ? 3 : 1;
    int inner = piece - margin;
    int beyond = inner - group * cells(c, axis);
    int split = group == 3 ? 1 + cells(c, axis) % 2 : 1;
    for (int corner = 0; corner < 8; corner++) {
      int end = corner >> axis & 1;
      if (inner < 0) {
        corners[3 * corner + axis] = piece + end;
      } else if (beyond >= 0) {
        corners[3 * corner + axis] = counts[axis] - margin + beyond / split + end;
        if (split == 2) {
          corners[3 * corner + 2] = 2 * c + beyond % 2 + (corner >> 2);
        }
      } else if (group == 1) {
        corners[3 * corner + axis] = margin + (inner + end) * widths[c + 1][axis];
      } else {
        int mirror = inner / 3 % 2;
        int at = 2 * ((end ^ mirror) + 2 * (corner >> 2));
        int across = mirror == 0 ? GROUP[inner % 3][at] : 2 - GROUP[inner % 3][at];
        corners[3 * corner + axis] = margin + (2 * (inner / 3) + across) * widths[c][axis];
        corners[3 * corner + 2] = 2 * c + GROUP[inner % 3][at + 1];
      }
    }
  }

  /**
   * The place on the lattice of reference coordinates, with z in element layers from the top of its
   * own.
   */
  static Vec3 place(int[] corners, int elementLayer, Vec3 reference) {
    double u = (1 + reference.x()) / 2;
    double v = (1 + reference.y()) / 2;
    double w = (1 + reference.z()) / 2;
    return new Vec3(
        blend(corners, 0, u, v, w),
        blend(corners, 1, u, v, w),
        blend(corners, 2, u, v, w) / 2 - elementLayer);
  }

  private static double blend(int[] c, int at, double u, double v, double w) {
    double top = edge(c, at, u) + v * (edge(c, at + 6, u) - edge(c, at, u));
    double bottom = edge(c, at + 12, u) + v * (edge(c, at + 18, u) - edge(c, at + 12, u));
    return top + w * (bottom - top);
  }

  private static double edge(int[] corners, int at, double u) {
    return corners[at] + u * (corners[at + 3] - corners[at]);
  }
}
