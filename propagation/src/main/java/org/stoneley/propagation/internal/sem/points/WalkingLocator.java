package org.stoneley.propagation.internal.sem.points;

import org.jspecify.annotations.Nullable;
import org.stoneley.base.Vec3;
import org.stoneley.propagation.internal.sem.mesh.HexLocator.Spot;
import org.stoneley.propagation.internal.sem.mesh.HexMesh;
import org.stoneley.propagation.internal.sem.mesh.Jacobian;

/**
 * Finds the spectral elements that hold positions which follow each other closely, as a snapshot's
 * do. Most lie in the element of the one before, and a few corrections of its reference coordinates
 * with one fixed Jacobian then replace a search.
 */
final class WalkingLocator {
  private static final int CORRECTIONS = 8;

  /** In reference coordinates. */
  private static final double PRECISION = 1e-6;

  private final Places places;
  private final HexMesh mesh;
  private final Vec3[] gradients = new Vec3[3];
  private @Nullable Spot last;

  WalkingLocator(Places places) {
    this.places = places;
    mesh = places.mesh();
  }

  /** The spot of a position inside the mesh, or null. */
  @Nullable Spot next(Vec3 position) {
    Spot spot = last == null ? null : beside(last, position);
    if (spot == null) {
      spot = places.inside(position);
      if (spot != null) {
        Jacobian jacobian = mesh.frame(spot.element(), spot.reference());
        for (int axis = 0; axis < 3; axis++) {
          gradients[axis] = jacobian.gradient(axis);
        }
      }
    }
    last = spot;
    return spot;
  }

  private @Nullable Spot beside(Spot known, Vec3 position) {
    Vec3 from = known.reference();
    Vec3 at = from;
    for (int n = 0; n < CORRECTIONS; n++) {
      Vec3 miss = position.minus(mesh.position(known.element(), at));
      Vec3 move = new Vec3(gradients[0].dot(miss), gradients[1].dot(miss), gradients[2].dot(miss));
      at = at.plus(move);
      if (!(stays(from.x(), at.x()) && stays(from.y(), at.y()) && stays(from.z(), at.z()))) {
        return null;
      }
      if (move.dot(move) < PRECISION * PRECISION) {
        return new Spot(known.element(), at, 0);
      }
    }
    return null;
  }

  /** A search says whose a face is, so only a trail that already runs along one may keep to it. */
  private static boolean stays(double from, double to) {
    return Math.abs(to) < 1 - PRECISION
        || (Math.abs(to) < 1 + PRECISION && Math.abs(to - from) < PRECISION);
  }
}
