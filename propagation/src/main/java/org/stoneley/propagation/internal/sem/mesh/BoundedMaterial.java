package org.stoneley.propagation.internal.sem.mesh;

import java.util.List;
import java.util.stream.Stream;
import org.stoneley.base.Vec3;
import org.stoneley.earth.internal.Material;

/**
 * The material of a region whose model may change within bounds. Its elements keep coefficients at
 * every node whatever the model, so that one kernel serves all.
 *
 * <p>An element's highest frequency rises with the bulk and shear moduli at each node, and falls
 * with each density. So a step that is stable in {@link #stiffest} is stable in every such model.
 *
 * @param typical the stiffest and lightest material that the bounds allow, with their lowest Q
 */
public record BoundedMaterial(RegionMaterial own, Material typical) implements RegionMaterial {
  /**
   * The largest moduli, and the least density and Q, that a node can have among some isotropic
   * materials. Beside a jump a {@link Projection} overshoots them, and to cut that off would move
   * the jump.
   */
  public static Material stiffest(List<Material> all) {
    return material(
        all.stream().mapToDouble(BoundedMaterial::bulk).max().orElseThrow() * Projection.UNDERSHOOT,
        all.stream().mapToDouble(BoundedMaterial::shear).max().orElseThrow()
            * Projection.UNDERSHOOT,
        all.stream().mapToDouble(Material::density).min().orElseThrow() / Projection.UNDERSHOOT,
        all.stream().mapToDouble(Material::qp).min().orElseThrow(),
        all.stream().mapToDouble(Material::qs).min().orElseThrow());
  }

  /** The compliances are projected apart, so a node's bulk modulus may still need cutting. */
  @Override
  public Material[] nodes(HexMesh mesh, GllBasis basis, int element) {
    return Stream.of(own.nodes(mesh, basis, element)).map(this::limited).toArray(Material[]::new);
  }

  @Override
  public Material at(Vec3 position) {
    return own.at(position);
  }

  private Material limited(Material m) {
    return material(
        Math.min(bulk(m), bulk(typical)),
        Math.min(shear(m), shear(typical)),
        Math.max(m.density(), typical.density()),
        m.qp(),
        m.qs());
  }

  private static Material material(
      double bulk, double shear, double density, double qp, double qs) {
    return new Material(
        Math.sqrt((bulk + 4 * shear / 3) / density), Math.sqrt(shear / density), density, qp, qs);
  }

  private static double shear(Material m) {
    return m.density() * m.vs() * m.vs();
  }

  private static double bulk(Material m) {
    return m.density() * m.vp() * m.vp() - 4 * shear(m) / 3;
  }
}
