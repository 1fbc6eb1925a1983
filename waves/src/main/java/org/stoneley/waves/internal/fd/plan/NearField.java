package org.stoneley.waves.internal.fd.plan;

import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.stoneley.earth.internal.Vec3;
import org.stoneley.waves.internal.problem.Problem;
import org.stoneley.waves.internal.problem.Receiver;

/**
 * The error of receivers that stand within a few cells of a source. A grid spreads a point over
 * several cells, and the ripple that this leaves dies away only with distance.
 */
final class NearField {
  private final List<Receiver> receivers;
  private final double[] distances;

  NearField(Survey survey) {
    Problem problem = survey.problem();
    receivers = problem.receivers();
    distances =
        receivers.stream()
            .mapToDouble(receiver ->
                problem.sources().stream()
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

  /** The names of the receivers that are closer to a source than a bound. */
  List<String> within(double bound) {
    return IntStream.range(0, distances.length)
        .filter(r -> distances[r] < bound)
        .mapToObj(r -> receivers.get(r).name())
        .toList();
  }

  /** The cells from a source at which the error falls to a misfit. */
  static double cellsFor(double misfit, Form form) {
    return Math.max(1, StrictMath.log((form == Form.ELASTIC ? 12 : 5) / misfit) / 1.1);
  }
}
