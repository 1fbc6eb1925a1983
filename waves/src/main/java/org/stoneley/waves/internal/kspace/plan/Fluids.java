package org.stoneley.waves.internal.kspace.plan;

import java.util.List;
import org.stoneley.earth.internal.EarthModel;
import org.stoneley.earth.internal.GriddedModel;
import org.stoneley.earth.internal.LayeredModel;
import org.stoneley.earth.internal.Material;
import org.stoneley.earth.internal.Plane;
import org.stoneley.waves.internal.method.Roughness;

/**
 * What a planner needs to know of a model.
 *
 * @param softness the range of compressibility, 1/(ρc²)
 * @param nonlinearity the largest B/A
 * @param absorption the largest coefficient of the power law
 */
record Fluids(
    EarthModel model,
    Range speed,
    Range density,
    Range softness,
    double nonlinearity,
    double absorption) {
  /** A gridded model's dips are taken to have this sine. */
  private static final double USUAL_DIP = 0.15;

  private static final Roughness ROUGHNESS =
      new Roughness(1e5, (cell, line) -> (int) Math.ceil(Math.min(cell, line)));

  /**
   * The largest jumps, each as the share of a wave that it would reflect.
   *
   * @param slant the largest sine times cosine of a dip
   */
  record Jumps(double softness, double density, double slant) {}

  static Fluids of(EarthModel model) {
    if (model instanceof GriddedModel grid) {
      Range speed = Range.of(grid.vp());
      Range density = Range.of(grid.density());
      Range stiffness =
          new Range(
              density.least() * speed.least() * speed.least(),
              density.most() * speed.most() * speed.most());
      return new Fluids(
          model,
          speed,
          density,
          stiffness.inverse(),
          grid.nonlinearity().max(),
          grid.absorption().max());
    }
    List<Material> layers = ((LayeredModel) model).layers();
    return new Fluids(
        model,
        Range.of(layers.stream(), Material::vp),
        Range.of(layers.stream(), Material::density),
        Range.of(layers.stream(), Fluids::softness),
        Range.of(layers.stream(), Material::nonlinearity).most(),
        Range.of(layers.stream(), Material::absorption).most());
  }

  static double softness(Material fluid) {
    return 1 / (fluid.density() * fluid.vp() * fluid.vp());
  }

  boolean isUniform() {
    return speed.ratio() == 1 && density.ratio() == 1;
  }

  /**
   * No wave on the grid is faster. A spectral derivative couples every point to every other, so the
   * stiffest point may meet the lightest.
   */
  double boundingSpeed() {
    return Math.sqrt(density.inverse().widened().most() / softness.widened().least());
  }

  /** The jumps that a grid of this spacing sees. */
  Jumps jumps(double spacing) {
    if (model instanceof GriddedModel grid) {
      double[] jumps = ROUGHNESS.of(grid, spacing, List.of(Fluids::softness, Material::density));
      return new Jumps(
          reflected(StrictMath.exp(jumps[0])), reflected(StrictMath.exp(jumps[1])), USUAL_DIP);
    }
    double slant =
        ((LayeredModel) model)
            .interfaces().stream()
                .mapToDouble(top ->
                    top instanceof Plane plane
                        ? plane.normal().z() * Math.hypot(plane.normal().x(), plane.normal().y())
                        : USUAL_DIP)
                .max()
                .orElse(0);
    return new Jumps(reflected(softness.ratio()), reflected(density.ratio()), slant);
  }

  private static double reflected(double ratio) {
    return (ratio - 1) / (ratio + 1);
  }
}
