package org.stoneley.earth.internal;

/** The material at every position. */
public sealed interface EarthModel permits LayeredModel, GriddedModel {
  Material at(Vec3 position);
}
