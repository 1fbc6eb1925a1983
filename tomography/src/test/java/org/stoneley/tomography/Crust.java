package org.stoneley.tomography;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.DoubleStream;
import org.stoneley.base.Vec3;
import org.stoneley.earth.internal.globe.Sphere;
import org.stoneley.tomography.internal.ray.TracedRay;

/**
 * A table of depth, vp and vs, and times in it that owe nothing to Stoneley's rays.
 *
 * @param moho the row under which the mantle starts
 */
record Crust(List<double[]> rows, int moho) {
  private static final double RADIUS = 6371;

  /**
   * Slow zones, falling speeds, ramps and layers down to 10 m, over a mantle that may have a lid.
   */
  static Crust random(Random random) {
    List<double[]> rows = new ArrayList<>();
    double moho = random.nextDouble(8, 55);
    double depth = 0;
    double vp = random.nextDouble(2, 6);
    add(rows, 0, vp, random.nextDouble(1.65, 2.2));
    while (depth < moho) {
      double ratio = rows.getLast()[1] / rows.getLast()[2];
      depth += random.nextInt(4) == 0 ? thin(random) : random.nextDouble(1, 14);
      vp = Math.min(7.4, vp * (random.nextInt(3) == 0 ? 1 : random.nextDouble(0.88, 1.15)));
      add(rows, depth, vp, ratio);
      if (depth < moho && random.nextInt(5) > 0) {
        depth += random.nextBoolean() ? thin(random) : 0;
        vp = Math.clamp(vp * random.nextDouble(0.78, 1.4), 2, 7.4);
        add(rows, depth, vp, random.nextDouble(1.65, 1.9));
      }
    }
    int last = rows.size() - 1;
    depth += random.nextInt(3) == 0 ? thin(random) : 0;
    add(rows, depth, random.nextDouble(7.7, 8.3), random.nextDouble(1.72, 1.8));
    add(
        rows,
        random.nextDouble(90, 160),
        random.nextDouble(7.7, 8.3),
        random.nextDouble(1.76, 1.86));
    add(rows, 210, 8.35, 1.83);
    add(rows, 410, 9.03, 1.85);
    return new Crust(rows, last);
  }

  private static double thin(Random random) {
    return 0.01 * Math.pow(100, random.nextDouble());
  }

  private static void add(List<double[]> rows, double depth, double vp, double ratio) {
    rows.add(
        new double[] {
          Math.rint(1e3 * depth) / 1e3, Math.rint(1e3 * vp) / 1e3, Math.rint(1e3 * vp / ratio) / 1e3
        });
  }

  /** A whole Earth in TauP's form. */
  String nd() {
    List<String> lines =
        rows.stream()
            .map(row -> String.format(Locale.ROOT, "%.3f %.3f %.3f 3", row[0], row[1], row[2]))
            .collect(Collectors.toCollection(ArrayList::new));
    if (rows.get(moho)[0] == rows.get(moho + 1)[0]) {
      lines.add(moho + 1, "mantle");
    }
    return String.join("\n", lines)
        + "\n2891 13.7 7.3 5\nouter-core\n2891 8 0 10\n5150 10.3 0 12\ninner-core\n5150 11 3.5 13\n6371 11.3 3.7 13\n";
  }

  /** The speed in a column of the table, which is 1 for P and 2 for S. */
  double speed(int column, double depth) {
    int i = 1;
    while (i < rows.size() - 1 && rows.get(i)[0] <= depth) {
      i++;
    }
    double[] above = rows.get(i - 1);
    double[] below = rows.get(i);
    return above[column]
        + (below[column] - above[column])
            * Math.clamp((depth - above[0]) / (below[0] - above[0]), 0, 1);
  }

  /**
   * The table's slowness, summed along lines through a ray's points. Each line is straight or keeps
   * to an even slope, whichever is quicker. Models hold radii to half a metre, so the speed is the
   * greatest within that.
   */
  double along(TracedRay ray, int column) {
    int steps = 50;
    double time = 0;
    for (int i = 1; i < ray.pointCount(); i++) {
      Vec3 a = ray.point(i - 1);
      Vec3 b = ray.point(i);
      double slope =
          Math.hypot(Sphere.angle(a, b) * (a.length() + b.length()) / 2, b.length() - a.length());
      double straight = 0;
      double even = 0;
      for (int step = 0; step < steps; step++) {
        double f = (step + 0.5) / steps;
        straight += a.minus(b).length() / fastestNear(column, a.plus(b.minus(a).times(f)).length());
        even += slope / fastestNear(column, a.length() + f * (b.length() - a.length()));
      }
      time += Math.min(straight, even) / steps;
    }
    return time;
  }

  private double fastestNear(int column, double radius) {
    double depth = RADIUS - radius;
    double fastest = Math.max(speed(column, depth - 5e-4), speed(column, depth + 5e-4));
    for (double[] row : rows) {
      fastest = Math.abs(row[0] - depth) < 5e-4 ? Math.max(fastest, row[column]) : fastest;
    }
    return fastest;
  }

  /**
   * The least time over all paths, by brute force: the Earth is flattened and cut into thin uniform
   * slices, and the direct wave is compared with a head wave along every face of every slice.
   */
  double leastTime(int column, double depth, double otherDepth, double angle) {
    double upper = Math.min(depth, otherDepth);
    double lower = Math.max(depth, otherDepth);
    List<double[]> slices = new ArrayList<>();
    double[] cuts =
        DoubleStream.concat(rows.stream().mapToDouble(row -> row[0]), DoubleStream.of(upper, lower))
            .sorted()
            .distinct()
            .toArray();
    for (int i = 1; i < cuts.length; i++) {
      double top = cuts[i - 1] + 1e-9;
      double bottom = cuts[i] - 1e-9;
      double change =
          Math.abs(speed(column, bottom) / speed(column, top) - 1) + (bottom - top) / RADIUS;
      int count = 1 + (int) (change / (bottom - top > 1 ? 5e-4 : 5e-3));
      for (int k = 0; k <= 2 * count; k++) {
        double at = top + (bottom - top) * k / (2 * count);
        double stretch = RADIUS / (RADIUS - at);
        // Depth, thickness and slowness. Every other slice is a face, with no thickness.
        slices.add(
            new double[] {
              at, k % 2 * stretch * (bottom - top) / count, 1 / (stretch * speed(column, at))
            });
      }
    }
    double x = angle * RADIUS;
    List<double[]> between = slices.stream().filter(s -> s[0] > upper && s[0] < lower).toList();
    double widest = between.stream().mapToDouble(s -> s[2]).min().orElse(1 / speed(column, lower));
    double low = 0;
    double high = widest;
    for (int step = 0; step < 50; step++) {
      double p = (low + high) / 2;
      if (between.stream().mapToDouble(s -> s[1] * p / Math.sqrt(s[2] * s[2] - p * p)).sum() < x) {
        low = p;
      } else {
        high = p;
      }
    }
    double least = low * x + delay(between, low);
    for (List<double[]> beyond :
        List.of(
            slices.stream().filter(s -> s[0] > lower).toList(),
            slices.stream().filter(s -> s[0] < upper).toList().reversed())) {
      double passed = widest;
      for (int k = 0; k < beyond.size(); k++) {
        double p = beyond.get(k)[2];
        if (p < passed
            && p * x < least
            && offset(between, p) + 2 * offset(beyond.subList(0, k), p) <= x) {
          least = Math.min(least, p * x + delay(between, p) + 2 * delay(beyond.subList(0, k), p));
        }
        passed = Math.min(passed, p);
      }
    }
    return least;
  }

  private static double delay(List<double[]> slices, double p) {
    return slices.stream().mapToDouble(s -> s[1] * Math.sqrt(s[2] * s[2] - p * p)).sum();
  }

  private static double offset(List<double[]> slices, double p) {
    return slices.stream().mapToDouble(s -> s[1] * p / Math.sqrt(s[2] * s[2] - p * p)).sum();
  }
}
