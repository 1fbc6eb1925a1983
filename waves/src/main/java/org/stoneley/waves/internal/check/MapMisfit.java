package org.stoneley.waves.internal.check;

import java.util.List;
import org.stoneley.earth.internal.Vec3;
import org.stoneley.earth.internal.planet.Planet;
import org.stoneley.waves.internal.check.Comparison.Difference;
import org.stoneley.waves.internal.check.Comparison.Level;
import org.stoneley.waves.internal.method.FieldMap;
import org.stoneley.waves.internal.method.Lattice;
import org.stoneley.waves.internal.problem.Maps;
import org.stoneley.waves.internal.problem.Problem;
import org.stoneley.waves.internal.problem.Source;

/**
 * How far the maps of two passes differ on the finer one's lattice: in the 2-norm, and in their
 * largest value. The field of a point source is singular, so the points beside one are left out.
 */
final class MapMisfit {
  /** How far from a source the points are left out, in spacings of the method's first plan. */
  private static final double NEAR_SOURCE = 3;

  private static final int TAPS = 6;

  private MapMisfit() {}

  static List<Difference> between(
      Problem problem, FieldMap coarse, FieldMap fine, double firstSpacing) {
    float[] ours = fine.values();
    float[] theirs =
        interpolated(masked(problem, coarse, NEAR_SOURCE * firstSpacing), fine.lattice());
    double gap = 0;
    double norm = 0;
    double peak = 0;
    double theirPeak = 0;
    for (int n = 0; n < ours.length; n++) {
      double d = (double) theirs[n] - ours[n];
      // NaN marks a place with no value, and spreads to all that is interpolated from it.
      if (!Double.isNaN(d)) {
        gap += d * d;
        norm += (double) ours[n] * ours[n];
        peak = Math.max(peak, ours[n]);
        theirPeak = Math.max(theirPeak, theirs[n]);
      }
    }
    String key = fine.kind().key();
    return List.of(
        new Difference(
            "map-" + key, Comparison.misfit(Math.sqrt(gap), Math.sqrt(norm)), Level.LOUD),
        new Difference(
            "map-" + key + "-largest",
            Comparison.misfit(Math.abs(theirPeak - peak), peak),
            Level.LOUD));
  }

  /** By Lagrange polynomials, along one axis after another. */
  private static float[] interpolated(FieldMap map, Lattice onto) {
    Lattice from = map.lattice();
    float[] values = map.values();
    int inner = 1;
    for (int axis = 0; axis < 3; axis++) {
      int had = from.count(axis);
      int wanted = onto.count(axis);
      int outer = values.length / (inner * had);
      int taps = Math.min(TAPS, had);
      float[] result = new float[Math.multiplyExact(inner * outer, wanted)];
      for (int i = 0; i < wanted; i++) {
        double at = had == 1 ? 0 : index(from, axis, onto.coordinate(axis, i));
        int first = Math.clamp((long) Math.floor(at) + 1 - taps / 2, 0, had - taps);
        for (int t = 0; t < taps; t++) {
          float weight = (float) lagrange(t, taps, at - first);
          for (int o = 0; o < outer; o++) {
            int source = (o * had + first + t) * inner;
            int target = (o * wanted + i) * inner;
            for (int n = 0; n < inner; n++) {
              result[target + n] += weight * values[source + n];
            }
          }
        }
      }
      values = result;
      inner *= wanted;
    }
    return values;
  }

  private static double lagrange(int node, int nodes, double at) {
    double weight = 1;
    for (int other = 0; other < nodes; other++) {
      weight *= other == node ? 1 : (at - other) / (node - other);
    }
    return weight;
  }

  private static double index(Lattice lattice, int axis, double coordinate) {
    return (coordinate - lattice.origin().get(axis)) / lattice.spacing().get(axis);
  }

  /** The map with no value within some metres of a source. */
  private static FieldMap masked(Problem problem, FieldMap map, double reach) {
    Lattice lattice = map.lattice();
    float[] values = map.values().clone();
    for (Source source : problem.sources()) {
      int[] low = new int[3];
      int[] high = {lattice.nx() - 1, lattice.ny() - 1, lattice.nz() - 1};
      for (int axis = 0; axis < 3; axis++) {
        if (high[axis] > 0 && !(problem.model() instanceof Planet)) {
          double at = source.position().get(axis);
          low[axis] = (int) Math.max(0, index(lattice, axis, at - reach));
          high[axis] = (int) Math.min(high[axis], index(lattice, axis, at + reach));
        }
      }
      for (int k = low[2]; k <= high[2]; k++) {
        for (int j = low[1]; j <= high[1]; j++) {
          for (int i = low[0]; i <= high[0]; i++) {
            int n = (k * lattice.ny() + j) * lattice.nx() + i;
            if (!Float.isNaN(values[n])
                && place(problem, map, n).minus(source.position()).length() < reach) {
              values[n] = Float.NaN;
            }
          }
        }
      }
    }
    return new FieldMap(map.kind(), lattice, values);
  }

  private static Vec3 place(Problem problem, FieldMap map, int point) {
    Vec3 at = map.lattice().position(point);
    if (problem.model() instanceof Planet planet) {
      return planet.position(at.x(), at.y(), 0);
    }
    return map.kind() == Maps.Kind.PGV
        ? new Vec3(at.x(), at.y(), problem.domain().surfaceAt(at.x(), at.y()))
        : at;
  }
}
