package org.stoneley.earth.internal;

/** Properties sampled on one regular grid, and trilinear between the samples. */
public record GriddedModel(
    Vec3 origin, Vec3 spacing, Samples vp, Samples vs, Samples density, Samples qp, Samples qs)
    implements EarthModel {

  @Override
  public Material at(Vec3 position) {
    double u = (position.x() - origin.x()) / spacing.x();
    double v = (position.y() - origin.y()) / spacing.y();
    double w = (position.z() - origin.z()) / spacing.z();
    return new Material(
        vp.at(u, v, w), vs.at(u, v, w), density.at(u, v, w), qp.at(u, v, w), qs.at(u, v, w));
  }
}
