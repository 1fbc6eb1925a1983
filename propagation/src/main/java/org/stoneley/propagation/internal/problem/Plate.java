package org.stoneley.propagation.internal.problem;

import java.util.ArrayList;
import java.util.List;
import org.stoneley.base.Plane;
import org.stoneley.earth.internal.LayeredModel;
import org.stoneley.earth.internal.Material;
import org.stoneley.propagation.Domain;

/**
 * Level layers far more rigid than what lies on both sides, such as ice or bone. They bend, which
 * takes several cells across them, and their flexural wave can be the slowest in the model.
 *
 * @param load the summed densities of the fluids on both sides
 * @param afloat whether no solid holds it
 */
public record Plate(double top, double bottom, Material material, double load, boolean afloat) {
  private static final double SOFT = 0.1;

  /** The plates of a model whose interfaces are all level. */
  public static List<Plate> in(LayeredModel model, Domain domain) {
    List<Material> layers = model.layers();
    List<Plate> plates = new ArrayList<>();
    boolean level =
        model.interfaces().stream().allMatch(top -> top instanceof Plane && top.isHorizontal());
    for (int core = 0; level && core < layers.size(); core++) {
      double soft = SOFT * rigidity(layers.get(core));
      int above = core - 1;
      int below = core + 1;
      while (above >= 0 && rigidity(layers.get(above)) >= soft) {
        above--;
      }
      while (below < layers.size() && rigidity(layers.get(below)) >= soft) {
        below++;
      }
      if (below == layers.size() || (above < 0 && !domain.freeTop())) {
        continue;
      }
      List<Material> sides =
          above < 0 ? List.of(layers.get(below)) : List.of(layers.get(above), layers.get(below));
      plates.add(
          new Plate(
              above < 0 ? domain.low().z() : model.planes().get(above).point().z(),
              model.planes().get(below - 1).point().z(),
              layers.get(core),
              sides.stream().mapToDouble(Material::density).sum(),
              sides.stream().allMatch(Material::isFluid)));
    }
    return plates;
  }

  public double thickness() {
    return bottom - top;
  }

  /** A little under the flexural wave's phase speed at an angular frequency. */
  public double flexuralSpeed(double w) {
    double ratio = material.vs() / material.vp();
    double modulus = 4 * rigidity(material) * (1 - ratio * ratio);
    double stiffness = modulus * StrictMath.pow(thickness(), 3) / 12;
    // D k⁴ = ω² (ρH + ρf/k), by iteration.
    double k = w / material.vs();
    for (int i = 0; i < 12; i++) {
      k = Math.sqrt(w * Math.sqrt((material.density() * thickness() + load / k) / stiffness));
    }
    return 1 / StrictMath.hypot(k / w, 1 / material.vs());
  }

  private static double rigidity(Material material) {
    return material.density() * material.vs() * material.vs();
  }
}
