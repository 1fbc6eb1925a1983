package org.stoneley.propagation.internal.sem.plan;

import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.stream.IntStream;
import org.stoneley.base.Plane;
import org.stoneley.base.Surface;
import org.stoneley.base.Vec3;
import org.stoneley.propagation.Domain;
import org.stoneley.propagation.Receiver;
import org.stoneley.propagation.internal.method.ProblemScales;
import org.stoneley.propagation.internal.sem.mesh.GllBasis;

/**
 * Estimates the misfit that comes of following topography and curved interfaces by spectral
 * elements' polynomials: the phase that a reflection loses.
 */
final class ReliefError {
  private static final int PROBES = 12;
  private static final int SAMPLES = 12;

  /** A miss that averages out within a radian of the wave counts for this share of itself. */
  static final double FINE_ROUGHNESS = 0.25;

  /**
   * The misfit at a receiver on the ground, over the miss beside it in widths of an element, and
   * over the square of the change of slope in that element.
   */
  static final double SITE_MISFIT = 15;

  /** How far to each side of a receiver a trial element's centre lies, in half widths. */
  private static final double OFF_CENTRE = 0.6;

  private ReliefError() {}

  /** For elements of a width. */
  static double of(ProblemScales scales, LayerStack strata, GllBasis basis, double width) {
    Domain domain = scales.problem().domain();
    double k = scales.band().rms(w -> w) / strata.speeds().slowest();
    double window = Math.min(2, 2 / (k * width));
    double squares = 0;
    for (LayerStack.Stratum layer : strata.layers()) {
      for (int n = 0; n < PROBES * PROBES && !(layer.top() instanceof Plane); n++) {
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
        double[] nodes = nodes(layer.top(), centre, arm, basis);
        double start = -1 + (2 - window) * (n * (Math.sqrt(5) - 1) / 2 % 1);
        double mean = 0;
        for (int q = 0; q < SAMPLES; q++) {
          double at = start + window * (q + 0.5) / SAMPLES;
          double miss = miss(layer.top(), centre, arm, basis, nodes, at);
          mean += miss / SAMPLES;
          squares += FINE_ROUGHNESS * FINE_ROUGHNESS * miss * miss / SAMPLES;
        }
        squares += mean * mean;
      }
    }
    return StrictMath.hypot(2 * k * Math.sqrt(squares) / PROBES, atReceivers(scales, basis, width));
  }

  /**
   * A receiver on steep ground records the shape of that ground, however long the waves are. This
   * is the misfit at the worst one.
   */
  private static double atReceivers(ProblemScales scales, GllBasis basis, double width) {
    Surface ground = scales.problem().domain().topography();
    double worst = 0;
    for (Receiver receiver : ground == null ? List.<Receiver>of() : scales.problem().receivers()) {
      Vec3 at = receiver.position();
      for (int n = 0; n < 6 && ground != null && at.z() - ground.depthAt(at) < width / 2; n++) {
        Vec3 arm = n % 2 == 0 ? new Vec3(width / 2, 0, 0) : new Vec3(0, width / 2, 0);
        Vec3 centre = at.plus(arm.times(OFF_CENTRE * ((n >> 1) - 1)));
        worst = Math.max(worst, atSite(ground, centre, arm, basis));
      }
    }
    return worst;
  }

  /** The misfit at a receiver on the ground of the element that reaches an arm from a centre. */
  static double atSite(Surface ground, Vec3 centre, Vec3 arm, GllBasis basis) {
    double width = 2 * arm.length();
    double[] nodes = nodes(ground, centre, arm, basis);
    double squares = 0;
    for (int q = 0; q < SAMPLES; q++) {
      double miss = miss(ground, centre, arm, basis, nodes, 2 * (q + 0.5) / SAMPLES - 1);
      squares += miss * miss / SAMPLES;
    }
    DoubleSummaryStatistics slopes =
        IntStream.range(1, nodes.length)
            .mapToDouble(l ->
                2 * (nodes[l] - nodes[l - 1]) / (width * (basis.point(l) - basis.point(l - 1))))
            .summaryStatistics();
    double bend = slopes.getMax() - slopes.getMin();
    return SITE_MISFIT * bend * bend * Math.sqrt(squares) / width;
  }

  static double[] nodes(Surface surface, Vec3 centre, Vec3 arm, GllBasis basis) {
    return IntStream.range(0, basis.size())
        .mapToDouble(l -> surface.depthAt(centre.plus(arm.times(basis.point(l)))))
        .toArray();
  }

  /** The surface less the polynomial through its nodes, at a reference coordinate. */
  static double miss(
      Surface surface, Vec3 centre, Vec3 arm, GllBasis basis, double[] nodes, double at) {
    double[] weights = basis.values(at);
    double miss = surface.depthAt(centre.plus(arm.times(at)));
    for (int l = 0; l < nodes.length; l++) {
      miss -= weights[l] * nodes[l];
    }
    return miss;
  }
}
