package org.stoneley.propagation.internal.check;

import java.util.List;
import org.stoneley.base.Vec3;
import org.stoneley.earth.internal.planet.Planet;
import org.stoneley.propagation.Source;
import org.stoneley.propagation.internal.check.Comparison.Difference;
import org.stoneley.propagation.internal.check.Comparison.Level;
import org.stoneley.propagation.internal.method.FieldMap;
import org.stoneley.propagation.internal.method.Lattice;
import org.stoneley.propagation.internal.method.MapPeak;
import org.stoneley.propagation.internal.problem.Maps;
import org.stoneley.propagation.internal.problem.Problem;
import org.stoneley.propagation.internal.signal.Series;

/**
 * How far the maps of two passes differ: in the 2-norm, and in their largest value.
 *
 * <p>An amplitude varies twice as fast as its wave, so the coarser map cannot be interpolated to
 * within the tolerance. The finer one is, at the coarser one's points. The field of a point source
 * is singular, so the points beside one are left out.
 */
final class MapMisfit {
  /** How far from a source the points are left out, in spacings of the method's first plan. */
  private static final double NEAR_SOURCE = 3;

  private static final int TAPS = 8;

  /** In spacings: how far rounding may put a point outside a lattice with the same bounds. */
  private static final double ON_EDGE = 1e-6;

  private MapMisfit() {}

  static List<Difference> between(
      Problem problem, FieldMap coarse, FieldMap fine, double firstSpacing) {
    // A small map may lie wholly beside a source. It is then judged nearer, and at last everywhere.
    double reach = NEAR_SOURCE * firstSpacing;
    List<Difference> found = beyond(reach, problem, coarse, fine);
    while (found.isEmpty() && reach > 0) {
      reach = reach > firstSpacing ? reach / 2 : 0;
      found = beyond(reach, problem, coarse, fine);
    }
    return found;
  }

  /** Over the points that are so many metres from every source. It is empty if there are none. */
  private static List<Difference> beyond(
      double reach, Problem problem, FieldMap coarse, FieldMap fine) {
    FieldMap fineApart = masked(problem, fine, reach);
    float[] ours = interpolated(fineApart, coarse.lattice());
    float[] theirs = masked(problem, coarse, reach).values();
    int compared = 0;
    double gap = 0;
    double norm = 0;
    double peak = 0;
    double theirPeak = 0;
    for (int n = 0; n < ours.length; n++) {
      double d = (double) theirs[n] - ours[n];
      // NaN marks a place with no value, and spreads to all that is interpolated from it.
      if (!Double.isNaN(d)) {
        compared++;
        gap += d * d;
        norm += (double) ours[n] * ours[n];
        peak = Math.max(peak, ours[n]);
        theirPeak = Math.max(theirPeak, theirs[n]);
      }
    }
    if (compared == 0) {
      return List.of();
    }
    // Unless it lies at a source, the largest value is the one that a run reports.
    if (!Float.isNaN(fineApart.values()[MapPeak.highestPoint(fine)])
        && !Float.isNaN(theirs[MapPeak.highestPoint(coarse)])) {
      peak = MapPeak.of(fine).value();
      theirPeak = MapPeak.of(coarse).value();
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

  /**
   * By Lagrange polynomials through the squares, which have no kink at a node of the field. They
   * shorten towards an edge, and beyond it there is no value.
   */
  private static float[] interpolated(FieldMap map, Lattice onto) {
    Lattice from = map.lattice();
    float[] values = map.values().clone();
    // In units of the largest, so that no square leaves the range of a float.
    float unit = Math.max(values[MapPeak.highestPoint(map)], Float.MIN_NORMAL);
    for (int n = 0; n < values.length; n++) {
      values[n] = (values[n] / unit) * (values[n] / unit);
    }
    int inner = 1;
    for (int axis = 0; axis < 3; axis++) {
      int had = from.count(axis);
      int wanted = onto.count(axis);
      int outer = values.length / (inner * had);
      float[] result = new float[Math.multiplyExact(inner * outer, wanted)];
      for (int i = 0; i < wanted; i++) {
        double at = had == 1 ? 0 : index(from, axis, onto.coordinate(axis, i));
        int cell = Math.clamp((long) Math.floor(at), 0, Math.max(0, had - 2));
        int taps = Math.clamp(2L * Math.min(cell + 1, had - 1 - cell), 1, TAPS);
        int first = cell - (taps - 1) / 2;
        boolean inside = at > -ON_EDGE && at < had - 1 + ON_EDGE;
        double[] weights = Series.lagrange(at - first, taps);
        for (int t = 0; t < taps; t++) {
          float weight = inside ? (float) weights[t] : Float.NaN;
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
    for (int n = 0; n < values.length; n++) {
      values[n] = unit * (float) Math.sqrt(Math.max(0, values[n]));
    }
    return values;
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
