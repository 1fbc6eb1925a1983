package org.stoneley.propagation.internal.sem.points;

import org.jspecify.annotations.Nullable;
import org.stoneley.base.Vec3;
import org.stoneley.earth.internal.EarthModel;
import org.stoneley.earth.internal.globe.Sphere;
import org.stoneley.earth.internal.planet.Planet;
import org.stoneley.propagation.internal.method.Lattice;

/**
 * How users give places and directions: in a box as they are, and on a globe by latitude and
 * longitude.
 */
public record CoordinateSystem(@Nullable Planet planet) {
  public static CoordinateSystem of(EarthModel model) {
    return new CoordinateSystem(model instanceof Planet globe ? globe : null);
  }

  Vec3 position(Lattice lattice, int point) {
    Vec3 at = lattice.position(point);
    return planet == null ? at : planet.position(at.x(), at.y(), at.z());
  }

  /** North, east or down at a position, for axis 0, 1 or 2. */
  Vec3 direction(int axis, Vec3 position) {
    if (planet == null) {
      return new Vec3(axis == 0 ? 1 : 0, axis == 1 ? 1 : 0, axis == 2 ? 1 : 0);
    }
    return axis == 0
        ? Sphere.north(position)
        : axis == 1 ? Sphere.east(position) : position.unit().times(-1);
  }
}
