package org.stoneley.propagation.internal.sem.plan;

import java.util.ArrayList;
import java.util.List;
import java.util.function.DoubleUnaryOperator;
import java.util.function.IntFunction;
import java.util.function.IntToDoubleFunction;

/**
 * Cuts a stack of layers into element layers, each as thick as the elements at its depth may be.
 */
final class ElementLayering {
  /** How many depths of a layer have their largest element given. */
  static final int DEPTHS = 64;

  /**
   * How fast elements may grow with distance from slow ground, whose short waves leak into fast.
   */
  private static final double GROWTH = 1;

  /**
   * One element layer, between two fractions of a layer's thickness.
   *
   * @param widest the widest elements that it and all below it may have, as measured at the top
   */
  record Row(int layer, double from, double to, double widest) {}

  private final double[] sizes;
  private final double[] widest;
  private final List<IntervalGrading> layers = new ArrayList<>();

  /**
   * Grades each layer.
   *
   * @param allowed the largest element at each depth of each layer
   * @param taper how much narrower a column is at each of them than at the top
   * @param limits for each layer, a further limit at each fraction of its thickness
   */
  ElementLayering(
      double[] thicknesses,
      double[] allowed,
      IntToDoubleFunction taper,
      IntFunction<DoubleUnaryOperator> limits) {
    sizes = allowed.clone();
    IntToDoubleFunction slice = n -> thicknesses[n / DEPTHS] / DEPTHS;
    for (int n = 1; n < sizes.length; n++) {
      sizes[n] = Math.min(sizes[n], sizes[n - 1] + GROWTH * slice.applyAsDouble(n));
    }
    widest = new double[sizes.length];
    widest[sizes.length - 1] = sizes[sizes.length - 1] / taper.applyAsDouble(sizes.length - 1);
    for (int n = sizes.length - 2; n >= 0; n--) {
      sizes[n] = Math.min(sizes[n], sizes[n + 1] + GROWTH * slice.applyAsDouble(n));
      widest[n] = Math.min(sizes[n] / taper.applyAsDouble(n), widest[n + 1]);
    }
    for (int n = 0; n < thicknesses.length; n++) {
      int layer = n;
      DoubleUnaryOperator limit = limits.apply(layer);
      layers.add(
          new IntervalGrading(
              0,
              1,
              at ->
                  Math.min(sizes[slice(layer, at)], limit.applyAsDouble(at)) / thicknesses[layer]));
    }
  }

  /** The element layers from the top down. */
  List<Row> all() {
    List<Row> rows = new ArrayList<>();
    for (int layer = 0; layer < layers.size(); layer++) {
      double[] edges = layers.get(layer).edges();
      for (int n = 1; n < edges.length; n++) {
        rows.add(
            new Row(
                layer,
                edges[n - 1],
                edges[n],
                widest[slice(layer, (edges[n - 1] + edges[n]) / 2)]));
      }
    }
    return rows;
  }

  /**
   * The metres that the top (-1) or the bottom (1) could move out without another element layer.
   */
  double spare(int end) {
    return end < 0
        ? layers.getFirst().spare() * sizes[0]
        : layers.getLast().spare() * sizes[sizes.length - 1];
  }

  private static int slice(int layer, double fraction) {
    return layer * DEPTHS + Math.min(DEPTHS - 1, (int) (DEPTHS * fraction));
  }
}
