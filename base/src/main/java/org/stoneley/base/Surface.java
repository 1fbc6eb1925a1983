package org.stoneley.base;

import java.io.Serializable;

/**
 * An interface or the ground: one depth under each place.
 *
 * {@snippet :
 * List<Surface> tops = List.of(Plane.atDepth(120), Plane.through(point, normal));
 * }
 */
public sealed interface Surface extends Serializable permits Plane, Polyline, SplineSurface {
  /** The surface's z straight above or below a position. */
  double depthAt(Vec3 position);

  /** Whether a position lies above the surface. One that lies on it does not. */
  boolean isBelow(Vec3 position);

  boolean isHorizontal();
}
