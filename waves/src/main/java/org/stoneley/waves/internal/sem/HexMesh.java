package org.stoneley.waves.internal.sem;

import java.util.Arrays;
import java.util.function.IntFunction;
import java.util.function.UnaryOperator;
import org.stoneley.compute.internal.kernel.Numbering;
import org.stoneley.earth.internal.Vec3;

/**
 * Hexahedra whose nodes are a basis's points along each of three axes, i fastest.
 *
 * @param points how many distinct points the nodes make
 * @param positions the place of each point
 */
public record HexMesh(Lobatto basis, Numbering numbering, int points, IntFunction<Vec3> positions) {
  /**
   * How an element's reference cube lies at a node.
   *
   * @param gradients the gradient of each reference coordinate
   * @param volume the node's share of the element's volume
   */
  @SuppressWarnings("ArrayRecordComponent") // Never compared.
  public record Metric(Vec3[] gradients, double volume) {}

  /** The unit cube in equal elements, and then moved by a map that keeps its handedness. */
  public static HexMesh box(Lobatto basis, int nx, int ny, int nz, UnaryOperator<Vec3> map) {
    int degree = basis.degree();
    int n = basis.size();
    int row = nx * degree + 1;
    int rows = ny * degree + 1;
    int[] numbers = new int[Math.toIntExact((long) nx * ny * nz * n * n * n)];
    for (int at = 0; at < numbers.length; at++) {
      int element = at / (n * n * n);
      int x = element % nx * degree + at % n;
      int y = element / nx % ny * degree + at / n % n;
      int z = element / nx / ny * degree + at / (n * n) % n;
      numbers[at] = x + row * (y + rows * z);
    }
    return new HexMesh(
        basis,
        new Numbering(n * n * n, numbers),
        row * rows * (nz * degree + 1),
        point ->
            map.apply(
                new Vec3(
                    along(basis, point % row) / nx,
                    along(basis, point / row % rows) / ny,
                    along(basis, point / row / rows) / nz)));
  }

  /** The metric at each node, from the polynomial through the element's own points. */
  public Metric[] metrics(int element) {
    int n = basis.size();
    int[] strides = {1, n, n * n};
    Vec3[] nodes = new Vec3[numbering.nodes()];
    Arrays.setAll(nodes, node -> positions.apply(numbering.point(element, node)));
    Metric[] metrics = new Metric[nodes.length];
    for (int node = 0; node < nodes.length; node++) {
      Vec3[] tangents = new Vec3[3];
      double weight = 1;
      for (int axis = 0; axis < 3; axis++) {
        int i = node / strides[axis] % n;
        Vec3 tangent = new Vec3(0, 0, 0);
        for (int l = 0; l < n; l++) {
          tangent =
              tangent.plus(nodes[node + (l - i) * strides[axis]].times(basis.derivative(i, l)));
        }
        tangents[axis] = tangent;
        weight *= basis.weight(i);
      }
      double jacobian = tangents[0].dot(cross(tangents[1], tangents[2]));
      if (!(jacobian > 0)) {
        throw new IllegalArgumentException("Element " + element + " is folded at " + nodes[node]);
      }
      Vec3[] gradients = new Vec3[3];
      Arrays.setAll(
          gradients, a -> cross(tangents[(a + 1) % 3], tangents[(a + 2) % 3]).times(1 / jacobian));
      metrics[node] = new Metric(gradients, weight * jacobian);
    }
    return metrics;
  }

  private static double along(Lobatto basis, int index) {
    int element = index / basis.degree();
    return element + (basis.point(index % basis.degree()) + 1) / 2;
  }

  private static Vec3 cross(Vec3 a, Vec3 b) {
    return new Vec3(
        a.y() * b.z() - a.z() * b.y(),
        a.z() * b.x() - a.x() * b.z(),
        a.x() * b.y() - a.y() * b.x());
  }
}
