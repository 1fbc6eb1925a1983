package org.stoneley.compute.internal.kernel;

import java.util.ArrayList;
import java.util.List;

/**
 * One stage of an {@link ElementKernel}: simultaneous assignments at every node (i, j, k) of an
 * element. Node number {@code i + ni (j + nj k)} sets the slot of that number, and may read no
 * other slot of an array that the phase sets.
 */
public record Phase(int ni, int nj, int nk, List<Assignment> assignments) {
  /** The new value of an array at each node. */
  public record Assignment(ElementArray target, Expr value) {}

  public Phase {
    assignments = List.copyOf(assignments);
  }

  /** A phase that sets nothing yet. Nodes with no tensor structure are {@code (n, 1, 1)}. */
  public static Phase over(int ni, int nj, int nk) {
    return new Phase(ni, nj, nk, List.of());
  }

  /** This phase with one more assignment. */
  public Phase set(ElementArray target, Expr value) {
    List<Assignment> more = new ArrayList<>(assignments);
    more.add(new Assignment(target, value));
    return new Phase(ni, nj, nk, more);
  }

  public int nodes() {
    return ni * nj * nk;
  }

  /** An array's value at the node itself. */
  public Expr.Slot at(ElementArray array) {
    return new Expr.Slot(array, 0, 1, ni, ni * nj);
  }

  /**
   * A matrix times the line of nodes that runs through this one along an axis.
   *
   * @param matrix square, with the weight of node l in the result at node m in slot {@code m + n l}
   */
  public Expr contract(ElementArray matrix, ElementArray array, Axis axis) {
    int i = axis == Axis.X ? 1 : 0;
    int j = axis == Axis.Y ? 1 : 0;
    int k = axis == Axis.Z ? 1 : 0;
    int count = i * ni + j * nj + k * nk;
    int stride = i + j * ni + k * ni * nj;
    Expr[] terms = new Expr[count];
    for (int l = 0; l < count; l++) {
      Expr value = new Expr.Slot(array, l * stride, 1 - i, (1 - j) * ni, (1 - k) * ni * nj);
      terms[l] = value.times(new Expr.Slot(matrix, l * count, i, j, k));
    }
    return List.of(terms).stream().reduce(Expr::plus).orElseThrow();
  }
}
