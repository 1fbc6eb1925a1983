package org.stoneley.earth.internal;

import java.io.Serializable;
import org.stoneley.base.Vec3;

/** The material at every position. */
public sealed interface EarthModel extends Serializable
    permits LayeredModel, GriddedModel, MeshModel, GlobeModel {
  Material at(Vec3 position);
}
