package org.stoneley.propagation.internal.sem.points;

import java.util.HashMap;
import java.util.Map;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;
import org.stoneley.base.Vec3;
import org.stoneley.propagation.internal.method.Lattice;
import org.stoneley.propagation.internal.sem.mesh.HexLocator.Spot;

/**
 * A cache of where the points of snapshots' and maps' lattices lie in a spectral-element mesh.
 * Finding them is most of a picture's cost, and each quantity and each frame asks for the same
 * ones.
 */
final class LatticeLocations {
  /** The most points that are kept, at 16 bytes each. */
  private static final long MOST = 1 << 22;

  private final Places places;
  private final CoordinateSystem coordinates;
  private final Map<Lattice, IntFunction<@Nullable Spot>> known = new HashMap<>();
  private long kept;

  LatticeLocations(Places places, CoordinateSystem coordinates) {
    this.places = places;
    this.coordinates = coordinates;
  }

  /** The spot of each point, or null outside the mesh. */
  IntFunction<@Nullable Spot> of(Lattice lattice) {
    if (!known.containsKey(lattice) && kept + lattice.points() > MOST) {
      WalkingLocator walker = new WalkingLocator(places);
      return n -> walker.next(coordinates.position(lattice, n));
    }
    return known.computeIfAbsent(lattice, this::find);
  }

  private IntFunction<@Nullable Spot> find(Lattice lattice) {
    kept += lattice.points();
    int[] elements = new int[(int) lattice.points()];
    float[] at = new float[3 * elements.length];
    WalkingLocator walker = new WalkingLocator(places);
    for (int n = 0; n < elements.length; n++) {
      Spot spot = walker.next(coordinates.position(lattice, n));
      elements[n] = spot == null ? -1 : spot.element();
      for (int d = 0; spot != null && d < 3; d++) {
        at[3 * n + d] = (float) spot.reference().get(d);
      }
    }
    return n ->
        elements[n] < 0
            ? null
            : new Spot(elements[n], new Vec3(at[3 * n], at[3 * n + 1], at[3 * n + 2]), 0);
  }
}
