package org.stoneley.propagation.internal.sem.physics;

import java.util.Locale;
import org.stoneley.earth.internal.Material;
import org.stoneley.propagation.internal.sem.mesh.GllBasis;
import org.stoneley.propagation.internal.sem.mesh.HexMesh;
import org.stoneley.propagation.internal.sem.mesh.RegionMaterial;

/**
 * The properties that decide which kernel a spectral element runs, such as fluid or solid, its
 * shape and its attenuation. Elements of one kind share a kernel.
 *
 * @param stretched the reference axes that run across absorbing layers, as bits
 */
public record ElementKind(
    boolean fluid,
    HexMesh.Form form,
    boolean uniform,
    boolean anisotropic,
    boolean lossy,
    int stretched) {
  public static ElementKind of(HexMesh mesh, int element) {
    RegionMaterial filling = mesh.filling(element);
    Material typical = filling.typical();
    int stretched = mesh.stretched(element);
    return new ElementKind(
        typical.isFluid(),
        mesh.form(element),
        filling instanceof RegionMaterial.Uniform,
        typical.anisotropy() != null,
        typical.hasQ() && !typical.isFluid(),
        // Edges and corners are few, so one kernel serves them all.
        Integer.bitCount(stretched) > 1 ? 7 : stretched);
  }

  /** Checkpoints name their fields by it. */
  @Override
  public String toString() {
    return "%s %s%s%s%s %s"
        .formatted(
            fluid ? "fluid" : "solid",
            form.name().toLowerCase(Locale.ROOT),
            uniform ? "" : " varying",
            anisotropic ? " anisotropic" : "",
            lossy ? " lossy" : "",
            stretched);
  }

  boolean stretches(int axis) {
    return (stretched >> axis & 1) == 1;
  }

  /** About the nanoseconds that an element takes in a step, on one core. */
  public double cost(GllBasis basis, int mechanisms) {
    double geometry =
        switch (form) {
          case BRICK -> 0;
          case GRADED -> 0.2;
          case COLUMN -> 0.3;
          case CURVED -> 0.6;
        };
    double layers = stretched == 0 ? 0 : 0.7 + 0.1 * basis.size() * Integer.bitCount(stretched);
    double memory = lossy ? 1.0 * mechanisms : 0;
    int axes = basis.axes().size();
    // The costs are those of three axes, and most of the work is done once for each.
    return basis.nodes()
        * (fluid ? 1 : axes)
        * (1.5 + 0.45 * basis.size() + geometry + layers + memory)
        * (axes / 3.0);
  }
}
