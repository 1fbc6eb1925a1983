package org.stoneley.propagation.internal.method;

import java.util.Arrays;
import java.util.List;
import java.util.function.ToDoubleFunction;
import org.stoneley.earth.internal.GriddedModel;
import org.stoneley.earth.internal.Material;

/**
 * The largest jumps that a grid of some spacing sees in a gridded model. Second differences find
 * them, so that a steady gradient does not count.
 *
 * @param samples about how many to look at, on whole lines along each axis. Some hundred thousand
 *     meet any sheet-like feature
 */
public record Roughness(double samples, Stride stride) {
  /** The samples between the terms of a difference, given those in a cell and in a line. */
  public interface Stride {
    int of(double cell, int line);
  }

  /** For each property, the logarithm of its largest ratio. */
  public double[] of(
      GriddedModel model, double spacing, List<ToDoubleFunction<Material>> properties) {
    int[] count = {model.count(0), model.count(1), model.count(2)};
    int skip = (int) Math.ceil(Math.sqrt((double) count[0] * count[1] * count[2] / samples));
    double[] largest = new double[properties.size()];
    for (int axis = 0; axis < 3; axis++) {
      double cells = spacing / model.spacing().get(axis);
      int apart = stride.of(cells, count[axis]);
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
              largest, p -> Math.max(largest[p], Math.min(1, cells) * bend(lines[p], apart)));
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
