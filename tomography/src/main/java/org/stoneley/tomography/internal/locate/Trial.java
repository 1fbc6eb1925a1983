package org.stoneley.tomography.internal.locate;

import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.stoneley.earth.internal.Vec3;
import org.stoneley.earth.internal.globe.Figure;
import org.stoneley.tomography.internal.picks.Pick;
import org.stoneley.tomography.internal.picks.Position;
import org.stoneley.tomography.internal.predict.Predictor;
import org.stoneley.tomography.internal.ray.Phase;
import org.stoneley.tomography.internal.ray.Status;
import org.stoneley.tomography.internal.ray.TracedRay;
import org.stoneley.tomography.internal.ray.Tracer;

/** One origin's residuals, and their derivatives with respect to it. */
final class Trial {
  final Position position;
  final double time;
  final Status[] statuses;

  /** Seconds, or NaN. */
  final double[] residuals;

  private final List<Pick> picks;
  private final double[][] derivatives;

  /** A pick whose branch does not exist from here is taken for the phase without the branch. */
  Trial(Position position, double time, List<Pick> picks, Predictor predictor, Tracer tracer) {
    this.position = position;
    this.time = time;
    this.picks = picks;
    statuses = new Status[picks.size()];
    residuals = new double[picks.size()];
    derivatives = new double[picks.size()][];
    Figure figure = predictor.medium().figure();
    Vec3 source = position.point(figure);
    for (int i = 0; i < residuals.length; i++) {
      Pick pick = picks.get(i);
      Phase phase = pick.phase();
      statuses[i] = pick.readiness();
      residuals[i] = Double.NaN;
      if (phase == null || statuses[i] != Status.OK) {
        continue;
      }
      Tracer.Outcome outcome = tracer.trace(phase, source, pick.site().point(figure));
      if (outcome.ray() == null && !phase.withoutBranch().equals(phase)) {
        outcome = tracer.trace(phase.withoutBranch(), source, pick.site().point(figure));
      }
      statuses[i] = outcome.status();
      TracedRay ray = outcome.ray();
      if (ray != null) {
        residuals[i] = pick.time() - time - ray.time() - predictor.terms().of(pick);
        derivatives[i] = Arrays.copyOf(ray.sourceDerivatives(), 4);
        derivatives[i][Normals.TIME] = 1;
      }
    }
  }

  /** A residual in units of its pick's error. */
  double scaled(int i) {
    return residuals[i] / picks.get(i).error();
  }

  double spread() {
    return Hampel.spread(IntStream.range(0, residuals.length).mapToDouble(this::scaled));
  }

  double loss(double scale) {
    return IntStream.range(0, residuals.length)
        .mapToDouble(i -> Hampel.loss(scaled(i) / scale))
        .sum();
  }

  double weight(int i, double scale) {
    return Hampel.weight(scaled(i) / scale);
  }

  Normals normals(double scale) {
    Normals normals = new Normals();
    for (int i = 0; i < residuals.length; i++) {
      if (weight(i, scale) > 0) {
        normals.add(
            derivatives[i], residuals[i], weight(i, scale) / Math.pow(picks.get(i).error(), 2));
      }
    }
    return normals;
  }
}
