package org.stoneley.tomography.internal.grid;

import java.io.Serializable;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import org.stoneley.base.Vec3;
import org.stoneley.earth.internal.globe.Tessellation;
import org.stoneley.earth.internal.globe.Weights;
import org.stoneley.earth.internal.model.Wave;

/**
 * One depth level of the {@link InversionGrid}: the nodes for P or for S, at the vertices of a
 * tessellation of the sphere.
 *
 * @param depth in km below the mean radius of sea level
 * @param first the number of its first node in the whole grid
 * @param level whether all the vertices share one node
 */
public record GridSheet(
    Wave wave, boolean crust, double depth, Tessellation tessellation, int first, boolean level)
    implements Serializable {
  /** Whether the model is interpolated between this sheet and the other. */
  public boolean sharesStackWith(GridSheet other) {
    return wave == other.wave && crust == other.crust;
  }

  public IntStream nodes() {
    return IntStream.range(first, end());
  }

  /** The number after that of its last node. */
  int end() {
    return node(tessellation.vertexCount() - 1) + 1;
  }

  public int node(int vertex) {
    return level ? first : first + vertex;
  }

  public Vec3 direction(int node) {
    return tessellation.vertex(node - first);
  }

  /** The size of the largest triangle at each vertex, in radians. */
  public double[] cellSizes() {
    double[] sizes = new double[tessellation.vertexCount()];
    for (int i = 0; i < 3 * tessellation.triangleCount(); i++) {
      int vertex = tessellation.corner(i / 3, i % 3);
      sizes[vertex] = Math.max(sizes[vertex], tessellation.size(i / 3));
    }
    return sizes;
  }

  /** Interpolates values that are given at the grid's nodes. The function serves one thread. */
  public ToDoubleFunction<Vec3> field(double[] values) {
    Weights weights = new Weights(tessellation);
    return direction ->
        weights
            .at(direction)
            .blend(
                values[node(weights.vertex(0))],
                values[node(weights.vertex(1))],
                values[node(weights.vertex(2))]);
  }
}
