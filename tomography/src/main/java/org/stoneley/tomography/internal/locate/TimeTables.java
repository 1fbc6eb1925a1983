package org.stoneley.tomography.internal.locate;

import java.io.Serializable;
import java.util.concurrent.ConcurrentHashMap;
import org.stoneley.tomography.internal.ray.RayMedium;
import org.stoneley.tomography.internal.ray.SeismicPhase;

/**
 * Travel-time tables of a model's radial average, by distance and depth, for the grid search that
 * starts a location. They are rough, and only for searching.
 */
final class TimeTables implements Serializable {
  private static final long serialVersionUID = 1;
  private static final double[] DEPTHS = {0, 5, 12, 22, 36, 70, 150, 300, 450, 600, 750};

  /** Distances rise as the square of their number, so that they are close near the source. */
  private static final int STEPS = 150;

  final double deepest;

  /** Fits the depths to those that the planet allows. */
  private final double stretch;

  private final RayMedium medium;
  private final ConcurrentHashMap<SeismicPhase, double[][]> tables = new ConcurrentHashMap<>();

  TimeTables(RayMedium medium) {
    this.medium = medium;
    deepest = DepthLimits.deepest(medium);
    stretch = (deepest - medium.surfaceDepth()) / DepthLimits.DEEPEST_ON_EARTH;
  }

  /** A phase's table, which is made when it is first asked for. */
  double[][] of(SeismicPhase phase) {
    return tables.computeIfAbsent(phase, this::tabulate);
  }

  /**
   * A time from a table for a source so far below its station, or NaN where the phase is absent.
   */
  double time(double[][] table, double below, double distance) {
    double depth = Math.abs(below) / stretch;
    int k = 0;
    while (k < DEPTHS.length - 2 && DEPTHS[k + 1] < depth) {
      k++;
    }
    int i = Math.min((int) (STEPS * Math.sqrt(distance / Math.PI)), STEPS - 1);
    double down = (depth - DEPTHS[k]) / (DEPTHS[k + 1] - DEPTHS[k]);
    double out = (distance - distance(i)) / (distance(i + 1) - distance(i));
    return (1 - down) * ((1 - out) * table[k][i] + out * table[k][i + 1])
        + down * ((1 - out) * table[k + 1][i] + out * table[k + 1][i + 1]);
  }

  private static double distance(int step) {
    return Math.PI * step * step / (STEPS * STEPS);
  }

  private double[][] tabulate(SeismicPhase phase) {
    double[][] table = new double[DEPTHS.length][STEPS + 1];
    for (int k = 0; k < DEPTHS.length; k++) {
      double depth = Math.max(stretch * DEPTHS[k], 0.01) + medium.surfaceDepth();
      for (int i = 0; i <= STEPS; i++) {
        RayMedium.Estimate ray = medium.estimate(phase, depth, medium.surfaceDepth(), distance(i));
        table[k][i] = ray == null ? Double.NaN : ray.time();
      }
    }
    return table;
  }
}
