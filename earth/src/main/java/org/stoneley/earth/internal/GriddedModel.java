package org.stoneley.earth.internal;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import java.util.function.ToDoubleFunction;
import org.jspecify.annotations.Nullable;

/**
 * Properties sampled on one regular grid, and trilinear between the samples.
 *
 * @param fabric transverse isotropy, if there is any; vp and vs are then the speeds along its axis
 */
public record GriddedModel(
    Vec3 origin,
    Vec3 spacing,
    Samples vp,
    Samples vs,
    Samples density,
    Samples qp,
    Samples qs,
    Samples nonlinearity,
    Samples absorption,
    @Nullable Fabric fabric)
    implements EarthModel {

  /** Thomsen's parameters, and the axis as {@link Anisotropy#tilted} takes it. */
  public record Fabric(Samples epsilon, Samples delta, Samples gamma, Samples tilt, Samples azimuth)
      implements Serializable {}

  /** An isotropic, linear model. */
  public GriddedModel(
      Vec3 origin, Vec3 spacing, Samples vp, Samples vs, Samples density, Samples qp, Samples qs) {
    this(origin, spacing, vp, vs, density, qp, qs, Samples.constant(0), Samples.constant(0), null);
  }

  /** Every property, in the order of the components. */
  public List<Samples> properties() {
    List<Samples> all = new ArrayList<>(List.of(vp, vs, density, qp, qs, nonlinearity, absorption));
    if (fabric != null) {
      all.addAll(List.of(fabric.epsilon, fabric.delta, fabric.gamma, fabric.tilt, fabric.azimuth));
    }
    return all;
  }

  /** The number of samples along axis 0, 1 or 2 in the properties that vary along it, or 1. */
  public int count(int axis) {
    return properties().stream().mapToInt(p -> p.count(axis)).max().orElseThrow();
  }

  public Material sample(int i, int j, int k) {
    return material(p -> p.get(i, j, k));
  }

  /** The same model, which need be right only from the first to the last samples on each axis. */
  public GriddedModel near(int[] first, int[] last) {
    return new GriddedModel(
        origin,
        spacing,
        vp.near(first, last),
        vs.near(first, last),
        density.near(first, last),
        qp.near(first, last),
        qs.near(first, last),
        nonlinearity.near(first, last),
        absorption.near(first, last),
        fabric);
  }

  public Vec3 position(int i, int j, int k) {
    return origin.plus(new Vec3(i * spacing.x(), j * spacing.y(), k * spacing.z()));
  }

  @Override
  public Material at(Vec3 position) {
    double u = (position.x() - origin.x()) / spacing.x();
    double v = (position.y() - origin.y()) / spacing.y();
    double w = (position.z() - origin.z()) / spacing.z();
    return material(p -> p.at(u, v, w));
  }

  private Material material(ToDoubleFunction<Samples> value) {
    Material m =
        new Material(
            value.applyAsDouble(vp),
            value.applyAsDouble(vs),
            value.applyAsDouble(density),
            value.applyAsDouble(qp),
            value.applyAsDouble(qs),
            null,
            value.applyAsDouble(nonlinearity),
            value.applyAsDouble(absorption));
    if (fabric == null || m.isFluid()) {
      return m;
    }
    Anisotropy upright =
        Anisotropy.thomsen(
            m.density(),
            m.vp(),
            m.vs(),
            value.applyAsDouble(fabric.epsilon),
            value.applyAsDouble(fabric.delta),
            value.applyAsDouble(fabric.gamma));
    return Material.anisotropic(
        upright.tilted(value.applyAsDouble(fabric.tilt), value.applyAsDouble(fabric.azimuth)),
        m.density(),
        m.qp(),
        m.qs());
  }
}
