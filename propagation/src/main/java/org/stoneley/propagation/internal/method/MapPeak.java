package org.stoneley.propagation.internal.method;

import java.util.Arrays;
import java.util.Comparator;
import java.util.stream.IntStream;
import org.stoneley.base.Vec3;
import org.stoneley.propagation.internal.signal.Series;

/**
 * The largest value of a map and its place, which may lie between the map's points.
 *
 * <p>An amplitude has a kink at each node of the field, and its square has none. So the square is
 * interpolated, by a polynomial about each of the highest local maxima. The polynomial is shorter
 * near the map's edge, and near a point with no value.
 */
public record MapPeak(double value, Vec3 place) {
  /** The most points that the polynomial takes on each side. */
  private static final int RADIUS = 8;

  /** A local maximum may hide the highest peak if it is over this share of the largest value. */
  private static final double RIVAL = 0.7;

  private static final int MOST_RIVALS = 16;

  /** In spacings: how closely the place is sought. */
  private static final double PRECISION = 1.0 / 128;

  public static MapPeak of(FieldMap map) {
    float[] values = map.values();
    int highest = highestPoint(map);
    return IntStream.range(0, values.length)
        .filter(n -> values[n] > RIVAL * values[highest] && isLocalMaximum(map, n))
        .boxed()
        .sorted(Comparator.comparingDouble(n -> -values[n]))
        .limit(MOST_RIVALS)
        .map(n -> near(map, n))
        .max(Comparator.comparingDouble(MapPeak::value))
        .orElse(new MapPeak(values[highest], map.lattice().position(highest)));
  }

  /** NaN marks a place where there is no value, and is never the largest. */
  public static int highestPoint(FieldMap map) {
    float[] values = map.values();
    int peak = 0;
    for (int n = 1; n < values.length; n++) {
      peak = values[n] > values[peak] || Float.isNaN(values[peak]) ? n : peak;
    }
    return peak;
  }

  private static boolean isLocalMaximum(FieldMap map, int point) {
    Lattice lattice = map.lattice();
    float[] values = map.values();
    int[] at = lattice.indices(point);
    for (int axis = 0, stride = 1; axis < 3; stride *= lattice.count(axis++)) {
      if ((at[axis] > 0 && values[point - stride] > values[point])
          || (at[axis] + 1 < lattice.count(axis) && values[point + stride] > values[point])) {
        return false;
      }
    }
    return true;
  }

  /** Climbs along one axis after another, in ever shorter steps, to within a spacing of a point. */
  private static MapPeak near(FieldMap map, int point) {
    Lattice lattice = map.lattice();
    int[] at = lattice.indices(point);
    int[] radii = new int[3];
    double[] offset = new double[3];
    double best = Double.NaN;
    for (int radius = RADIUS; Double.isNaN(best); radius--) {
      int most = radius;
      Arrays.setAll(radii, a -> Math.min(most, Math.min(at[a], lattice.count(a) - 1 - at[a])));
      best = square(map, point, radii, offset);
    }
    for (double step = 0.5; step >= PRECISION; step /= 2) {
      for (int move = 0; move < 12; move++) {
        int axis = move / 2 % 3;
        double[] moved = offset.clone();
        moved[axis] += move % 2 == 0 ? step : -step;
        double value =
            radii[axis] == 0 || Math.abs(moved[axis]) > 1 ? 0 : square(map, point, radii, moved);
        if (value > best) {
          best = value;
          offset = moved;
        }
      }
    }
    Vec3 spacing = lattice.spacing();
    Vec3 shift =
        new Vec3(offset[0] * spacing.x(), offset[1] * spacing.y(), offset[2] * spacing.z());
    return new MapPeak(Math.sqrt(best), lattice.position(point).plus(shift));
  }

  private static double square(FieldMap map, int point, int[] radii, double[] offset) {
    double[][] weights = new double[3][];
    Arrays.setAll(
        weights, axis -> Series.lagrange(radii[axis] + offset[axis], 2 * radii[axis] + 1));
    Lattice lattice = map.lattice();
    double sum = 0;
    for (int k = 0; k < weights[2].length; k++) {
      for (int j = 0; j < weights[1].length; j++) {
        int row = point + ((k - radii[2]) * lattice.ny() + j - radii[1]) * lattice.nx() - radii[0];
        for (int i = 0; i < weights[0].length; i++) {
          double value = map.values()[row + i];
          sum += weights[0][i] * weights[1][j] * weights[2][k] * value * value;
        }
      }
    }
    return sum;
  }
}
