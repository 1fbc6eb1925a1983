package org.stoneley.propagation.internal.sem.mesh;

import java.util.Arrays;
import org.stoneley.base.Vec3;
import org.stoneley.earth.internal.Material;

/** The material of a region of the mesh. A region is all fluid or all solid. */
public interface RegionMaterial {
  /** A material that is fluid, lossy and anisotropic if any of these elements is. */
  Material typical();

  /** The material at each node of an element. */
  Material[] nodes(HexMesh mesh, GllBasis basis, int element);

  /** The material at a position inside. */
  Material at(Vec3 position);

  default boolean isFluid() {
    return typical().isFluid();
  }

  /** One material throughout. */
  record Uniform(Material typical) implements RegionMaterial {
    @Override
    public Material[] nodes(HexMesh mesh, GllBasis basis, int element) {
      Material[] nodes = new Material[basis.nodes()];
      Arrays.fill(nodes, typical);
      return nodes;
    }

    @Override
    public Material at(Vec3 position) {
      return typical;
    }
  }
}
