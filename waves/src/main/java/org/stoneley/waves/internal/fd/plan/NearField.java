package org.stoneley.waves.internal.fd.plan;

import java.util.Arrays;
import java.util.List;
import org.stoneley.earth.internal.Vec3;
import org.stoneley.waves.internal.problem.Problem;
import org.stoneley.waves.internal.problem.Source;
import org.stoneley.waves.internal.problem.Wavelet;

/**
 * The error of receivers that stand within a few cells of a source. A grid spreads a point over
 * several cells, and the ripple that this leaves dies away only with distance.
 */
final class NearField {
  /** The error at no distance, in a solid and in a fluid, and the nepers that it falls a cell. */
  static final double IN_A_SOLID = 12;

  static final double IN_A_FLUID = 5;
  static final double DECAY = 1.1;

  private final Form form;
  private final double[] distances;

  NearField(Survey survey) {
    Problem problem = survey.problem();
    form = survey.form();
    // The points of a fault or a transducer are never heard alone.
    List<Source> points =
        problem.sources().stream()
            .filter(source -> !(source.wavelet() instanceof Wavelet.Delayed))
            .toList();
    distances =
        problem.receivers().stream()
            .mapToDouble(receiver ->
                points.stream()
                    .mapToDouble(s -> distance(survey, s.position(), receiver.position()))
                    .min()
                    .orElse(Double.POSITIVE_INFINITY))
            .toArray();
  }

  /** Counted short where a ghost cancels most of the direct wave, but not the ripple. */
  private static double distance(Survey survey, Vec3 source, Vec3 receiver) {
    double r = source.minus(receiver).length();
    if (!survey.hasGhosts() || r == 0) {
      return r;
    }
    double top = survey.problem().domain().low().z();
    double k = survey.band().upperEdge(0.7) / survey.slowest();
    double left = 2 * k * (source.z() - top) * (receiver.z() - top) / r;
    return r / (1 - StrictMath.log(Math.clamp(left, 0.01, 1)) / 5);
  }

  /** The least distance of a receiver from a source, of those no less than a bound. */
  double closestBeyond(double bound) {
    return Arrays.stream(distances).filter(d -> d >= bound).min().orElse(Double.POSITIVE_INFINITY);
  }

  /** The error at the nearest receiver, on a grid of a spacing. */
  double error(double spacing) {
    return Math.min(1, atSource() * StrictMath.exp(-DECAY * closestBeyond(0) / spacing));
  }

  /** The cells from a source at which the error falls to a misfit. */
  double cellsFor(double misfit) {
    return Math.max(1, StrictMath.log(atSource() / misfit) / DECAY);
  }

  private double atSource() {
    return form == Form.ELASTIC ? IN_A_SOLID : IN_A_FLUID;
  }
}
