package org.stoneley.waves.internal.kspace.plan;

import java.util.List;
import java.util.function.ToDoubleFunction;
import org.stoneley.earth.internal.EarthModel;
import org.stoneley.earth.internal.GriddedModel;
import org.stoneley.earth.internal.LayeredModel;
import org.stoneley.earth.internal.Material;
import org.stoneley.earth.internal.Plane;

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
      return new Jumps(
          bend(grid, spacing, Fluids::softness),
          density.ratio() == 1 ? 0 : bend(grid, spacing, Material::density),
          USUAL_DIP);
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

  /** The largest second difference of a logarithm on some thousands of columns, along each axis. */
  private static double bend(
      GriddedModel grid, double spacing, ToDoubleFunction<Material> property) {
    int[] count = {grid.count(0), grid.count(1), grid.count(2)};
    int skip = (int) Math.ceil(Math.sqrt((double) count[0] * count[1] * count[2] / 1e5));
    double largest = 0;
    for (int axis = 0; axis < 3; axis++) {
      double cells = spacing / grid.spacing().get(axis);
      int reach = (int) Math.ceil(Math.min(cells, count[axis]));
      int across = (axis + 1) % 3;
      int over = (axis + 2) % 3;
      for (int line = 0;
          count[axis] > 1
              && line < Math.ceilDiv(count[across], skip) * Math.ceilDiv(count[over], skip);
          line++) {
        int[] at = new int[3];
        at[across] = line % Math.ceilDiv(count[across], skip) * skip;
        at[over] = line / Math.ceilDiv(count[across], skip) * skip;
        double[] logs = new double[count[axis]];
        for (int i = 0; i < logs.length; i++) {
          at[axis] = i;
          logs[i] = StrictMath.log(property.applyAsDouble(grid.sample(at[0], at[1], at[2])));
        }
        for (int i = 0; i < logs.length; i++) {
          double second =
              logs[Math.max(0, i - reach)]
                  + logs[Math.min(logs.length - 1, i + reach)]
                  - 2 * logs[i];
          largest = Math.max(largest, Math.min(1, cells) * Math.abs(second));
        }
      }
    }
    return reflected(StrictMath.exp(largest));
  }

  private static double reflected(double ratio) {
    return (ratio - 1) / (ratio + 1);
  }
}
