package org.stoneley.waves.internal.sem.plan;

import java.util.ArrayList;
import java.util.List;
import java.util.function.IntToDoubleFunction;

/** Cuts a stack of layers into courses, each as thick as the elements at its depth may be. */
final class Rows {
  /** How many depths of a layer have their largest element given. */
  static final int DEPTHS = 64;

  /**
   * How fast elements may grow with distance from slow ground, whose short waves leak into fast.
   */
  private static final double GROWTH = 1;

  /**
   * One course, between two fractions of a layer's thickness.
   *
   * @param widest the widest elements that it and all below it may have, as measured at the top
   */
  record Row(int layer, double from, double to, double widest) {}

  private Rows() {}

  /**
   * The courses from the top down.
   *
   * @param allowed the largest element at each depth of each layer
   * @param taper how much narrower a column is at each of them than at the top
   */
  static List<Row> of(double[] thicknesses, double[] allowed, IntToDoubleFunction taper) {
    double[] sizes = allowed.clone();
    IntToDoubleFunction slice = n -> thicknesses[n / DEPTHS] / DEPTHS;
    for (int n = 1; n < sizes.length; n++) {
      sizes[n] = Math.min(sizes[n], sizes[n - 1] + GROWTH * slice.applyAsDouble(n));
    }
    double[] widest = new double[sizes.length];
    widest[sizes.length - 1] = sizes[sizes.length - 1] / taper.applyAsDouble(sizes.length - 1);
    for (int n = sizes.length - 2; n >= 0; n--) {
      sizes[n] = Math.min(sizes[n], sizes[n + 1] + GROWTH * slice.applyAsDouble(n));
      widest[n] = Math.min(sizes[n] / taper.applyAsDouble(n), widest[n + 1]);
    }
    List<Row> rows = new ArrayList<>();
    for (int layer = 0; layer < thicknesses.length; layer++) {
      // Each course spans an equal share of the time to cross the layer.
      double[] crossed = new double[DEPTHS + 1];
      for (int k = 0; k < DEPTHS; k++) {
        crossed[k + 1] = crossed[k] + thicknesses[layer] / DEPTHS / sizes[layer * DEPTHS + k];
      }
      int count = Math.clamp((long) Math.ceil(crossed[DEPTHS] - 0.02), 1, 100_000);
      double from = 0;
      for (int n = 1, k = 0; n <= count; n++) {
        double wanted = crossed[DEPTHS] * n / count;
        while (k < DEPTHS - 1 && crossed[k + 1] < wanted) {
          k++;
        }
        double to =
            n == count ? 1 : (k + (wanted - crossed[k]) / (crossed[k + 1] - crossed[k])) / DEPTHS;
        rows.add(
            new Row(layer, from, to, widest[layer * DEPTHS + (int) (DEPTHS * (from + to) / 2)]));
        from = to;
      }
    }
    return rows;
  }
}
