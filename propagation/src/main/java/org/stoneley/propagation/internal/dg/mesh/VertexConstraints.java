package org.stoneley.propagation.internal.dg.mesh;

import java.util.BitSet;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.function.ToDoubleFunction;
import org.stoneley.base.Bounds;
import org.stoneley.base.Vec3;

/**
 * Where the mesher may move a vertex: one that lies on an interface, or on a plane between two
 * slabs of the PML, must stay on it.
 */
final class VertexConstraints {
  private static final BitSet NONE = new BitSet();

  private final MutableTetMesh draft;
  private final Slabs slabs;
  private final Map<Integer, BitSet> surfaces = new HashMap<>();

  VertexConstraints(MutableTetMesh draft, Slabs slabs) {
    this.draft = draft;
    this.slabs = slabs;
  }

  void bind(int point, int surface) {
    surfaces.computeIfAbsent(point, _ -> new BitSet()).set(surface);
  }

  boolean isOn(int point, int surface) {
    return of(point).get(surface);
  }

  /** Binds a new point on an edge to what both ends lie on. */
  void between(int point, int a, int b) {
    of(a).stream().filter(of(b)::get).forEach(surface -> bind(point, surface));
  }

  /** Whether a point may slide along its edge to another. */
  boolean allows(int point, int other) {
    Vec3 from = draft.points.get(point);
    Vec3 along = draft.points.get(other).minus(from).unit();
    for (int axis = 0; axis < 3; axis++) {
      if (slabs.holds(from, axis) && Math.abs(along.get(axis)) > 1e-9) {
        return false;
      }
    }
    return of(point).stream().allMatch(of(other)::get);
  }

  /**
   * Where a point meets an interface by the shortest way that it may take, if it is on no other.
   */
  Optional<Vec3> projection(int point, ToDoubleFunction<Vec3> below) {
    Vec3 place = draft.points.get(point);
    double nudge = 1e-6 * slabs.box().size(2);
    double[] slope = new double[3];
    for (int axis = 0; axis < 3; axis++) {
      if (!slabs.holds(place, axis)) {
        Vec3 near = Bounds.with(place, axis, place.get(axis) + nudge);
        slope[axis] = (below.applyAsDouble(near) - below.applyAsDouble(place)) / nudge;
      }
    }
    Vec3 way = Vec3.of(slope);
    if (!of(point).isEmpty() || way.length() < 0.1) {
      return Optional.empty();
    }
    for (int pass = 0; pass < 4; pass++) {
      place = place.minus(way.times(below.applyAsDouble(place) / way.dot(way)));
    }
    return Optional.of(place);
  }

  private BitSet of(int point) {
    return surfaces.getOrDefault(point, NONE);
  }
}
