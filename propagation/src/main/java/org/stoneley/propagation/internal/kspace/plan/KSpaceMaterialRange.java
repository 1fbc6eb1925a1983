package org.stoneley.propagation.internal.kspace.plan;

import java.util.List;
import org.stoneley.base.Bounds;
import org.stoneley.base.Plane;
import org.stoneley.base.Vec3;
import org.stoneley.earth.internal.EarthModel;
import org.stoneley.earth.internal.GriddedModel;
import org.stoneley.earth.internal.LayeredModel;
import org.stoneley.earth.internal.Material;
import org.stoneley.propagation.internal.averaging.Mean;
import org.stoneley.propagation.internal.method.Roughness;
import org.stoneley.propagation.internal.problem.Problem;

/**
 * The ranges of a model's fluids, and the size of the jumps between them, which bound the spacing
 * and the time step.
 *
 * @param compressibility the range of compressibility, 1/(ρc²)
 * @param nonlinearity the largest B/A
 * @param absorption the range of the power law's coefficient
 * @param lossRate the largest product of that coefficient and the speed, or a bound on it
 */
record KSpaceMaterialRange(
    EarthModel model,
    PropertyRange speed,
    PropertyRange density,
    PropertyRange compressibility,
    double nonlinearity,
    PropertyRange absorption,
    double lossRate) {
  /** How many points of the box {@link #slant} looks at. */
  private static final int PROBES = 20_000;

  private static final Roughness ROUGHNESS =
      new Roughness(1e5, (cell, line) -> (int) Math.ceil(Math.min(cell, line)));

  /**
   * The largest jumps, each as the share of a wave that it would reflect.
   *
   * @param slant the largest sine times cosine of a dip
   */
  record Jumps(double compressibility, double density, double slant) {}

  /** Of a problem's model, or of all the models within its bounds. */
  static KSpaceMaterialRange of(Problem problem) {
    return problem
        .bounds()
        .map(bounds -> of(problem.model(), bounds.corners(true)))
        .orElseGet(() -> of(problem.model()));
  }

  static KSpaceMaterialRange of(EarthModel model) {
    if (model instanceof GriddedModel grid) {
      PropertyRange speed = PropertyRange.of(grid.vp());
      PropertyRange density = PropertyRange.of(grid.density());
      PropertyRange stiffness =
          new PropertyRange(
              density.least() * speed.least() * speed.least(),
              density.most() * speed.most() * speed.most());
      return new KSpaceMaterialRange(
          model,
          speed,
          density,
          stiffness.inverse(),
          grid.nonlinearity().max(),
          PropertyRange.of(grid.absorption()),
          grid.absorption().max() * speed.most());
    }
    return of(model, ((LayeredModel) model).layers());
  }

  private static KSpaceMaterialRange of(EarthModel model, List<Material> layers) {
    return new KSpaceMaterialRange(
        model,
        PropertyRange.of(layers.stream(), Material::vp),
        PropertyRange.of(layers.stream(), Material::density),
        PropertyRange.of(layers.stream(), Mean.P_COMPLIANCE::of),
        PropertyRange.of(layers.stream(), Material::nonlinearity).most(),
        PropertyRange.of(layers.stream(), Material::absorption),
        PropertyRange.of(layers.stream(), fluid -> fluid.absorption() * fluid.vp()).most());
  }

  boolean isUniform() {
    return speed.ratio() == 1 && density.ratio() == 1;
  }

  /**
   * No wave on the grid is faster. A spectral derivative couples every point to every other, so the
   * stiffest point may meet the lightest.
   */
  double boundingSpeed() {
    return Math.sqrt(density.inverse().widened().most() / compressibility.widened().least());
  }

  /** The jumps that a grid of this spacing sees. */
  Jumps jumps(double spacing, Bounds box) {
    if (model instanceof GriddedModel grid) {
      double[] jumps =
          ROUGHNESS.of(grid, spacing, List.of(Mean.P_COMPLIANCE::of, Material::density));
      return new Jumps(
          reflected(StrictMath.exp(jumps[0])),
          reflected(StrictMath.exp(jumps[1])),
          slant(spacing, box));
    }
    double slant =
        ((LayeredModel) model)
            .interfaces().stream()
                .mapToDouble(
                    top -> top instanceof Plane plane ? slant(plane.normal()) : slant(spacing, box))
                .max()
                .orElse(0);
    return new Jumps(reflected(compressibility.ratio()), reflected(density.ratio()), slant);
  }

  /** The mean slant of the changes in density across a cell, each weighted by its square. */
  private double slant(double spacing, Bounds box) {
    double sum = 0;
    double total = 0;
    for (int n = 0; density.ratio() > 1 && n < PROBES; n++) {
      Vec3 centre = box.probe(n);
      double[] changes = new double[3];
      for (int a = 0; a < 3; a++) {
        Vec3 before = box.nearest(Bounds.with(centre, a, centre.get(a) - spacing / 2));
        Vec3 after = box.nearest(Bounds.with(centre, a, centre.get(a) + spacing / 2));
        changes[a] = StrictMath.log(model.at(after).density() / model.at(before).density());
      }
      Vec3 change = Vec3.of(changes);
      if (change.length() > 0) {
        sum += change.dot(change) * slant(change.unit());
        total += change.dot(change);
      }
    }
    return total == 0 ? 0 : sum / total;
  }

  /** The sine times the cosine of the angle from a unit normal to the nearest axis. */
  private static double slant(Vec3 normal) {
    double cosine =
        Math.max(Math.abs(normal.x()), Math.max(Math.abs(normal.y()), Math.abs(normal.z())));
    return cosine * Math.sqrt(Math.max(0, 1 - cosine * cosine));
  }

  private static double reflected(double ratio) {
    return (ratio - 1) / (ratio + 1);
  }
}
