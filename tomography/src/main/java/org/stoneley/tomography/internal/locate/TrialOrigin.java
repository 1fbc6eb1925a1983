package org.stoneley.tomography.internal.locate;

import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.stoneley.base.Vec3;
import org.stoneley.earth.internal.globe.ReferenceEllipsoid;
import org.stoneley.earth.internal.globe.Sphere;
import org.stoneley.tomography.internal.picks.Pick;
import org.stoneley.tomography.internal.picks.Position;
import org.stoneley.tomography.internal.predict.Predictor;
import org.stoneley.tomography.internal.ray.RayMedium;
import org.stoneley.tomography.internal.ray.RayStatus;
import org.stoneley.tomography.internal.ray.SeismicPhase;
import org.stoneley.tomography.internal.ray.TracedRay;
import org.stoneley.tomography.internal.ray.Tracer;

/**
 * A trial hypocentre and origin time in a location, with the picks' residuals and their derivatives
 * with respect to it.
 */
final class TrialOrigin {
  /** Makes the trial of any origin. */
  interface Source {
    TrialOrigin at(Position position, double time);
  }

  final Position position;
  final double time;
  final RayStatus[] statuses;

  /** Seconds, or NaN. */
  final double[] residuals;

  private final List<Pick> picks;
  private final double[] rayTimes;
  private final double[][] derivatives;

  private TrialOrigin(Position position, double time, List<Pick> picks) {
    this.position = position;
    this.time = time;
    this.picks = picks;
    statuses = picks.stream().map(Pick::readiness).toArray(RayStatus[]::new);
    residuals = new double[picks.size()];
    Arrays.fill(residuals, Double.NaN);
    rayTimes = residuals.clone();
    derivatives = new double[picks.size()][];
  }

  /**
   * Trials with bent rays, for one thread. A pick whose branch does not exist from an origin is
   * taken for the phase without the branch.
   */
  static Source traced(List<Pick> picks, Predictor predictor) {
    Tracer tracer = new Tracer(predictor.medium());
    ReferenceEllipsoid ellipsoid = predictor.medium().ellipsoid();
    return (position, time) -> {
      TrialOrigin trial = new TrialOrigin(position, time, picks);
      Vec3 source = position.point(ellipsoid);
      for (int i = 0; i < picks.size(); i++) {
        Pick pick = picks.get(i);
        SeismicPhase phase = pick.phase();
        if (phase == null || trial.statuses[i] != RayStatus.OK) {
          continue;
        }
        Tracer.Outcome outcome = tracer.trace(phase, source, pick.site().point(ellipsoid));
        if (outcome.ray() == null && !phase.withoutBranch().equals(phase)) {
          outcome = tracer.trace(phase.withoutBranch(), source, pick.site().point(ellipsoid));
        }
        trial.statuses[i] = outcome.status();
        TracedRay ray = outcome.ray();
        if (ray != null) {
          trial.set(
              i, ray.time(), pick.time() - predictor.terms().of(pick), ray.sourceDerivatives());
        }
      }
      return trial;
    };
  }

  /** Quick trials in the radial average, whose times are scaled to agree with this one's here. */
  Source estimates(RayMedium medium) {
    ReferenceEllipsoid ellipsoid = medium.ellipsoid();
    List<Vec3> sites = picks.stream().map(pick -> pick.site().point(ellipsoid)).toList();
    double[] factors = new double[picks.size()];
    Arrays.fill(factors, 1);
    Source estimates =
        (at, when) -> {
          TrialOrigin trial = new TrialOrigin(at, when, picks);
          Vec3 source = at.point(ellipsoid);
          for (int i = 0; i < factors.length; i++) {
            Pick pick = picks.get(i);
            RayMedium.Estimate ray =
                pick.phase() == null || statuses[i] != RayStatus.OK
                    ? null
                    : medium.estimate(
                        pick.phase(),
                        at.depth(),
                        pick.site().depth(),
                        Sphere.angle(source, sites.get(i)));
            if (ray != null) {
              double azimuth = Sphere.azimuth(source, sites.get(i));
              double towards = -factors[i] * ray.perAngle() / source.length();
              trial.set(
                  i,
                  factors[i] * ray.time(),
                  residuals[i] + time + rayTimes[i],
                  new double[] {
                    towards * Math.cos(azimuth),
                    towards * Math.sin(azimuth),
                    factors[i] * ray.perDepth()
                  });
            }
          }
          return trial;
        };
    TrialOrigin here = estimates.at(position, time);
    Arrays.setAll(factors, i -> here.rayTimes[i] > 0 ? rayTimes[i] / here.rayTimes[i] : 1);
    return estimates;
  }

  private void set(int i, double rayTime, double arrival, double[] moves) {
    rayTimes[i] = rayTime;
    residuals[i] = arrival - time - rayTime;
    derivatives[i] = Arrays.copyOf(moves, 4);
    derivatives[i][NormalEquations.TIME] = 1;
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

  /** The loss that the derivatives foretell after a step. */
  double lossAfter(double[] step, double scale) {
    double loss = 0;
    for (int i = 0; i < residuals.length; i++) {
      double residual = residuals[i];
      for (int k = 0; k < step.length && !Double.isNaN(residual); k++) {
        residual -= derivatives[i][k] * step[k];
      }
      loss += Hampel.loss(residual / (picks.get(i).error() * scale));
    }
    return loss;
  }

  /** The loss if every residual were so many seconds. */
  double lossOf(double seconds, double scale) {
    return picks.stream().mapToDouble(pick -> Hampel.loss(seconds / (pick.error() * scale))).sum();
  }

  double weight(int i, double scale) {
    return Hampel.weight(scaled(i) / scale);
  }

  NormalEquations normals(double scale) {
    NormalEquations normals = new NormalEquations();
    for (int i = 0; i < residuals.length; i++) {
      if (weight(i, scale) > 0) {
        normals.add(
            derivatives[i], residuals[i], weight(i, scale) / Math.pow(picks.get(i).error(), 2));
      }
    }
    return normals;
  }
}
