package org.stoneley.propagation.internal.fd.medium;

import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Set;
import org.stoneley.base.Vec3;
import org.stoneley.earth.internal.GriddedModel;
import org.stoneley.earth.internal.Material;
import org.stoneley.propagation.internal.averaging.Mean;

/**
 * The size and the dip of the jumps that cells of some size see in a gridded model. Level jumps and
 * those between fluid and solid are left out, since they are met by other means.
 *
 * <p>Second differences of the logarithms find jumps, so that a steady gradient does not count.
 * Lines along an axis cross a surface as often as its normal points along them, so the sums along
 * the three axes give the mean normal, even of a staircase.
 *
 * @param normal with no negative component, or zero if there is no jump
 */
record GridJumps(Contrast largest, Vec3 normal) {
  /** About how many samples to look at, on whole lines. This many meet any sheet-like feature. */
  private static final double SAMPLES = 1e5;

  private static final List<Mean> PROPERTIES =
      List.of(Mean.DENSITY, Mean.P_COMPLIANCE, Mean.RIGIDITY);

  /** Measures a model, less the level jumps just above these samples. */
  static GridJumps of(GriddedModel model, double spacing, Set<Integer> level) {
    int[] count = {model.count(0), model.count(1), model.count(2)};
    int skip = (int) Math.ceil(Math.sqrt((double) count[0] * count[1] * count[2] / SAMPLES));
    double[] largest = new double[PROPERTIES.size()];
    double[] perMetre = new double[3];
    for (int axis = 0; axis < 3; axis++) {
      double cells = spacing / model.spacing().get(axis);
      int stride = Math.clamp(Math.round(cells), 1, Math.max(1, count[axis] / 2));
      int u = (axis + 1) % 3;
      int v = (axis + 2) % 3;
      int[] at = new int[3];
      double length = 0;
      for (at[u] = 0; count[axis] > 1 && at[u] < count[u]; at[u] += skip) {
        for (at[v] = 0; at[v] < count[v]; at[v] += skip) {
          double[][] lines = logarithms(model, at, axis, count[axis], axis == 2 ? level : Set.of());
          for (int p = 0; p < lines.length; p++) {
            DoubleSummaryStatistics bends = bends(lines[p], stride);
            largest[p] = Math.max(largest[p], Math.min(1, cells) * bends.getMax());
            perMetre[axis] += bends.getSum() / stride;
          }
          length += count[axis] * model.spacing().get(axis);
        }
      }
      perMetre[axis] /= Math.max(length, Double.MIN_NORMAL);
    }
    Vec3 sums = Vec3.of(perMetre);
    return new GridJumps(
        new Contrast(largest[0], largest[1], largest[2]), sums.length() == 0 ? sums : sums.unit());
  }

  /** Each property's logarithm along a line, without the jumps that are left out. */
  private static double[][] logarithms(
      GriddedModel model, int[] at, int axis, int count, Set<Integer> level) {
    double[][] lines = new double[PROPERTIES.size()][count];
    at[axis] = 0;
    Material before = model.sample(at[0], at[1], at[2]);
    for (int n = 1; n < count; n++) {
      at[axis] = n;
      Material here = model.sample(at[0], at[1], at[2]);
      boolean counts = here.isFluid() == before.isFluid() && !level.contains(n);
      for (int p = 0; p < lines.length; p++) {
        double a = PROPERTIES.get(p).of(before);
        double b = PROPERTIES.get(p).of(here);
        lines[p][n] = lines[p][n - 1] + (counts && a != b ? StrictMath.log(b / a) : 0);
      }
      before = here;
    }
    return lines;
  }

  private static DoubleSummaryStatistics bends(double[] line, int stride) {
    var bends = new DoubleSummaryStatistics();
    for (int n = 0; n < line.length; n++) {
      bends.accept(
          Math.abs(
              line[Math.max(0, n - stride)]
                  - 2 * line[n]
                  + line[Math.min(line.length - 1, n + stride)]));
    }
    return bends;
  }
}
