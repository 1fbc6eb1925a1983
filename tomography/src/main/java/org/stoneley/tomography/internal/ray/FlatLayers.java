package org.stoneley.tomography.internal.ray;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import org.stoneley.earth.internal.model.Wave;

/**
 * One wave's speed in the top of a radial model, after the Earth-flattening transform z = R ln(R /
 * r), v = R v(r) / r. It is cut into segments so thin that the speed is linear in each, and a ray's
 * distance and time there need only square roots.
 *
 * <p>With c = √(1 - p²v²) at each end of a segment of thickness h, a ray of parameter p gains
 *
 * <pre>X = p h (v₁ + v₂) / (c₁ + c₂),   T = (artanh c₁ - artanh c₂) h / (v₂ - v₁)</pre>
 */
final class FlatLayers implements Serializable {
  private static final long serialVersionUID = 1;

  /** The most that the logarithm of speed changes in a segment. Times are then right to 1e-5. */
  private static final double STEP = 0.01;

  /** In km. No first arrival within the reach of {@link LocalRays} turns deeper. */
  private static final double DEEPEST = 500;

  /** The tables grow as the square of the segments. */
  private static final int MOST_SEGMENTS = 700;

  /** A ray's distance in km and its time in s, summed over parts of its path. */
  static final class Sum {
    double distance;
    double time;

    Sum cleared() {
      distance = 0;
      time = 0;
      return this;
    }
  }

  final int count;

  /** The flattened depth of each segment's top, and of the last one's bottom. */
  final double[] depths;

  /** The speed at the top of segment j is at 2j, and that at its bottom at 2j + 1. */
  final double[] speeds;

  /** The stratum of the {@link Reference} that each segment is in. */
  final int[] strata;

  /** The greatest speed above each segment's top, and in all of them. */
  final double[] fastestAbove;

  /**
   * For the ray that is level at each of the {@link #speeds}: its distance and its time from the
   * top of the model to the top of each segment, and last to its own depth.
   */
  private final double[][] distances;

  private final double[][] times;

  /** It has no segments if the wave does not reach the surface, or if it would need too many. */
  FlatLayers(Reference reference, double radius, Wave wave) {
    List<double[]> segments = new ArrayList<>();
    for (int stratum = reference.strataZones().layers() - 1;
        stratum >= reference.strataZones().mantle() && reference.shells(stratum, wave) != null;
        stratum--) {
      List<PowerLawShells.Level> nodes =
          Objects.requireNonNull(reference.shells(stratum, wave)).nodes();
      for (int i = 1;
          i < nodes.size()
              && radius - nodes.get(i - 1).radius() < DEEPEST
              && nodes.get(i).radius() > radius / 2;
          i++) {
        cut(nodes.get(i - 1), nodes.get(i), radius, stratum, segments);
      }
    }
    count = segments.size() > MOST_SEGMENTS ? 0 : segments.size();
    depths = new double[count + 1];
    speeds = new double[2 * count];
    strata = new int[count];
    fastestAbove = new double[count + 1];
    for (int j = 0; j < count; j++) {
      System.arraycopy(segments.get(j), 0, depths, j, 2);
      System.arraycopy(segments.get(j), 2, speeds, 2 * j, 2);
      strata[j] = (int) segments.get(j)[4];
      fastestAbove[j + 1] = Math.max(fastestAbove[j], Math.max(speeds[2 * j], speeds[2 * j + 1]));
    }
    distances = new double[2 * count][];
    times = new double[2 * count][];
    for (int node = 0; node < speeds.length; node++) {
      tabulate(node);
    }
  }

  /** Adds a shell's segments: their top, bottom, speeds there, and stratum. */
  private static void cut(
      PowerLawShells.Level top,
      PowerLawShells.Level bottom,
      double radius,
      int stratum,
      List<double[]> segments) {
    double from = radius * Math.log(radius / top.radius());
    double thickness = radius * Math.log(radius / bottom.radius()) - from;
    double rise = Math.log(top.eta() / bottom.eta());
    int parts = (int) Math.ceil(Math.abs(rise) / STEP + 1e-9);
    for (int k = 0; k < parts; k++) {
      segments.add(
          new double[] {
            from + thickness * k / parts,
            from + thickness * (k + 1) / parts,
            radius / top.eta() * Math.exp(rise * k / parts),
            radius / top.eta() * Math.exp(rise * (k + 1) / parts),
            stratum
          });
    }
  }

  private void tabulate(int node) {
    int last = (node + 1) / 2;
    distances[node] = new double[last + 1];
    times[node] = new double[last + 1];
    Sum sum = new Sum();
    for (int j = 0; j < last; j++) {
      cross(1 / speeds[node], speeds[2 * j], speeds[2 * j + 1], depths[j + 1] - depths[j], 1, sum);
      distances[node][j + 1] = sum.distance;
      times[node][j + 1] = sum.time;
    }
  }

  /** The segment that holds a depth. A boundary belongs to the one below. */
  int segment(double depth) {
    int found = Arrays.binarySearch(depths, depth);
    return found >= 0 ? found : -found - 2;
  }

  double speed(int segment, double depth) {
    double part = (depth - depths[segment]) / (depths[segment + 1] - depths[segment]);
    return speeds[2 * segment] + part * (speeds[2 * segment + 1] - speeds[2 * segment]);
  }

  /** Adds the path from a depth in a segment down to a node, by the ray that is level there. */
  void addDownTo(int node, int segment, double depth, double speed, Sum sum) {
    int last = (node + 1) / 2;
    cross(1 / speeds[node], speed, speeds[2 * segment + 1], depths[segment + 1] - depth, 1, sum);
    sum.distance += distances[node][last] - distances[node][segment + 1];
    sum.time += times[node][last] - times[node][segment + 1];
  }

  /** Adds so many passes between two depths, or from the upper one to where the ray turns. */
  void add(double p, int segment, double from, double to, int passes, Sum sum) {
    double top = from;
    double speed = speed(segment, from);
    for (int j = segment; top < to; j++) {
      double bottom = to < depths[j + 1] ? to : depths[j + 1];
      speed = j == segment ? speed : speeds[2 * j];
      cross(
          p,
          speed,
          bottom < depths[j + 1] ? speed(j, bottom) : speeds[2 * j + 1],
          bottom - top,
          passes,
          sum);
      top = bottom;
    }
  }

  /** A ray that cannot reach the lower speed's depth stops where it turns. */
  private static void cross(
      double p, double upper, double lower, double thickness, int passes, Sum sum) {
    double v2 = lower;
    double h = thickness;
    if (p * lower > 1 + 1e-14) {
      v2 = 1 / p;
      h *= Math.max(0, v2 - upper) / Math.max(lower - upper, Double.MIN_NORMAL);
      h = Math.min(h, thickness);
    }
    double c1 = cosine(p, upper);
    double c2 = cosine(p, v2);
    if (c1 + c2 == 0) {
      return;
    }
    double squares = upper * upper + v2 * v2 * c1 * c1;
    double shared = (upper + v2) / ((c1 + c2) * squares);
    // The difference of the two artanh is artanh(y), and y is small.
    double perSpeed = shared * (1 + c1 * c2);
    double y = (v2 - upper) * perSpeed;
    sum.distance += passes * p * h * shared * squares;
    sum.time +=
        passes * h * perSpeed * (1 + y * y * (1.0 / 3 + y * y * (1.0 / 5 + y * y * (1.0 / 7))));
  }

  /** Of the ray's angle from the vertical. */
  static double cosine(double p, double speed) {
    return p * speed < 1 ? Math.sqrt((1 - p * speed) * (1 + p * speed)) : 0;
  }
}
