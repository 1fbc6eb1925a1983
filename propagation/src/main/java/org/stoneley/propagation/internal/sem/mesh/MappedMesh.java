package org.stoneley.propagation.internal.sem.mesh;

import java.util.function.UnaryOperator;
import org.stoneley.base.Vec3;

/**
 * A spectral-element mesh whose points are moved by a smooth map, as when a sphere becomes a
 * planet's true shape.
 */
public record MappedMesh(HexMesh plain, UnaryOperator<Vec3> map) implements HexMesh {
  @Override
  public int elements() {
    return plain.elements();
  }

  @Override
  public int vertex(int element, int corner) {
    return plain.vertex(element, corner);
  }

  @Override
  public Vec3 position(int element, Vec3 reference) {
    return map.apply(plain.position(element, reference));
  }

  @Override
  public Vec3[] nodes(int element, GllBasis basis) {
    Vec3[] nodes = plain.nodes(element, basis);
    for (int node = 0; node < nodes.length; node++) {
      nodes[node] = map.apply(nodes[node]);
    }
    return nodes;
  }

  @Override
  public HexMesh unbent() {
    return plain;
  }

  @Override
  public Form form(int element) {
    return Form.CURVED;
  }

  @Override
  public RegionMaterial filling(int element) {
    return plain.filling(element);
  }
}
