package org.stoneley.waves.internal.sem.plan;

import org.stoneley.earth.internal.Relief;
import org.stoneley.earth.internal.Vec3;
import org.stoneley.waves.internal.problem.Domain;
import org.stoneley.waves.internal.sem.mesh.Lobatto;

/** The misfit of following curved surfaces by polynomials: the phase that a reflection loses. */
final class ReliefError {
  private static final int PROBES = 12;
  private static final int SAMPLES = 12;

  /** A miss that averages out within a radian of the wave counts for this share of itself. */
  private static final double FINE_ROUGHNESS = 0.25;

  private ReliefError() {}

  /** For elements of a width. */
  static double of(ProblemScales scales, Strata strata, Lobatto basis, double width) {
    Domain domain = scales.problem().domain();
    double k = scales.band().rms(w -> w) / strata.speeds().slowest();
    double window = Math.min(2, 2 / (k * width));
    double squares = 0;
    for (Strata.Stratum layer : strata.layers()) {
      for (int n = 0; n < PROBES * PROBES && layer.top() instanceof Relief; n++) {
        int row = n / PROBES;
        Vec3 centre =
            domain
                .low()
                .plus(
                    new Vec3(
                        (n % PROBES + 0.5) * domain.size(0) / PROBES,
                        (row + 0.5) * domain.size(1) / PROBES,
                        0));
        Vec3 arm = (n + row) % 2 == 0 ? new Vec3(width / 2, 0, 0) : new Vec3(0, width / 2, 0);
        double[] nodes = new double[basis.size()];
        for (int l = 0; l < nodes.length; l++) {
          nodes[l] = layer.top().depthAt(centre.plus(arm.times(basis.point(l))));
        }
        double start = -1 + (2 - window) * (n * (Math.sqrt(5) - 1) / 2 % 1);
        double mean = 0;
        for (int q = 0; q < SAMPLES; q++) {
          double at = start + window * (q + 0.5) / SAMPLES;
          double[] weights = basis.values(at);
          double miss = layer.top().depthAt(centre.plus(arm.times(at)));
          for (int l = 0; l < nodes.length; l++) {
            miss -= weights[l] * nodes[l];
          }
          mean += miss / SAMPLES;
          squares += FINE_ROUGHNESS * FINE_ROUGHNESS * miss * miss / SAMPLES;
        }
        squares += mean * mean;
      }
    }
    return 2 * k * Math.sqrt(squares) / PROBES;
  }
}
