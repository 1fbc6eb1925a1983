package org.stoneley.earth.internal;

import java.util.stream.Stream;

/** Properties sampled on one regular grid, and trilinear between the samples. */
public record GriddedModel(
    Vec3 origin, Vec3 spacing, Samples vp, Samples vs, Samples density, Samples qp, Samples qs)
    implements EarthModel {

  /** The number of samples along axis 0, 1 or 2 in the properties that vary along it, or 1. */
  public int count(int axis) {
    return Stream.of(vp, vs, density, qp, qs).mapToInt(p -> p.count(axis)).max().orElseThrow();
  }

  public Material sample(int i, int j, int k) {
    return new Material(
        vp.get(i, j, k), vs.get(i, j, k), density.get(i, j, k), qp.get(i, j, k), qs.get(i, j, k));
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
        qs.near(first, last));
  }

  public Vec3 position(int i, int j, int k) {
    return origin.plus(new Vec3(i * spacing.x(), j * spacing.y(), k * spacing.z()));
  }

  @Override
  public Material at(Vec3 position) {
    double u = (position.x() - origin.x()) / spacing.x();
    double v = (position.y() - origin.y()) / spacing.y();
    double w = (position.z() - origin.z()) / spacing.z();
    return new Material(
        vp.at(u, v, w), vs.at(u, v, w), density.at(u, v, w), qp.at(u, v, w), qs.at(u, v, w));
  }
}
