package org.stoneley.tomography.internal.invert;

import java.util.Arrays;
import java.util.stream.IntStream;

/**
 * The travel-time residuals and robust weights of an inversion's picks for one value of the
 * unknowns, once each event's time term is centred.
 */
final class Fit {
  final Linearised system;
  final double[] x;
  final double[] residuals;
  final double[] trust;
  final boolean robust;

  Fit(Linearised system, double[] unknowns, boolean robust) {
    this.system = system;
    this.robust = robust;
    x = unknowns.clone();
    residuals = system.centre(x);
    trust = system.trust(residuals, robust);
  }

  /** The residuals less each event's plain mean, as they are usually quoted. */
  double[] demeaned() {
    double[] equal = new double[residuals.length];
    Arrays.fill(equal, 1);
    return system.demeaned(residuals, equal);
  }

  /** The residuals less each event's weighted mean, as least squares leaves them. */
  double[] centred() {
    return system.demeaned(residuals, system.weights(trust, 1));
  }

  State.Misfit misfit() {
    double[] weights = system.weights(trust, 1);
    double[] left = centred();
    return new State.Misfit(
        residuals.length,
        system.clusters.size(),
        Math.sqrt(Arrays.stream(demeaned()).map(r -> r * r).average().orElseThrow()),
        Math.sqrt(
            IntStream.range(0, left.length).mapToDouble(i -> weights[i] * left[i] * left[i]).sum()
                / Arrays.stream(weights).sum()));
  }

  /** Values of the picks with rays, spread over all the picks of the table. The rest get NaN. */
  double[] byPick(double[] values, int picks) {
    double[] all = new double[picks];
    Arrays.fill(all, Double.NaN);
    for (int i = 0; i < values.length; i++) {
      all[system.data.get(i).pick()] = values[i];
    }
    return all;
  }
}
