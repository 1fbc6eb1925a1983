package org.stoneley.compute.internal.kernel;

/** A mesh's local-to-global numbering: the point of the mesh at each node of each element. */
public final class Numbering {
  /** The point of a node that has none. It reads as zero, and takes nothing. */
  public static final int NONE = -1;

  private final int nodes;
  private final int[] points;

  /** Keeps the array, which has each element's nodes together and must not change. */
  public Numbering(int nodes, int[] points) {
    if (nodes < 1 || points.length % nodes != 0) {
      throw new IllegalArgumentException(
          points.length + " points do not make elements of " + nodes);
    }
    this.nodes = nodes;
    this.points = points;
  }

  public int nodes() {
    return nodes;
  }

  public int elements() {
    return points.length / nodes;
  }

  public int point(int element, int node) {
    return points[element * nodes + node];
  }

  /** The array itself, for a back end to read. */
  public int[] points() {
    return points;
  }
}
