package org.stoneley.propagation.internal.sem;

import java.util.LinkedHashMap;
import java.util.SequencedMap;
import java.util.function.IntFunction;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
import org.stoneley.base.Vec3;
import org.stoneley.earth.internal.CellShape;
import org.stoneley.earth.internal.Material;
import org.stoneley.propagation.internal.method.MeshCells;
import org.stoneley.propagation.internal.sem.mesh.HexMesh;
import org.stoneley.propagation.internal.sem.mesh.Topology;
import org.stoneley.propagation.internal.sem.part.MeshPartition;

/** A mesh for ParaView: each element as a hexahedron of 27 points, which shows how it curves. */
final class MeshView {
  private MeshView() {}

  static MeshCells of(MeshPartition partition, HexMesh mesh) {
    CellShape shape = CellShape.CURVED_HEXAHEDRON;
    double[] xyz = new double[3 * partition.topology().sites()];
    int[] nodes = new int[shape.nodes() * mesh.elements()];
    for (int n = 0; n < nodes.length; n++) {
      int element = n / shape.nodes();
      int node = n % shape.nodes();
      int[] at = IntStream.range(0, 3).map(axis -> shape.reference(node, axis)).toArray();
      nodes[n] =
          partition.topology().site(element, Topology.SITES / 2 + at[0] + 3 * at[1] + 9 * at[2]);
      Vec3 position = mesh.position(element, new Vec3(at[0], at[1], at[2]));
      for (int d = 0; d < 3; d++) {
        xyz[3 * nodes[n] + d] = position.get(d);
      }
    }
    SequencedMap<String, IntToDoubleFunction> columns = new LinkedHashMap<>();
    IntFunction<Material> material = element -> mesh.filling(element).at(mesh.centre(element));
    columns.put("vp", element -> material.apply(element).vp());
    columns.put("vs", element -> material.apply(element).vs());
    columns.put("density", element -> material.apply(element).density());
    columns.put("number", element -> (double) mesh.number(element));
    columns.put("absorbing", element -> Math.min(1, mesh.stretched(element)));
    columns.put("rank", partition::owner);
    return MeshCells.of(shape, xyz, nodes, columns);
  }
}
