package org.stoneley.waves.internal.method;

import java.util.Arrays;
import java.util.List;
import java.util.function.ToDoubleFunction;
import org.stoneley.earth.internal.GriddedModel;
import org.stoneley.earth.internal.Material;

/**
 * The largest jumps that a grid of some spacing sees in a gridded model. Second differences find
 * them, so that a steady gradient does not count.
 */
public final class Roughness {
  /** So many samples, on whole lines along each axis, are enough to meet any sheet-like feature. */
  private static final double ENOUGH = 3e5;

  private Roughness() {}

  /** For each property, the logarithm of its largest ratio. */
  public static double[] of(
      GriddedModel model, double spacing, List<ToDoubleFunction<Material>> properties) {
    int[] count = {model.count(0), model.count(1), model.count(2)};
    int skip = (int) Math.ceil(Math.sqrt((double) count[0] * count[1] * count[2] / ENOUGH));
    double[] largest = new double[properties.size()];
    for (int axis = 0; axis < 3; axis++) {
      double cells = spacing / model.spacing().get(axis);
      int stride = Math.clamp(Math.round(cells), 1, Math.max(1, count[axis] / 2));
      double[][] lines = new double[largest.length][count[axis]];
      int[] at = new int[3];
      int u = (axis + 1) % 3;
      int v = (axis + 2) % 3;
      for (at[u] = 0; count[axis] > 1 && at[u] < count[u]; at[u] += skip) {
        for (at[v] = 0; at[v] < count[v]; at[v] += skip) {
          for (at[axis] = 0; at[axis] < count[axis]; at[axis]++) {
            Material material = model.sample(at[0], at[1], at[2]);
            for (int p = 0; p < lines.length; p++) {
              lines[p][at[axis]] = properties.get(p).applyAsDouble(material);
            }
          }
          Arrays.setAll(
              largest, p -> Math.max(largest[p], Math.min(1, cells) * bend(lines[p], stride)));
        }
      }
    }
    return largest;
  }

  /** By ratios, so that a property may be 0, as a fluid's rigidity is. */
  private static double bend(double[] line, int stride) {
    double ratio = 1;
    for (int i = 0; i < line.length; i++) {
      double sides = line[Math.max(0, i - stride)] * line[Math.min(line.length - 1, i + stride)];
      double middle = line[i] * line[i];
      if (sides != middle) {
        ratio = Math.max(ratio, Math.max(sides / middle, middle / sides));
      }
    }
    return StrictMath.log(ratio);
  }
}
